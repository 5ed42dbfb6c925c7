# compare: output
import re

def attempt(label, make):
    try:
        print(label, make())
    except Exception as error:
        print(label, "fails:", (re.findall(r"\[([A-Z][A-Z_.]+)\]", str(error)) or [type(error).__name__])[0])

def rows(*statements):
    attempt(statements[0], lambda: [spark.sql(it) for it in statements][-1].collect())

spark.range(2).createOrReplaceTempView("numbers")
rows("CREATE TEMP VIEW doubled AS SELECT *, id * 2 twice FROM numbers", "SELECT * FROM doubled")
frozen = spark.table("numbers")
frozen.createOrReplaceTempView("frozen")
spark.range(5, 7).selectExpr("'new' extra", "int(id) id").createOrReplaceTempView("numbers")
rows("SELECT * FROM doubled")
rows("SELECT * FROM frozen")
rows("CREATE OR REPLACE TEMP VIEW numbers AS SELECT 2.5 id", "SELECT * FROM doubled")
rows("CREATE OR REPLACE TEMP VIEW numbers AS SELECT 1 other", "SELECT * FROM doubled")
rows("CREATE OR REPLACE TEMP VIEW everything AS SELECT * FROM numbers", "CREATE OR REPLACE TEMP VIEW numbers AS SELECT 1 id", "SELECT * FROM everything")
rows("CREATE OR REPLACE TEMP VIEW numbers AS SELECT * FROM numbers")
rows("CREATE OR REPLACE TEMP VIEW numbers AS SELECT id FROM doubled")
rows("DROP VIEW numbers", "SELECT * FROM doubled")

rows("CREATE TABLE followed USING parquet AS SELECT 1 a", "CREATE VIEW follower AS SELECT * FROM followed", "SELECT * FROM follower")
rows("DROP TABLE followed", "SELECT * FROM follower")
rows("CREATE TABLE followed USING parquet AS SELECT 'x' b, 7.5 a", "SELECT * FROM follower")
rows("CREATE TEMP VIEW followed AS SELECT 9 a", "SELECT * FROM follower")
rows("DROP VIEW followed", "DROP VIEW follower", "DROP TABLE followed")
