// compare: output
// Operators, casts and functions on numbers: each heading, type and value.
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
probe("-i", "i % 4", "-i % 4", "pmod(-i, 4)", "i / 2", "i div 2", "i + l", "i + x", "i + '1'", "x * '2'", "m + i", "m * m", "m / i", "m % 2", "m + x", "m * 1.5", "-m")
probe("i / 0", "i % 0", "m / 0", "2147483647 + i", "l * l * l", "try_divide(i, 0)", "try_add(2147483647, i)", "i & 3", "i | 8", "i ^ 1", "1e2", "10L", "1.50", "-1", "0.05", "12345678901234567890")
probe("abs(-x)", "abs(m)", "round(x)", "bround(x)", "round(m, 1)", "round(m, -1)", "round(1234, -2)", "round(2.675D, 2)", "floor(x)", "ceil(x)", "ceiling(m)", "floor(m)", "floor(i)")
probe("sqrt(i)", "pow(i, 2)", "power(2, 3)", "exp(0)", "ln(1)", "log(2, 8)", "log(1)", "log10(1000)", "log2(8)", "ln(0)", "signum(-x)", "sin(0)", "pi()", "factorial(5)", "mod(i, 2)", "hex(255)", "bin(5)")
probe("greatest(i, 9, n)", "least(i, x)", "nvl(n, 0)", "ifnull(n, 1)", "nullif(i, 7)", "nvl2(n, 1, 2)", "if(i > 1, 'y', 'n')", "isnan(x)", "isnull(n)", "nanvl(x, 0)", "coalesce(n, x)", "typeof(m)", "hash(i, s)")
probe("i != 7", "i <> 7", "i BETWEEN 1 AND 9", "i NOT IN (1, 2)", "n IS NOT NULL", "n IS DISTINCT FROM i", "(i > 1) IS TRUE", "CASE i WHEN 7 THEN 'a' ELSE 'b' END", "i = '7'", "m > 12", "i = true", "s + 1", "d + x", "i AND true", "CASE WHEN i THEN 1 END", "coalesce(i, d)")
probe("CAST(l AS INT)", "CAST(x AS INT)", "CAST(m AS INT)", "CAST(m AS DECIMAL(3,2))", "CAST(m AS DECIMAL)", "CAST(x AS FLOAT) / 3", "CAST(i AS TINYINT)", "CAST(300 AS TINYINT)", "CAST('yes' AS BOOLEAN)", "CAST('maybe' AS BOOLEAN)", "CAST(true AS INT)", "CAST('1e3' AS DOUBLE)", "CAST('NaN' AS DOUBLE)", "CAST('1.239' AS DECIMAL(4,2))", "CAST(d AS INT)", "CAST(t AS LONG)", "CAST(t AS DATE)", "CAST(d AS TIMESTAMP)", "CAST('2024-02-30' AS DATE)", "try_cast(s AS DATE)", "int(x)", "CAST(i + 1 AS STRING)", "CAST(a AS ARRAY<STRING>)", "CAST(NULL AS INT)", "CAST(m AS DECIMAL(38,18)) * CAST(m AS DECIMAL(38,18))", "CAST(m AS DECIMAL(38,18)) / 3")
