// compare: output
// What Spark says to a stream that is set up wrongly, or used at the wrong time.
import org.apache.spark.rdd.RDD
import org.apache.spark.streaming._
import org.apache.spark.streaming.dstream.DStream
import scala.collection.mutable

def attempt(use: (StreamingContext, DStream[(Int, Int)]) => Any): Unit = {
  val ssc = new StreamingContext(sc, Seconds(1))
  try { use(ssc, ssc.queueStream(mutable.Queue[RDD[(Int, Int)]]())); println("fine") }
  catch { case e: Exception => println(e.getClass.getName + ": " + e.getMessage.linesIterator.next() + " " + ssc.getState()) }
  finally ssc.stop(false)
}
attempt((ssc, _) => ssc.start())
attempt((ssc, s) => { s.updateStateByKey[Int]((_: Seq[Int], old: Option[Int]) => old).foreachRDD(_ => ()); ssc.start() })
attempt((ssc, s) => { s.countByWindow(Seconds(2), Seconds(1)).foreachRDD(_ => ()); ssc.start() })
attempt((_, s) => s.window(Milliseconds(2500)))
attempt((_, s) => s.window(Seconds(2), Milliseconds(1500)))
attempt((_, s) => s.reduceByKeyAndWindow(_ + _, _ - _, Milliseconds(2500), Seconds(1)))
attempt((_, s) => s.union(s.window(Seconds(2), Seconds(2))))
attempt((_, s) => s.join(s.window(Seconds(2), Seconds(2))))
attempt((ssc, s) => { s.foreachRDD(_ => ()); ssc.start(); s.map(_._1) })
attempt((ssc, s) => { s.foreachRDD(_ => ()); ssc.start(); s.cache() })
attempt((ssc, s) => { ssc.stop(false); s.foreachRDD(_ => ()) })
attempt((ssc, s) => { s.foreachRDD(_ => ()); ssc.start(); ssc.stop(false); ssc.start() })
attempt((ssc, s) => { s.foreachRDD(_ => ()); ssc.start(); ssc.start() })
attempt((ssc, s) => { s.foreachRDD(_ => throw new IllegalStateException("in the output")); ssc.start(); ssc.awaitTermination() })
attempt((ssc, s) => { s.transform(_ => null: RDD[Int]).foreachRDD(_ => ()); ssc.start(); ssc.awaitTermination() })
attempt((_, s) => { val lock = new Object; s.map(pair => lock.hashCode + pair._1) })
attempt((ssc, s) => {
  ssc.checkpoint("/tmp/rddscope-checkpoints/misuse")
  val lock = new Object
  s.foreachRDD(_ => lock.hashCode)
  ssc.start()
})
