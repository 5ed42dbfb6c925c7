// An implicit class adds a generic operation to RDDs.
import org.apache.spark.rdd.RDD
import scala.reflect.ClassTag
object Syntax {
  implicit class Counting[T: ClassTag](rdd: RDD[T]) {
    def countEach: RDD[(T, Long)] = rdd.map(x => (x, 1L)).reduceByKey(_ + _)
  }
}
import Syntax._
def show[K: Ordering, V](rdd: RDD[(K, V)]): Unit = println(rdd.collect().sortBy(_._1).mkString(" "))
show(sc.parallelize("hello").countEach)
show(sc.parallelize(Seq(3, 1, 3)).countEach)
