// Which documents hold each word.
val docs = sc.parallelize(Seq(1 -> "spark is fast", 2 -> "spark is lazy", 3 -> "lazy is good"))
val index = docs.flatMapValues(_.split(" ")).map(_.swap).distinct().groupByKey().mapValues(_.toList.sorted)
index.collect().sortBy(_._1).foreach { case (word, ids) => println(word + " -> " + ids.mkString(",")) }
