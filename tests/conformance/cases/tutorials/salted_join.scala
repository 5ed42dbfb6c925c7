// Spread a hot key over several partitions.
val salts = 3
val facts = sc.parallelize(Seq.fill(9)("hot") ++ Seq("cold"), 2).zipWithUniqueId().map { case (k, id) => (s"${k}_${id % salts}", 1) }
val names = sc.parallelize(Seq("hot" -> "H", "cold" -> "C"), 1).flatMap { case (k, v) => (0 until salts).map(s => (k + "_" + s, v)) }
val joined = facts.join(names, 4)
println(joined.mapPartitions(it => Iterator(it.length)).collect().mkString(" "))
println(joined.map { case (k, (n, name)) => (k.takeWhile(_ != '_') + name, n) }.reduceByKey(_ + _).collect().sorted.toList)
