# compare: output
from pyspark.sql import functions as F

for name in ["struct", "coalesce", "upper", "shout"]:
    spark.udf.register(name, lambda *values: "mine")
spark.sql("SELECT (1, 2) a, struct(1) b, nvl(NULL, 1) c, upper('a') d, shout('a') e, session.upper('a') f").show()
spark.createDataFrame([(None,)], "a string").fillna("x").select(F.struct("a"), F.upper("a")).show()
