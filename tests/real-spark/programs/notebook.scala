// Databricks notebook source
// MAGIC %md Squares of the numbers below **four**

// COMMAND ----------

spark.range(4).createTempView("numbers")
display(sqlContext.table("numbers").limit(1))

// COMMAND ----------

// MAGIC %sql
// MAGIC SELECT max(id * id) AS most FROM numbers

// COMMAND ----------

spark.table("numbers").where("id = 2").display()

// COMMAND ----------

// MAGIC %run ./setup

// COMMAND ----------

println(sc.parallelize(1 to 3).map(n => twice(n)).sum() + table("numbers").count())
