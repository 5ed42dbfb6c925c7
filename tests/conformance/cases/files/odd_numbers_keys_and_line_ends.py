# compare: output
import re

def attempt(label, make):
    try:
        print(label, make())
    except Exception as error:
        print(label, "fails:", (re.findall(r"\[([A-Z][A-Z_.]+)\]", str(error)) or [type(error).__name__])[0])

def read(kind, text, **options):
    name = f"odd{abs(sum(map(ord, text)))}.{kind}"
    with open(name, "w", newline="") as file:
        file.write(text)
    frame = spark.read.load(name, kind, **options)
    return frame.dtypes, [tuple(row) for row in frame.collect()]

for text in ["a,b,c,d\n5.,5.,15e0,1e2\n1.5,6,4,4\n", 'a,b\r\n"x\r\ny",2\r\n', 'a,b\n"x\r\ny",2\r\n"z","4"\r\n', 'a,b\r"x\ry",3\r', '"a\nb",c\r\n1,2\r\n']:
    attempt(repr(text), lambda: read("csv", text, header=True, inferSchema=True, multiLine=True))
for text in ['{"a":1,"a":2}', '{"s":{"a":1,"a":2}}\n{"b":1}', '{"a":1}\n{"A":2}', '{"a":1,"b":1}\n{"A":2}', '{"":1,"a":2}']:
    attempt(repr(text), lambda: read("json", text))
attempt("a schema", lambda: read("json", '{"a":1,"a":2,"l":[1,"x"],"s":{"a":"x","b":1}}', schema="a int, l array<int>, s struct<a: int, b: int>"))
spark.sql("SELECT * FROM VALUES ('a'), (NULL), ('') t(s)").coalesce(1).write.csv("one_column")
print(spark.read.text("one_column").collect())
