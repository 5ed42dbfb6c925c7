// compare: output
// The remaining windows, a slide longer than its window, and a queue that is emptied at once.
import org.apache.spark.streaming._
import scala.collection.mutable

val ssc = new StreamingContext(sc, Seconds(1))
ssc.checkpoint("/tmp/rddscope-checkpoints/windows_of_every_kind")
def queue() = mutable.Queue(Seq(Seq(1, 2, 2), Seq(2, 3), Seq(4), Seq(1)).map(sc.parallelize(_, 2)): _*)
val numbers = ssc.queueStream(queue())
val seen = mutable.ArrayBuffer[String]()
numbers.reduceByWindow(_ + _, Seconds(2), Seconds(1)).foreachRDD { rdd => seen += s"sum ${rdd.collect().toList}" }
numbers.reduceByWindow(_ + _, _ - _, Seconds(3), Seconds(2)).foreachRDD { rdd => seen += s"inverse ${rdd.collect().toList}" }
numbers.countByValueAndWindow(Seconds(2), Seconds(1), 2).foreachRDD { rdd => seen += s"values ${rdd.collect().toList}" }
numbers.map(n => (n % 2, n)).groupByKeyAndWindow(Seconds(2), Seconds(2), 2).foreachRDD { rdd => seen += s"groups ${rdd.collect().toList}" }
ssc.queueStream(queue()).window(Seconds(1), Seconds(2)).foreachRDD { rdd => seen += s"gaps ${rdd.collect().toList}" }
ssc.queueStream(queue(), false).foreachRDD { rdd => seen += s"all ${rdd.getNumPartitions} ${rdd.collect().toList}" }
try {
  ssc.start()
  for (_ <- 1 to 240 if seen.size < 18) ssc.awaitTerminationOrTimeout(500)
} finally ssc.stop(false)
seen.take(18).foreach(println)
