// chaos: skip
// A custom accumulator, the names and ids of shared variables, and a destroyed broadcast.
import org.apache.spark.util.AccumulatorV2
class Longest extends AccumulatorV2[String, String] {
  private var best = ""
  def isZero = best.isEmpty
  def copy() = { val other = new Longest; other.best = best; other }
  def reset(): Unit = best = ""
  def add(word: String): Unit = if (word.length > best.length || (word.length == best.length && word < best)) best = word
  def merge(other: AccumulatorV2[String, String]): Unit = add(other.value)
  def value = best
}
val longest = new Longest
sc.register(longest, "longest")
val stop = sc.broadcast(Set("the", "and"))
val words = sc.textFile("data/rdd-harbour.txt").flatMap(_.split("\\W+"))
words.filter(!stop.value.contains(_)).foreach(longest.add)
println(longest.value + " " + longest.name + " " + stop + " " + sc.broadcast(1).id)
stop.destroy()
println(scala.util.Try(stop.value).failed.get.getClass.getName)
