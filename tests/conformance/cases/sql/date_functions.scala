// compare: output
// Functions on dates and timestamps: each heading, type and value.
val one = Seq((7, 3000000000L, 2.5, " Hello World ", "a,b,,c", Option.empty[Int])).toDF("i", "l", "x", "s", "csv", "n")
  .selectExpr("*", "CAST(12.345 AS DECIMAL(7,3)) AS m", "DATE '2024-01-31' AS d", "TIMESTAMP '2024-03-09 14:05:09.25' AS t", "array(3, 1, 2, 1) AS a")
def probe(expressions: String*): Unit = expressions.foreach { text =>
  try {
    val result = one.selectExpr(text)
    val field = result.schema.fields(0)
    val shown = result.toDF("x").selectExpr("CAST(x AS STRING)").first().get(0)
    println(s"${field.name} | ${field.dataType.simpleString}${if (field.nullable) "?" else ""} | $shown")
  } catch { case e: org.apache.spark.SparkThrowable => println(s"$text | ${e.getCondition}") }
}
probe("year(d)", "month(d)", "day(d)", "dayofmonth(t)", "dayofweek(d)", "weekday(d)", "dayofyear(t)", "weekofyear(d)", "quarter(d)", "hour(t)", "minute(t)", "second(t)", "year('2020-05-06')", "extract(YEAR FROM d)")
probe("date_add(d, 1)", "date_sub(d, 31)", "d + 1", "d - 1", "datediff(t, d)", "add_months(d, 1)", "months_between(t, d)", "last_day(t)", "next_day(d, 'Mon')", "trunc(d, 'MM')", "date_trunc('HOUR', t)", "make_date(2024, 2, 29)", "d + INTERVAL 1 DAY", "d - INTERVAL 2 MONTH", "t + INTERVAL 3 HOURS", "d < '2024-02-01'", "d < t")
probe("date_format(t, 'yyyy/MM/dd HH:mm:ss.SSS')", "date_format(d, 'EEEE, d MMM yy')", "date_format(t, 'h a')", "to_date('2024-02-03')", "to_date(t)", "to_date('03/02/2024', 'dd/MM/yyyy')", "to_date('x', 'dd/MM/yyyy')", "to_date('x')", "to_timestamp('2024-02-03 04:05:06')", "to_timestamp('3 Feb 2024 04:05', 'd MMM yyyy HH:mm')", "try_to_timestamp('x')", "unix_timestamp(t)", "unix_timestamp('2024-01-01', 'yyyy-MM-dd')", "from_unixtime(86400)", "from_unixtime(86400, 'yyyy')", "DATE '2024-01-02'")
