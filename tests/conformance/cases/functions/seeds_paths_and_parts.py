# compare: output
from datetime import date
from pyspark.sql import functions as F

spark.range(4, numPartitions=2).selectExpr("uuid(7)", "shuffle(array(1, 2, 3, 4, 5, 6), -42)").show(truncate=False)
for columns in [
    "'abc' LIKE ANY ('x%', 'a%'), 'abc' NOT LIKE ALL ('x%', 'a%'), 'abc' ILIKE SOME ('A%'), 'abc' LIKE ALL ('a%', '%c')",
    "extract(day FROM gap), extract(hour FROM gap), extract(minute FROM gap), extract(second FROM gap), extract(month FROM INTERVAL 14 MONTHS)",
    "date_part('yearofweek', DATE '2021-01-03'), string(1), double('2'), cast(array(1) AS array<string>), format_string('%s', 1.50)",
    """get_json_object(items, '$.a[*].b') a, get_json_object(items, '$.a[*].c') b, get_json_object(items, '$.a[*].d') c""",
    """from_json('{"a": 1, "b": [1, "x"], "c": {"k": "x"}}', 'a int, b array<int>, c map<string, int>') a""",
    """from_json('{"a": 1', 'a int, _corrupt_record string') a, from_csv('x,2', 'a int, b int, _corrupt_record string') b""",
]:
    source = """VALUES (TIMESTAMP '2024-03-01 10:00:00' - TIMESTAMP '2024-02-01 00:00:01.5', '{"a": [{"b": 1, "c": "x"}, {"b": 2}]}')"""
    result = spark.sql(f"SELECT {columns} FROM {source} t(gap, items)")
    print(result.dtypes, result.first())

one = spark.range(1)
print(one.select(F.char_length(str=F.lit("ab")), F.ucase(str=F.lit("ab")), F.lcase(str=F.lit("AB"))).first())
for value in [["a", None, True], {"b": 1, "a": [2]}, date(2020, 1, 15)]:
    print(one.select(F.udf(lambda: value)()).first()[0][:28])
