# compare: output
from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 2)
staff = spark.sql("""SELECT * FROM VALUES (1, 'ops', NULL, 30.50), (1, 'ops', 'al', 45.00), (2, 'dev', 'bo', 20.25), (2, NULL, 'cy', NULL)
    t(boss, dept, name, pay)""")
by_dept = staff.groupBy("boss").pivot("dept", ["dev", "ops"])
for result in [
    by_dept.agg(F.collect_list("name")).orderBy("boss"),
    by_dept.agg(F.first("name"), F.count("pay")).orderBy("boss"),
    staff.stat.crosstab("dept", "boss").orderBy("dept_boss"),
    staff.select("pay").summary("25%", "50%", "max"),
    staff.withColumnsRenamed({"BOSS": "a", "a": "b"}).dropDuplicates([]).select("b"),
]:
    result.printSchema()
    result.show()

left = spark.sql("SELECT named_struct('city', 'x', 'zip', '1') home, array(named_struct('k', 1, 'v', 2)) items")
right = spark.sql("SELECT array(named_struct('v', 3, 'k', 4)) items, if(id = 0, named_struct('zip', '2', 'city', 'y'), NULL) home FROM range(2)")
left.unionByName(right).show()
wider = left.unionByName(spark.sql("SELECT named_struct('floor', 3, 'city', 'z') home"), allowMissingColumns=True)
wider.printSchema()
wider.show()
