// Values whose types inference leaves open, or that scalac widens to a common parent.
import scala.collection.mutable
val mixed = List(List(3, 1), Vector(2), Set(7))
println(mixed.map(_.sum) + " " + mixed.flatten.sorted)
val merged = Map() ++ List("a" -> 1, "b" -> 2)
println(merged.map { case (k, v) => k * v } + " " + merged("b") / 4 + " " + merged.values.sum)
val grown = Set() ++ Seq(1, 2)
println(grown.map(_ + 1))
def sizes(xs: Seq[_ <: Seq[Int]]) = xs.map(x => x.sorted.mkString("-") + x.foldLeft(0)(_ + _) + x.headOption.getOrElse(sys.error("empty")))
println(sizes(Seq(Seq(2, 1))))
val counts = new mutable.HashMap[String, Int]
for (word <- "a b a".split(" ")) counts(word) = counts.getOrElse(word, 0) + 1
println(counts.toSeq.sortBy(-_._2))
val shape = new { val sides = 4; def twice = sides * 2 }
println(shape.twice)
val either = List(Left("no"), Right(2))
println(either.collect { case Right(n) => n + 1 })
val table = Array.fill(2, 2)(0.0); table(0)(1) = 3; table(1)(0) += 1
println(table.map(_.mkString(",")).mkString(";"))
println(sc.parallelize(Seq(("a", 1), ("a", 2)), 1).aggregateByKey(List[Int]())((l, v) => v :: l, _ ::: _).collect().toList)
println(sc.parallelize(Seq(1, 2), 1).aggregate((0.0, 0))((a, v) => (a._1 + v, a._2 + 1), (a, b) => (a._1 + b._1, a._2 + b._2)))
println(List(1, 2).foldLeft(0L)(_ + _) + List(1.5).reduce(_ max _) + Option(2L).fold(0L)(_ + 1))
println(List(1, 2, 3).zip(List("a", "b")).toMap.mapValues(_.length).toMap)
val total: Double = List(1, 2).sum
println(total + " " + math.max(1, 2L) + " " + (3 max 2) + " " + math.abs(-2.5) + " " + 7.toFloat / 2)
