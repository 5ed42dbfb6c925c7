# compare: output
from pyspark.sql import functions as F

homes = spark.sql("SELECT * FROM VALUES (1, named_struct('city', 'x', 'rooms', 2)), (2, NULL) t(id, home)")
homes.na.drop(subset=["home.city"]).select(F.struct("home.city", "id"), F.upper("home.city")).show()
homes.groupBy().max("home.rooms").show()
homes.describe("home.rooms").show()
