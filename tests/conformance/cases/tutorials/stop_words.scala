// A broadcast set of stop words, and the most frequent of the rest.
val stopWords = sc.broadcast(Set("the", "and", "a", "in", "on"))
val top = sc.textFile("data/rdd-harbour.txt")
  .map(_.replaceAll("""[\p{Punct}]""", "").trim.toLowerCase)
  .flatMap(_.split("\\s+"))
  .filter(w => w.length > 0 && !stopWords.value.contains(w))
  .map((_, 1))
  .reduceByKey(_ + _)
  .map(_.swap)
  .top(4)
top.foreach { case (n, w) => println(s"$w: $n") }
