// Pairs of neighbouring words.
val bigrams = sc.textFile("data/rdd-harbour.txt").map(_.toLowerCase.split("[^a-z]+").toList)
  .flatMap(_.sliding(2).collect { case List(a, b) => ((a, b), 1) })
  .reduceByKey(_ + _)
bigrams.filter(_._2 > 1).takeOrdered(3)(Ordering.by(p => (-p._2, p._1))).foreach(println)
