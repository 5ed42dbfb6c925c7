// A comment is no statement.
case class Word(text: String)
object Word {
  def of(text: String): Word = Word(text.toLowerCase)
}

val lines = sc.textFile("data/rdd-harbour.txt", 3)
val counts = lines
  .flatMap(_.split(" "))
  .map(text => (Word.of(text).text, 1))
  .reduceByKey(_ + _)
  .cache()
counts.count()
counts.foreachPartition(rows => { val connection = new Connection(); rows.foreach(connection.send) })
println(ExternalStore.rows.size)
val lines = "a name can be given again"
if (lines.isEmpty) println("never")
else println(lines)
counts.collect().sorted.take(3).foreach(println)
