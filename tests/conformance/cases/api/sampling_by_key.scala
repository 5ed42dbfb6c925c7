// Seeded samples by key, plain and exact, with and without replacement.
val pairs = sc.parallelize((1 to 40).map(n => (n % 2, n)), 3)
val fractions = Map(0 -> 0.2, 1 -> 0.6)
for (replace <- Seq(false, true)) {
  println(pairs.sampleByKey(replace, fractions, 5).values.collect().mkString(" "))
  println(pairs.sampleByKeyExact(replace, fractions, 5).values.collect().mkString(" "))
}
