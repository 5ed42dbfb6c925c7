# compare: output
import re
from pyspark.sql import Window, functions as F

def attempt(label, make):
    try:
        print(label, make())
    except Exception as error:
        print(label, "fails:", (re.findall(r"\[([A-Z][A-Z_.]+)\]", str(error)) or [type(error).__name__])[0])

spark.conf.set("spark.sql.shuffle.partitions", 2)
spark.sql("""CREATE TEMP VIEW pay AS SELECT * FROM VALUES (1, 'ops', 30.5, DATE '2020-01-15'), (2, 'dev', 45.0, DATE '2021-03-01'),
    (3, 'dev', NULL, DATE '2021-03-05'), (4, 'ops', NULL, NULL), (5, 'hr', 20.0, DATE '2019-12-31') t(id, dept, pay, hired)""")
for query in [
    "SELECT dept, round(100 * sum(pay) / sum(sum(pay)) OVER (), 1) share FROM pay GROUP BY dept",
    "SELECT id, sum(if(dept = lag(dept) OVER (ORDER BY id), 0, 1)) OVER (ORDER BY id) island FROM pay",
    "SELECT id, count(*) OVER (ORDER BY hired RANGE BETWEEN INTERVAL 30 DAYS PRECEDING AND CURRENT ROW) FROM pay",
    "SELECT id, count(*) OVER (ORDER BY timestamp(hired) DESC RANGE INTERVAL 96 HOURS PRECEDING) n FROM pay",
    "SELECT id, count(*) OVER (ORDER BY hired RANGE BETWEEN 4 PRECEDING AND 15 FOLLOWING) FROM pay",
    "SELECT id, lag(pay) IGNORE NULLS OVER (ORDER BY id), lead(pay, 2, 0) IGNORE NULLS OVER (ORDER BY id) b FROM pay",
    "SELECT id, pay * 2 twice FROM pay QUALIFY rank() OVER (PARTITION BY dept ORDER BY twice DESC) = 1",
    "SELECT dept, count(*) n, rank() OVER (ORDER BY count(*)) r FROM pay GROUP BY ALL QUALIFY r > 1",
    "SELECT dept, percentile_cont(0.25) WITHIN GROUP (ORDER BY id) FROM pay GROUP BY dept",
]:
    spark.sql(query + " ORDER BY 1").show(truncate=False)

for call in [
    "count(DISTINCT dept) OVER ()",
    "rank() OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)",
    "lag(id) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)",
    "sum(id) OVER (ORDER BY dept RANGE BETWEEN 1 PRECEDING AND CURRENT ROW)",
    "sum(id) OVER (ORDER BY id, pay RANGE BETWEEN 1 PRECEDING AND CURRENT ROW)",
    "sum(id) OVER (RANGE BETWEEN 1 PRECEDING AND CURRENT ROW)",
    "sum(id) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 1 FOLLOWING)",
    "sum(rank() OVER (ORDER BY id))",
    "sum(max(id))",
]:
    attempt(call, lambda: spark.sql(f"SELECT {call} FROM pay").columns)
week = Window.orderBy("hired").rangeBetween(-7, 0)
attempt("a date by longs", lambda: spark.table("pay").select(F.count("*").over(week)).columns)
