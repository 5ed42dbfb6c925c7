// 1,000 small batches of a running word count.
import org.apache.spark.streaming._
import org.apache.spark.streaming.dstream.ConstantInputDStream
val ssc = new StreamingContext(sc, Seconds(1))
ssc.checkpoint("checkpoints")
val lines = new ConstantInputDStream(ssc, sc.parallelize(Seq("to be or", "not to be"), 2))
val totals = lines.flatMap(_.split(" ")).map((_, 1))
  .updateStateByKey[Int]((ones: Seq[Int], total: Option[Int]) => Some(ones.sum + total.getOrElse(0)), 2)
var words = 0
totals.foreachRDD(rdd => words = rdd.values.reduce(_ + _))
ssc.start()
ssc.awaitTerminationOrTimeout(1000 * 1000)
println(words)
