// A function that is one operator keeps that operator's overflow, widening and errors.
case class Order(id: Int, customer: String, cents: Long)
val orders = sc.parallelize(Seq(Order(1,"ann",500), Order(2,"bob",250), Order(3,"ann",125), Order(4,"cy",0)), 3)
val totals = orders.map(o => (o.customer, o.cents)).reduceByKey(_ + _).cache()
println(totals.sortBy(-_._2).collect().mkString(" "))
println(orders.map(_.customer).distinct().collect().sorted.reduce(_ + _))
println(sc.parallelize(Seq(Int.MaxValue, 1), 1).reduce(_ + _))
println(sc.parallelize(Seq('a', 'b'), 1).map(_.toInt).aggregate(0.5)(_ + _, _ * _))
println(scala.util.Try(sc.parallelize(Seq(4, 0), 1).reduce(_ / _)).isFailure)
