// compare: output
// Idle keys time out only in a batch that is checkpointed, and a checkpoint cuts the state's lineage.
import org.apache.spark.HashPartitioner
import org.apache.spark.streaming._
import scala.collection.mutable

val ssc = new StreamingContext(sc, Seconds(1))
ssc.checkpoint("/tmp/rddscope-checkpoints/state_timeouts_and_checkpoints")
val batches = Seq(Seq("a" -> 1, "b" -> 1), Seq("b" -> 2), Seq("c" -> 1), Seq("c" -> 2), Seq("a" -> 5))
val events = ssc.queueStream(mutable.Queue(batches.map(sc.parallelize(_, 1)): _*))
def track(time: Time, key: String, value: Option[Int], state: State[Int]): Option[String] =
  if (state.isTimingOut()) Some(s"$key ends at $state")
  else { state.update(state.getOption().getOrElse(0) + value.get); if (value.contains(2)) None else Some(s"$key=${state.get()}") }
val seen = mutable.ArrayBuffer[String]()
events.mapWithState(StateSpec.function(track _).timeout(Seconds(2)).numPartitions(1)).checkpoint(Seconds(4))
  .foreachRDD { rdd => seen += rdd.collect().sorted.mkString("sessions: ", ", ", "") }
val start = sc.parallelize(Seq("z" -> "initial"), 1)
events.updateStateByKey[String]((values: Seq[Int], old: Option[String]) => Some(values.toString), new HashPartitioner(1), start)
  .checkpoint(Seconds(2)).foreachRDD { rdd =>
    val before = rdd.toDebugString.linesIterator.count(_.contains("CoGroupedRDD"))
    seen += s"${rdd.collect().sorted.mkString(" ")} $before ${rdd.isCheckpointed}"
  }
try {
  ssc.start()
  for (_ <- 1 to 240 if seen.size < 10) ssc.awaitTerminationOrTimeout(500)
} finally ssc.stop(false)
seen.take(10).foreach(println)
