// compare: output
// wholeTextFiles packs small files into partitions, and paths may have wildcards.
val files = sc.wholeTextFiles("data/rdd-harbour.txt,data/rdd-links.txt,data/rdd-orders.csv")
println(files.getClass.getSimpleName + " " + files.dependencies.head.rdd.getClass.getSimpleName + " " + files.name)
files.map { case (path, text) => (path.split("/").last, text.length) }.collect().sorted.foreach(println)
println(sc.wholeTextFiles("data/rdd-links.txt", 3).getNumPartitions)
println(sc.textFile("data/rdd-*.csv").count())
