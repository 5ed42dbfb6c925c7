// Skip the header, parse rows, and total them.
case class Order(id: Int, customer: String, item: String, quantity: Int, price: BigDecimal)
val file = sc.textFile("data/rdd-orders.csv")
val header = file.first()
val orders = file.filter(_ != header).map(_.split(",").map(_.trim)).map {
  case Array(id, customer, item, quantity, price) => Order(id.toInt, customer, item, quantity.toInt, BigDecimal(price))
}
val totals = orders.map(o => o.customer -> o.price * o.quantity).reduceByKey(_ + _)
totals.sortByKey().collect().foreach { case (who, sum) => println(who.capitalize.padTo(6, ' ') + sum) }
println(file.mapPartitionsWithIndex((i, rows) => if (i == 0) rows.drop(1) else rows).count())
