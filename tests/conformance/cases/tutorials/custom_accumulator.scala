// An accumulator of a set.
import org.apache.spark.util.AccumulatorV2
import scala.collection.mutable
class SetAccumulator extends AccumulatorV2[String, Set[String]] {
  private val seen = mutable.Set.empty[String]
  override def isZero: Boolean = seen.isEmpty
  override def copy(): SetAccumulator = { val other = new SetAccumulator; other.seen ++= seen; other }
  override def reset(): Unit = seen.clear()
  override def add(v: String): Unit = seen += v
  override def merge(other: AccumulatorV2[String, Set[String]]): Unit = seen ++= other.value
  override def value: Set[String] = seen.toSet
}
val levels = new SetAccumulator
sc.register(levels, "levels")
sc.textFile("data/rdd-server.log").map(_.split(" ")).filter(_.length > 5).foreach(f => levels.add(f(2)))
println(levels.value.toList.sorted)
