// compare: output
// Which RDDs the stateful operations make for a batch, with their ids, partitioners and storage levels.
import org.apache.spark.rdd.RDD
import org.apache.spark.streaming._
import scala.collection.mutable

val ssc = new StreamingContext(sc, Seconds(1))
ssc.checkpoint("/tmp/rddscope-checkpoints/rdds_of_each_batch")
val pairs = ssc.queueStream(mutable.Queue(sc.parallelize(Seq("a", "b", "a"), 2), sc.parallelize(Seq("b", "c"), 2))).map((_, 1))
val seen = mutable.ArrayBuffer[String]()
object Show extends Serializable {
  def apply(rdd: RDD[_]): String = {
    val parents = rdd.dependencies.map(d => d.getClass.getSimpleName.take(3) + " " + d.rdd.getClass.getSimpleName + d.rdd.id)
    s"${rdd.getClass.getSimpleName}${rdd.id} ${rdd.getNumPartitions} ${rdd.partitioner.isDefined} ${rdd.getStorageLevel.description} ${parents.mkString(", ")}"
  }
}
val total = (key: String, n: Option[Int], state: State[Int]) => { state.update(state.getOption().getOrElse(0) + n.get); (key, state.get()) }
pairs.reduceByKeyAndWindow(_ + _, _ - _, Seconds(2), Seconds(1), 2).foreachRDD { rdd => seen += Show(rdd) + " | " + Show(rdd.dependencies.head.rdd) }
pairs.updateStateByKey[Int]((ns: Seq[Int], old: Option[Int]) => Some(ns.sum + old.getOrElse(0)), 2).foreachRDD { rdd => seen += Show(rdd) }
pairs.mapWithState(StateSpec.function(total).numPartitions(2)).foreachRDD { rdd => seen += Show(rdd) + " | " + Show(rdd.dependencies.head.rdd) }
pairs.reduceByKeyAndWindow((a: Int, b: Int) => a + b, Seconds(2)).foreachRDD { rdd => seen += Show(rdd) + " | " + Show(rdd.dependencies.head.rdd) }
pairs.count().foreachRDD { rdd => seen += Show(rdd) }
pairs.groupByKeyAndWindow(Seconds(2)).foreachRDD { rdd => seen += Show(rdd) }
try {
  ssc.start()
  for (_ <- 1 to 240 if seen.size < 18) ssc.awaitTerminationOrTimeout(500)
} finally ssc.stop(false)
seen.take(18).foreach(println)
