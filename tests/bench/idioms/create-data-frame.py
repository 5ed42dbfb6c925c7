# Making a DataFrame of rows that the driver holds.
n = 10000
rows = [(i, f"name {i}", i / 2) for i in range(n)]
print(spark.createDataFrame(rows, ["id", "name", "half"]).count())
