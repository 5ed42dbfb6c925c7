# compare: graph
import re


def shape(rdd):
    print(re.sub(r" at .*|; MemorySize.*", "", rdd.toDebugString().decode()))


words = sc.parallelize(["a b", "b c", "c a"], 2).flatMap(str.split)
pairs = words.map(lambda w: (w, 1))
counts = pairs.reduceByKey(lambda a, b: a + b)
shape(counts)
print(counts.id(), words.id(), counts.count(), pairs.cache().id())
shape(counts.join(pairs))
same = pairs.partitionBy(2)
print(same.join(counts).glom().map(sorted).collect(), same.partitioner == counts.partitioner)
print(same.lookup("a"), pairs.lookup("a"), same.mapValues(str).partitioner is not None)
shape(same.join(counts))
print(pairs.getStorageLevel(), repr(pairs.getStorageLevel()), pairs.is_cached, counts.name())
print(pairs.distinct().sortBy(lambda kv: kv[0], ascending=False).collect())
print(words.zipWithIndex().collect(), words.zipWithUniqueId().collect())
