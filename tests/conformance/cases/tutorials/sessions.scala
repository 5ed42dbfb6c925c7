// Cut each user's clicks into sessions at long gaps.
val clicks = sc.parallelize(Seq(("u1", 1L), ("u1", 50L), ("u2", 7L), ("u1", 3L), ("u1", 55L), ("u2", 90L)), 2)
val sessions = clicks.groupByKey().mapValues { times =>
  times.toList.sorted.foldLeft(List.empty[List[Long]]) {
    case ((current @ last :: _) :: done, t) if t - last < 30 => (t :: current) :: done
    case (done, t) => List(t) :: done
  }.map(_.reverse).reverse
}
sessions.collect().sortBy(_._1).foreach(println)
