// Pairs of items that are bought together, and the confidence of each rule.
val baskets = sc.parallelize(Seq("tea,milk", "tea,milk,jam", "jam,bread", "tea,jam"), 2).map(_.split(",").toList.sorted)
val singles = baskets.flatMap(identity).countByValue()
val pairs = baskets.flatMap(b => for (x <- b; y <- b if x < y) yield ((x, y), 1)).reduceByKey(_ + _).filter(_._2 >= 2)
for (((x, y), n) <- pairs.collect().sorted) println(s"$x => $y ${math.round(100.0 * n / singles(x))}%")
