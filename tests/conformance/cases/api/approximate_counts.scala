// compare: output
// Approximate actions that finish in time, and HyperLogLog's estimates of small sets.
val numbers = sc.parallelize(1 to 300, 3)
println(numbers.countApprox(60000).getFinalValue())
println(numbers.sumApprox(60000).getFinalValue().mean + " " + numbers.meanApprox(60000).getFinalValue())
println(numbers.map(_ % 2).countByValueApprox(60000).getFinalValue().toList.sortBy(_._1))
println(numbers.countApproxDistinct() + " " + numbers.map("k" + _ % 70).countApproxDistinct(0.02))
println(sc.parallelize(1 to 20000, 2).countApproxDistinct())
println(numbers.map(n => (n % 3, n % 90)).countApproxDistinctByKey().collect().sorted.toList)
