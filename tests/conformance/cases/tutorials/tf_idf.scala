// Term frequency times inverse document frequency.
val docs = sc.parallelize(Seq(("d1", "a b a"), ("d2", "b c"), ("d3", "c c d")), 2)
val total = docs.count()
val tf = docs.flatMap { case (id, text) =>
  val words = text.split(" ")
  words.groupBy(identity).map { case (word, same) => (word, (id, same.length.toDouble / words.length)) }
}
val idf = tf.mapValues(_ => 1).reduceByKey(_ + _).mapValues(n => math.log(total.toDouble / n))
tf.join(idf).map { case (word, ((id, f), weight)) => (id, word, f * weight) }.collect().sorted
  .foreach(row => println("%s %s %.3f".format(row._1, row._2, row._3)))
