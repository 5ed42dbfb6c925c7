# compare: output
import contextlib
import io
import re
from pyspark.sql import functions as F

spark.sql("""SELECT * FROM VALUES
    (1, named_struct('a', 1, 'b', 'x', 'c', named_struct('d', 2, 'e', 3)), array(named_struct('k', 1, 'v', 2), NULL)),
    (2, named_struct('a', NULL, 'b', 'y', 'c', NULL), array()), (3, NULL, NULL) t(id, s, l)""").coalesce(1).write.parquet("nested")
nested = spark.read.parquet("nested")
for query in [
    nested.select("s.b"),
    nested.filter("s.b = 'x'").select("s.c.e", "l.v"),
    nested.filter("s.a > 0").select("id"),
    nested.filter("s IS NOT NULL").select("s.c"),
    nested.select("s", "s.a"),
    nested.groupBy("s.b").agg(F.sum("s.c.e")),
    nested.select(F.explode("l").alias("item")).select("item.v"),
    nested.orderBy("id").select("s.b"),
    nested.select("s.c.e").union(nested.select("s.a")),
    nested.alias("x").join(nested.alias("y"), "id").select("x.s.b", "y.s.c.d"),
    spark.read.schema("s struct<z: int, b: string>").parquet("nested").select("s.b", "s.z"),
]:
    with contextlib.redirect_stdout(io.StringIO()) as plan:
        query.explain()
    print(re.findall(r"ReadSchema: (.*>)", plan.getvalue()), sorted(query.collect(), key=str))
