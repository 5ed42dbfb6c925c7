# Of equal values, min and max keep the first, and min_by and max_by take the last.
# compare: output
from pyspark.sql import Window, functions as F

for values in [-0.0, 0.0], [0.0, -0.0]:
    df = spark.createDataFrame(list(enumerate(values)), "i int, x double").coalesce(1)
    print(df.agg(F.min("x"), F.max("x")).first())
    print(df.agg(F.min("x"), F.max("x"), F.min_by("i", "x"), F.max_by("i", "x")).first())
    rest = Window.orderBy("i").rowsBetween(0, Window.unboundedFollowing)
    print([tuple(row) for row in df.select(F.min("x").over(rest), F.max("x").over(rest)).collect()])
