// The friends that two people share.
val friends = sc.parallelize(Seq("A:B,C,D", "B:A,C", "C:A,B,D", "D:A,C"), 2).map { line =>
  val Array(person, list) = line.split(":")
  (person, list.split(",").toSet)
}
val shared = friends.flatMap { case (p, fs) => fs.map(f => (if (p < f) (p, f) else (f, p), fs)) }.reduceByKey(_ intersect _)
shared.collect().sortBy(_._1).foreach { case (pair, fs) => println(s"$pair ${fs.toList.sorted}") }
