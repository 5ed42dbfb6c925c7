from pyspark.sql import Window, functions as F

for query in ["SELECT 1", "SELECT 1 UNION ALL SELECT 2", "SELECT count(*)", "SELECT (SELECT 1)", "SELECT explode(array(1, 2))"]:
    spark.sql(query).show()
numbers = spark.range(0, 100, 1, 4).selectExpr("id", "id % 7 k", "string(id) s")
order = Window.orderBy("k", "id")
print(numbers.withColumn("n", F.row_number().over(order)).where("n <= 3").collect())
print(numbers.withColumn("n", F.rank().over(order)).take(3))
print(numbers.isEmpty(), numbers.where("k > 9").isEmpty())
numbers.describe().show()
numbers.where("k > 9").groupBy("k").agg(F.max("s")).groupBy("max(s)").count().show()
