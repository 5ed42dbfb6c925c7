# compare: output
# A printed RDD names the operation that the JVM saw, which is seldom the one in the script.
def pairs():
    return sc.parallelize([(1, 2), (2, 3)], 2)


collected, counted = pairs().mapValues(str), pairs().mapValues(str)
collected.collect()
counted.count()
print(collected, counted, sep="\n")
for rdd in [pairs(), sc.range(3), sc.emptyRDD(), pairs().reduceByKey(max), pairs().partitionBy(2), pairs() + pairs()]:
    print(str(rdd).partition("[")[0], str(rdd).partition("]")[2])
for rdd in [pairs().coalesce(1), pairs().repartition(3), sc.textFile("data").setName("lines"), spark.range(2).rdd]:
    print(str(rdd).partition("[")[0], str(rdd).partition("]")[2])
