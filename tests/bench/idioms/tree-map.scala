// Growing a sorted map, and taking it apart from its smallest key on.
val n = 3000
var sorted = scala.collection.immutable.TreeMap.empty[Int, Int]
for (i <- 0 until n) sorted += (i * 7919 % n) -> i
var total = 0L
while (sorted.nonEmpty) { total += sorted.head._2; sorted = sorted.tail }
println(total)
