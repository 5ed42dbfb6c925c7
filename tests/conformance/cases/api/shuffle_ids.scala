// Shuffle ids are taken when a dependency is first asked for, so a job numbers them backwards.
import org.apache.spark.ShuffleDependency
import org.apache.spark.rdd.RDD
def ids(rdd: RDD[_]): Seq[Int] = rdd.dependencies.flatMap {
  case shuffle: ShuffleDependency[_, _, _] => shuffle.shuffleId +: ids(shuffle.rdd)
  case narrow => ids(narrow.rdd)
}
def pairs = sc.parallelize(1 to 6, 2).map(n => (n % 3, n))
val chain = pairs.reduceByKey(_ + _).map(_.swap).groupByKey(3)
chain.count()
println(ids(chain))
val tree = pairs.reduceByKey(_ + _, 3).map(p => p).join(pairs.groupByKey(5), 4).map(p => p).groupByKey()
tree.count()
println(ids(tree))
val both = pairs.reduceByKey(_ + _, 3).union(pairs.reduceByKey(_ + _, 4))
both.count()
println(ids(both))
