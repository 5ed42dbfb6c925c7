// Relax every edge a few times.
type Node = String
val edges = sc.parallelize(Seq[(Node, (Node, Int))](("s", ("a", 4)), ("s", ("b", 1)), ("b", ("a", 2)), ("a", ("t", 5))), 2)
var distances = sc.parallelize(Seq(("s", 0)), 2)
(1 to 3).foreach { _ =>
  val reached = distances.join(edges).map { case (_, (d, (to, weight))) => (to, d + weight) }
  distances = (distances ++ reached).reduceByKey(math.min(_, _), 2)
}
println(distances.collect().toSeq.sortBy(_._2).mkString(", "))
