// Once partitions have locations, coalesce groups them by host and not by neighbourhood.
val cached = sc.parallelize(1 to 24, 12).cache()
cached.count()
for (n <- Seq(1, 2, 5)) println(cached.coalesce(n).glom().collect().map(_.mkString(",")).mkString(" | "))
val sums = cached.map(n => (n % 8, n)).reduceByKey(_ + _, 8)
println(sums.coalesce(3).keys.glom().collect().map(_.mkString(",")).mkString(" | "))
println(sums.coalesce(3).keys.glom().collect().map(_.mkString(",")).mkString(" | "))
