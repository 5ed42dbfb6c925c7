// Join paths with edges until no new path appears.
var paths = sc.parallelize(Seq((1, 2), (2, 3), (3, 4)), 2).cache()
val edges = paths.map(x => (x._2, x._1))
var before = 0L
var after = paths.count()
do {
  before = after
  paths = paths.union(paths.join(edges).map(x => (x._2._2, x._2._1))).distinct(2).cache()
  after = paths.count()
} while (after != before)
println(s"The closure has $after edges.")
