// Each value goes to the windows that hold it.
val prices = sc.parallelize(Seq(10.0, 11.0, 13.0, 12.0, 15.0), 2).zipWithIndex()
val width = 3
val averages = prices.flatMap { case (p, i) => (i until i + width).map(j => (j, p)) }
  .groupByKey().filter(_._2.size == width).mapValues(ps => ps.sum / ps.size)
averages.collect().sortBy(_._1).foreach { case (i, mean) => println(f"$i%d: $mean%.2f") }
