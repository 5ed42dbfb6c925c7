// Sparse matrices as entries.
case class Entry(i: Int, j: Int, value: Double)
def entries(m: Array[Array[Double]]) = for (i <- m.indices; j <- m(i).indices if m(i)(j) != 0) yield Entry(i, j, m(i)(j))
val a = sc.parallelize(entries(Array(Array(1, 2), Array(0, 3))), 2)
val b = sc.parallelize(entries(Array(Array(4, 0), Array(5, 6))), 2)
val product = a.keyBy(_.j).join(b.keyBy(_.i)).values.map { case (x, y) => ((x.i, y.j), x.value * y.value) }.reduceByKey(_ + _)
val result = Array.ofDim[Double](2, 2)
product.collect().foreach { case ((i, j), v) => result(i)(j) = v }
println(result.map(_.mkString(" ")).mkString("\n"))
