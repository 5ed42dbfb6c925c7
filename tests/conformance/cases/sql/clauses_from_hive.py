# compare: output
spark.range(4, numPartitions=2).selectExpr("id", "id % 2 odd", "named_struct('a', named_struct('b', id)) s").createTempView("table")
spark.sql("SELECT odd, id, count(*) FROM table GROUP BY odd, id GROUPING SETS ((odd), ()) ORDER BY odd").show()
spark.sql("SELECT id FROM table CLUSTER BY id").show()
print(spark.sql("SELECT s.a.b + 1, cast(s.a.b AS int), struct(s.a.b), sum(id) OVER (ORDER BY id RANGE 1 PRECEDING) FROM table").columns)
