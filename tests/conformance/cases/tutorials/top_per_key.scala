// The two best for each key, with a bounded list and with a heap.
import scala.collection.mutable
val scores = sc.parallelize(Seq(("x", 5), ("y", 2), ("x", 9), ("x", 7), ("y", 8), ("y", 1)), 3)
val lists = scores.aggregateByKey(List.empty[Int])((best, n) => (n :: best).sorted.reverse.take(2), (a, b) => (a ++ b).sortBy(-_).take(2))
println(lists.collect().sortBy(_._1).toList)
val heaps = scores.groupByKey().mapValues { values =>
  val heap = mutable.PriorityQueue.empty[Int](Ordering[Int].reverse)
  values.foreach { v => heap += v; if (heap.size > 2) heap.dequeue() }
  heap.toList.sorted
}
println(heaps.collect().sortBy(_._1).toList)
