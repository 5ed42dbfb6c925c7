// Numbers that are == but not equals: a map task combines them if they have the same reducer.
// compare: output
def show(pairs: org.apache.spark.rdd.RDD[_]) = println(pairs.collect().map(_.toString).sorted.mkString(" "))
val zeros = sc.parallelize(Seq(0.0, -0.0), 1)
println(zeros.countByValue())
show(sc.parallelize(Seq(-0.2, 0.2).map(math.rint), 1).distinct())
for (reducers <- 1 to 3) show(zeros.map((_, 1)).reduceByKey(_ + _, reducers))
show(zeros.map((_, 1)).groupByKey().mapValues(_.size))
show(sc.parallelize(Seq(0.0, -0.0), 2).map((_, 1)).reduceByKey(_ + _))
show(sc.parallelize(Seq(0.0f, -0.0f, Float.NaN, Float.NaN), 1).map((_, 1)).reduceByKey(_ + _))
val mixed = Seq[Any](1, 1L, 1.0, 'a', 97, -1, -1L, 0.5, 0.5f)
for (maps <- Seq(1, 9); reducers <- Seq(1, 4)) show(sc.parallelize(mixed, maps).map((_, 1)).reduceByKey(_ + _, reducers))
show(sc.parallelize(mixed, 1).map((_, 1)).groupByKey().mapValues(_.size))
println(sc.parallelize(Seq((1: Any, "int"))).join(sc.parallelize(Seq((1L: Any, "long")))).count())
