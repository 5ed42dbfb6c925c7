// Employees and departments, with defaults for what is missing.
val staff = sc.makeRDD(List((10, "Ana"), (20, "Bo"), (10, "Cy"), (40, "Di")))
val departments = sc.makeRDD(Map(10 -> "Sales", 20 -> "Lab", 30 -> "Legal").toSeq)
staff.leftOuterJoin(departments).map { case (_, (name, d)) => s"$name: ${d.getOrElse("none")}" }.collect().sorted.foreach(println)
staff.fullOuterJoin(departments).values.collect {
  case (None, Some(d)) => d + " is empty"
  case (Some(name), None) => name + " is unplaced"
}.collect().sorted.foreach(println)
println(staff.countByKey().toList.sorted)
