// Count the triangles of a graph.
val edges = sc.parallelize(List((1, 2), (1, 3), (2, 3), (2, 4), (3, 4), (4, 5)), 2)
val wedges = edges.groupByKey().flatMap { case (v, ns) => ns.toList.sorted.combinations(2).map(p => ((p(0), p(1)), v)) }
println(wedges.join(edges.map(e => (e, ()))).count())
