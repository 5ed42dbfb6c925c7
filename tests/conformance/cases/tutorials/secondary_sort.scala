// A key class with its own ordering, and a partitioner that looks at part of it.
import org.apache.spark.Partitioner
case class Key(station: String, year: Int)
object Key {
  implicit val ordering: Ordering[Key] = Ordering.by(k => (k.station, -k.year))
}
class StationPartitioner(partitions: Int) extends Partitioner {
  require(partitions > 0, s"$partitions partitions")
  override def numPartitions: Int = partitions
  override def getPartition(key: Any): Int = key.asInstanceOf[Key].station.hashCode.abs % numPartitions
}
val readings = sc.textFile("data/rdd-readings.csv").map(_.split(",")).filter(_.length > 2).map(f => (Key(f(0), f(1).toInt), f(2)))
readings.repartitionAndSortWithinPartitions(new StationPartitioner(2)).keys.glom().collect().foreach(p => println(p.mkString(" ")))
