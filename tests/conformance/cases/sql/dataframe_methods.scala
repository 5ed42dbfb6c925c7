// compare: output
// Typed datasets, user functions, explicit schemas, JSON, pivots and summaries.
import org.apache.spark.sql._
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types._

val sales = Seq(("tea", 2, Some(2.5)), ("jam", 1, None), ("tea", 4, Some(3.0))).toDF("item", "units", "price")
println(sales.toDF().filter(_.getInt(1) > 1).map(row => (row.getString(0), row.getInt(1) * 2)).collect().toList)
println(sales.toDF().withColumn("units", $"units" + 1).as[(String, Long, Option[Double])].collect().toList)
val twice = udf((n: Int) => n * 2)
spark.udf.register("shout", (text: String) => text.toUpperCase + "!")
val called = sales.select(twice($"units"), expr("shout(item)"), $"units".cast("long") + 1, $"item".substr(1, 2), $"item".contains("e"), $"item".startsWith("t"), $"units".between(1, 2), $"units" =!= 1, -$"units", $"item".isin("a"), round($"price"), $"item".like("t%"))
called.printSchema()
called.show(1, 20, true)
sales.groupBy("item").pivot("units").sum("price").orderBy("item").show()
sales.describe().show()
sales.withColumn("place", row_number().over(Window.partitionBy("item").orderBy($"units".desc))).orderBy("item", "place").show()
println(sales.dropDuplicates("item").count() + " " + sales.na.replace("item", Map("tea" -> "chai")).select("item").as[String].collect().toList)
sales.groupBy("item").agg("units" -> "max", "price" -> "avg").orderBy("item").show()
println(spark.range(2, 11, 3).collect().toList + " " + spark.range(10).rdd.getNumPartitions + " " + spark.range(3).schema)
println(spark.range(12).repartition(3, $"id").select(spark_partition_id(), $"id").orderBy("id").collect().map(_.getInt(0)).toList)
println(spark.range(20).sample(0.3, 7).collect().toList + " " + spark.range(2).select(rand(1)).collect().toList)
val schema = StructType(Seq(StructField("n", IntegerType, false), StructField("tags", ArrayType(StringType)))).add("on", DateType).add("cost", DecimalType(6, 2))
val built = spark.createDataFrame(sc.parallelize(Seq(Row(1, Seq("漢字", null), java.sql.Date.valueOf("2024-02-03"), BigDecimal("1.5")))), schema)
built.printSchema()
built.show()
println(built.first() + " " + built.first().getDecimal(3) + " " + built.dtypes.toList + " " + built.schema.toDDL)
val words = spark.read.textFile("data/rdd-harbour.txt").flatMap(_.split(" "))
words.groupBy("value").count().orderBy(desc("count"), $"value").show(2)
val json = spark.read.json(Seq("""{"b":1,"a":{"x":[1,2.5]},"c":"p"}""", """{"b":2.5,"c":7,"d":null}""", "oops").toDS())
json.printSchema()
json.show(false)
json.select($"a.x", explode($"a.x")).show()
println(sales.toJSON.collect().toList)
