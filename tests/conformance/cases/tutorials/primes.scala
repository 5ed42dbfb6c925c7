// A sieve by subtraction.
val n = 50
val composite = sc.parallelize(2 to n, 4).map(x => (x, 2 to (n / x))).flatMap(kv => kv._2.map(_ * kv._1))
val primes = sc.parallelize(2 to n, 4).subtract(composite)
println(primes.collect().sorted.mkString(", "))
