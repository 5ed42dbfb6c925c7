// `tidb-write` with ten times the rows.
TiDB.execute("create table bank.accounts (id int primary key, name varchar(20) not null, balance decimal(12,2))")
def save(data: org.apache.spark.sql.DataFrame) = data.write.format("tidb").options(TiDB.options)
  .option("database", "bank").option("table", "accounts").option("replace", "true").mode("append").save()

val rows = 1000000
save(spark.range(rows).selectExpr("id", "concat('holder', id) as name", "id % 1000 as balance"))
save(spark.sql("select id, name, balance * 1.02 as balance from tidb_catalog.bank.accounts"))
spark.sql("select count(*), sum(balance) from tidb_catalog.bank.accounts").show()
