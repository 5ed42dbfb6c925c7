// error: type mismatch
val frame = Seq((1, 2)).toDF("a", "b")
frame.select(Seq(org.apache.spark.sql.functions.col("a"))).show()
