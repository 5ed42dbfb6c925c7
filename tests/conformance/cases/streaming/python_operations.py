# compare: output
# PySpark's stateless operations, joins and windows, over three batches.
from pyspark.streaming import StreamingContext

ssc = StreamingContext(sc, 2)
ssc.checkpoint("/tmp/rddscope-checkpoints/python_operations")
numbers = ssc.queueStream([sc.parallelize(batch, 1) for batch in [[1, 2, 2], [2, 3]]])
pairs = numbers.map(lambda n: (n % 2, n))
seen = []
add, sub = lambda a, b: a + b, lambda a, b: a - b


def show(name, stream):
    stream.foreachRDD(lambda rdd: seen.append((name, rdd.getNumPartitions(), sorted(rdd.collect()))))


show("count", numbers.count())
show("reduce", numbers.reduce(add))
show("union", numbers.union(numbers.filter(lambda n: n > 2)).glom())
show("join", pairs.leftOuterJoin(pairs.filter(lambda pair: pair[0] == 1), 1))
show("groups", pairs.groupByKeyAndWindow(4, 2, 1).mapValues(sorted))
show("window", pairs.reduceByKeyAndWindow(add, None, 4, 2, 1))
show("inverse", pairs.reduceByKeyAndWindow(add, sub, 4, 2, 1))
show("values", numbers.countByValueAndWindow(4, 2, 1))
show("total", numbers.countByWindow(4, 2))
try:
    ssc.start()
    for _ in range(400):
        if len(seen) >= 27:
            break
        ssc.awaitTerminationOrTimeout(1)
finally:
    ssc.stop(False)
for line in seen[:27]:
    print(line)
