// A whole application, with its own configuration.
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.rdd.RDD

object WordCount {
  def tokenize(lines: RDD[String]): RDD[String] =
    lines.flatMap(_.toLowerCase.split("\\W+")).filter(_.nonEmpty)

  def main(args: Array[String]): Unit = {
    val conf = new SparkConf().setAppName("WordCount").setMaster("local[4]")
    val sc = SparkContext.getOrCreate(conf)
    val path = if (args.length > 0) args(0) else "data/rdd-harbour.txt"
    val counts = tokenize(sc.textFile(path)).map(word => (word, 1)).reduceByKey((x, y) => x + y)
    for ((word, count) <- counts.collect().sortBy(p => (-p._2, p._1)).take(5)) {
      println(f"$word%-10s $count%3d")
    }
  }
}
WordCount.main(Array.empty[String])
