# compare: graph
# The JVM handles pickled batches, which shows in cartesian, repartition, zip and union.
a = sc.parallelize(range(7), 2)
b = sc.parallelize("abcde", 2)
print(a.cartesian(b).collect())
print(b.cartesian(a.map(str)).glom().map(len).collect())
print(sc.parallelize(range(45), 2).repartition(3).glom().collect())
print(sc.parallelize(list(range(23)), 5).glom().collect())
print(sc.parallelize(list(range(23)), 5).coalesce(4, shuffle=True).glom().collect())
print(a.zip(a.map(lambda n: n * n)).collect(), b.zip(b).collect())
print((a + b).glom().collect(), sc.union([b, b, b]).getNumPartitions())
print(sc.emptyRDD().union(b).collect(), sc.parallelize([], 3).glom().collect())
