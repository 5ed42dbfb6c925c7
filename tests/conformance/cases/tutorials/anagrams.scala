// Words with the same letters.
val words = sc.parallelize(Seq("listen", "silent", "stone", "notes", "spark", "tones"), 3)
val groups = words.groupBy(_.sorted).values.filter(_.size > 1).map(_.toSeq.sorted.mkString(" "))
println(groups.collect().sorted.mkString("\n"))
