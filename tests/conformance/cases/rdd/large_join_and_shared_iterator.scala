// compare: output
// One key with many values on both sides, and a fold that reads ahead in its own partition.
val left = sc.parallelize(1 to 40, 2).map(n => (if (n > 38) n else 0, n))
val joined = left.join(left)
println(joined.count() + " " + joined.values.map { case (a, b) => a.toLong * b }.sum())
println(sc.parallelize(1 to 7, 1).mapPartitions { all =>
  all.hasNext
  Iterator(all.foldLeft("")((text, n) => text + n + (if (all.hasNext) "<" + all.next() + " " else ".")))
}.first())
println(Seq(1 << 3L.toInt, 3 * 4000000000L, 1.5 + 2, -(2: Byte), "a" + 1234567L, "1234567" + 8).mkString(" "))
