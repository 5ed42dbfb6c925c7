# Keeping the rows whose value is in a list. The list grows with the rows.
n = 10000
rows = spark.range(n)
print(rows.where(rows.id.isin(list(range(0, n, 10)))).count())
