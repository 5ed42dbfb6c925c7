lines = sc.textFile("data/rdd-harbour.txt", 3)
counts = lines.flatMap(str.split).map(lambda word: (word, 1)).reduceByKey(lambda a, b: a + b)
counts.count()
print(sorted(counts.collect())[:3])
