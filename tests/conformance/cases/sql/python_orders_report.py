# compare: output
# UDFs, windows, nulls, dates, decimals and set operations, as a course exercise uses them.
from datetime import date
from decimal import Decimal
from pyspark.sql import Row, SparkSession, Window
from pyspark.sql import functions as F
from pyspark.sql.types import *

spark = SparkSession.builder.appName("orders").getOrCreate()
schema = StructType([
    StructField("id", IntegerType(), False),
    StructField("customer", StringType()),
    StructField("day", DateType()),
    StructField("amount", DecimalType(8, 2)),
    StructField("tags", ArrayType(StringType())),
])
orders = spark.createDataFrame([
    (1, "ann", date(2024, 1, 5), Decimal("10.50"), ["tea", "oil"]),
    (2, "bob", date(2024, 1, 20), Decimal("7.25"), []),
    (3, "ann", date(2024, 2, 2), None, ["tea"]),
    (4, None, date(2024, 2, 29), Decimal("120.00"), ["rye"]),
    (5, "cy", date(2024, 3, 1), Decimal("7.25"), None),
], schema)
orders.printSchema()
orders.show()
print(orders.dtypes, orders.columns, orders.count())

@F.udf(returnType=StringType())
def initial(name):
    return None if name is None else name[0].upper()

doubled = F.udf(lambda n: n * 2, "int")
spark.udf.register("shout", lambda s: s and s + "!", StringType())
orders.select("id", initial("customer").alias("i"), doubled(F.col("id")).alias("d")).orderBy(F.desc("id")).show()
orders.createOrReplaceTempView("orders")
spark.sql("select shout(customer) as s, count(*) as n from orders group by 1 order by s nulls last").show()

by_day = Window.partitionBy("customer").orderBy("day")
(orders.withColumn("n", F.row_number().over(by_day))
    .withColumn("so_far", F.sum("amount").over(by_day))
    .withColumn("before", F.lag("id").over(by_day))
    .withColumn("rank", F.dense_rank().over(Window.orderBy(F.col("amount").desc())))
    .drop("tags", "day").sort("id").show())

monthly = orders.groupBy(F.month("day").alias("month")).agg(
    F.sum("amount").alias("total"), F.round(F.avg("amount"), 1), F.countDistinct("customer"), F.max("day"))
monthly.orderBy("month").show()
print(monthly.orderBy("month").first(), monthly.orderBy("month").collect()[1].asDict())
orders.select("id", F.explode("tags").alias("tag")).groupBy("tag").agg(F.sort_array(F.collect_list("id")).alias("ids")).orderBy("tag").show()
orders.fillna({"customer": "?"}).dropna(subset=["amount"]).dropDuplicates(["amount"]).select("amount").orderBy("amount").show()
orders.filter(F.col("customer").isin("ann", "cy") & ~F.col("amount").isNull()).selectExpr("id", "amount * 1.2 as gross", "date_format(day, 'dd/MM') as d").orderBy("id").show()
orders.groupBy("customer").agg({"amount": "max"}).orderBy(F.col("customer").asc_nulls_last()).show()
orders.where("customer is not null").groupBy("customer").pivot("id", [1, 2]).count().orderBy("customer").show()
orders.select("id").describe().show()

people = spark.createDataFrame([Row(customer="ann", age=31), Row(customer="dee", age=40)])
orders.join(people, "customer", "full").select("customer", "id", "age").orderBy("id", "customer").show()
orders.alias("o").join(F.broadcast(people).alias("p"), F.col("o.customer") == F.col("p.customer"), "left_anti").select("o.id").orderBy("id").show()
print(sorted(r.customer for r in people.select("customer").subtract(orders.select("customer")).collect()))
print(orders.rdd.map(lambda r: (r["id"], r.day.year)).take(2))
sc.parallelize([("x", 1.5), ("y", 2.0)]).toDF(["k", "v"]).withColumn("big", F.when(F.col("v") > 1.7, "yes").otherwise("no")).withColumnRenamed("k", "key").show(truncate=False)
try:
    orders.select("amout")
except Exception as error:
    print(type(error).__name__, error.getCondition())
