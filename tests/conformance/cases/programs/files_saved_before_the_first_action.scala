// compare: output
// textFile lists its files when its partitions are first needed, so it splits what was saved meanwhile too.
val root = java.nio.file.Files.createTempDirectory("late").toString
sc.parallelize(Seq("ant", "bee"), 1).saveAsTextFile(root + "/a")
val grown = sc.textFile(root + "/*", 1).map(_.toUpperCase)
val counted = grown.map(word => (word.length, 1)).reduceByKey(_ + _, 2)
val absent = sc.textFile(root + "/b", 1)
val whole = sc.wholeTextFiles(root + "/*", 1)
sc.parallelize(Seq("crab", "dove", "eel"), 3).saveAsTextFile(root + "/b")
println(grown.glom().collect().map(_.mkString("+")).sorted.toList)
println(counted.collect().sorted.toList)
println(absent.getNumPartitions + " " + absent.collect().sorted.toList)
println(whole.count())
sc.parallelize(Seq("fox"), 1).saveAsTextFile(root + "/c")
println(grown.count())
