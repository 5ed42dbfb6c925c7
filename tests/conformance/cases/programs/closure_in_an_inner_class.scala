// compare: output
// A method of an inner class has the outer method's variables as fields, so its lambda holds the instance.
trait Job { def run(): Long }
object Jobs {
  def through(rdd: org.apache.spark.rdd.RDD[Int], least: Int): Job = new Job { def run(): Long = rdd.filter(_ > least).count() }
  def copied(rdd: org.apache.spark.rdd.RDD[Int], least: Int): Job = new Job {
    def run(): Long = { val own = least; rdd.filter(_ > own).count() }
  }
  def serializable(rdd: org.apache.spark.rdd.RDD[Int], least: Int): Job = new Job with Serializable {
    def run(): Long = rdd.filter(n => Seq(n).exists(_ > least)).count()
  }
  def lambda(rdd: org.apache.spark.rdd.RDD[Int], least: Int): Job = () => rdd.filter(_ > least).count()
}
val numbers = sc.parallelize(1 to 4, 2)
for (job <- Seq(Jobs.through(numbers, 1), Jobs.copied(numbers, 1), Jobs.serializable(numbers, 1), Jobs.lambda(numbers, 1)))
  try println(job.run()) catch { case error: org.apache.spark.SparkException => println(error.getMessage) }
