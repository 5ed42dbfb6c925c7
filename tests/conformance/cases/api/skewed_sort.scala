// A partition with most of the records is sampled a second time before a sort.
val skewed = sc.parallelize(1 to 3000, 1).union(sc.parallelize(1 to 12, 6)).map(n => (n * 7919 % 3001, n))
val sorted = skewed.sortByKey(numPartitions = 3)
println(sorted.id + " " + sorted.glom().map(_.length).collect().toList)
def byLength(): Unit = {
  implicit val shortFirst: Ordering[String] = Ordering.by((s: String) => (s.length, s.hashCode))
  println(sc.parallelize(Seq("ccc", "a", "dd", "bb"), 2).map((_, 0)).sortByKey(false).keys.collect().toList)
}
byLength()
