# compare: output
import re
from pyspark.sql import functions as F

def attempt(label, make):
    try:
        print(label, make())
    except Exception as error:
        print(label, "fails:", (re.findall(r"\[([A-Z][A-Z_.]+)\]", str(error)) or [type(error).__name__])[0])

frame = spark.sql("SELECT * FROM VALUES (1L, 'a', DATE '2024-01-31', map(1, 2)) t(id, name, day, pairs)")
for label, make in {
    "a name as a Column": lambda: frame.withColumn("copy", "name"),
    "text as a condition": lambda: F.when("id > 1", 1),
    "a bool as a condition": lambda: frame.filter(True),
    "one name as a subset": lambda: frame.dropDuplicates("name"),
    "no replacement": lambda: frame.replace("a"),
    "too few replacements": lambda: frame.replace([1, 2], [3]),
    "mixed replacements": lambda: frame.replace({"a": 1}),
    "days as a long": lambda: frame.select(F.date_add("day", "id")),
    "months on text": lambda: frame.selectExpr("'2024-01-31' + INTERVAL 1 MONTH"),
    "distinct maps": lambda: frame.distinct(),
    "maps in common": lambda: frame.intersect(frame),
    "sorted maps": lambda: frame.orderBy("pairs"),
    "equal maps": lambda: frame.filter("pairs = pairs"),
    "a split with maps": lambda: sum(it.count() for it in frame.randomSplit([1.0, 1.0], 1)),
    "a misspelled format": lambda: spark.read.format("cvs").load("x"),
    "a mode for files": lambda: frame.selectExpr("from_json(name, 'a int', map('mode', 'DROPMALFORMED'))"),
    "not JSON": lambda: frame.selectExpr("from_json(name, 'a int', map('mode', 'FAILFAST'))").collect(),
}.items():
    attempt(label, make)
