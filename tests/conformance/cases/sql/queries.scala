// compare: output
// Outer joins, set operations, subqueries, common table expressions, grouping sets and windows.
spark.read.option("header", true).option("inferSchema", true).csv("data/sql-staff.csv").createOrReplaceTempView("staff")
Seq(("eng", 3), ("ops", 1), ("legal", 2)).toDF("dept", "floor").createOrReplaceTempView("depts")
def run(text: String): Unit = {
  val result = spark.sql(text)
  println(result.schema.map(field => field.name + (if (field.nullable) "?" else "")).mkString(", ") + ": " + result.collect().mkString(" "))
}
val queries = Seq(
  "SELECT dept, name, floor FROM staff FULL JOIN depts USING (dept) ORDER BY dept, name",
  "SELECT d.dept, count(s.id) FROM staff s RIGHT JOIN depts d ON s.dept = d.dept AND s.salary > 5000 GROUP BY d.dept ORDER BY count(s.id) DESC, 1",
  "SELECT name, floor FROM staff NATURAL JOIN depts WHERE floor < 3 OR id = 1 ORDER BY id",
  "SELECT a.name, b.name FROM staff a, staff b WHERE a.dept = b.dept AND a.salary < b.salary ORDER BY a.id, b.id",
  "SELECT id, floor FROM staff LEFT JOIN depts ON id < floor WHERE id < 4 ORDER BY id, floor",
  "SELECT id, floor FROM staff FULL JOIN depts ON id < floor ORDER BY id, floor",
  "SELECT count(*) FROM staff CROSS JOIN depts",
  "SELECT dept FROM staff INTERSECT SELECT dept FROM depts ORDER BY dept",
  "SELECT dept FROM staff EXCEPT SELECT dept FROM depts ORDER BY dept",
  "SELECT dept FROM staff EXCEPT ALL SELECT dept FROM depts ORDER BY dept",
  "SELECT id FROM staff WHERE id < 3 UNION ALL SELECT 2.5 ORDER BY 1",
  "SELECT DISTINCT dept FROM staff ORDER BY dept DESC NULLS FIRST LIMIT 2 OFFSET 1",
  "WITH rich AS (SELECT * FROM staff WHERE salary > 4500), n(total) AS (SELECT count(*) FROM rich) SELECT name, total FROM rich, n ORDER BY name",
  "SELECT name, (SELECT max(floor) FROM depts) FROM staff WHERE salary > (SELECT avg(salary) FROM staff) ORDER BY name",
  "SELECT name FROM staff WHERE dept IN (SELECT dept FROM depts) ORDER BY name",
  "SELECT name FROM staff WHERE dept NOT IN (SELECT dept FROM depts) ORDER BY name",
  "SELECT dept FROM depts WHERE dept NOT IN (SELECT dept FROM staff)",
  "SELECT dept FROM depts d WHERE NOT EXISTS (SELECT 1 FROM staff s WHERE s.dept = d.dept)",
  "SELECT salary DIV 1000 AS band, count(*) AS n FROM staff GROUP BY band HAVING n > 1 AND max(id) > 5 ORDER BY band",
  "SELECT dept, sum(salary) FROM staff GROUP BY ALL ORDER BY ALL",
  "SELECT dept, remote, count(*) FROM staff WHERE dept > 'f' GROUP BY ROLLUP(dept, remote) ORDER BY 1, 2",
  "SELECT salary * 12 AS yearly, yearly + 1 FROM staff WHERE id = 1",
  "SELECT * FROM VALUES (1, 'a'), (2.5, NULL) AS t(n, s)",
  "SELECT id, word FROM range(1, 3) LATERAL VIEW explode(array('a', 'b')) w AS word ORDER BY id, word",
  "SELECT posexplode(split('x y', ' '))",
  "SELECT id, rank() OVER (PARTITION BY dept ORDER BY salary DESC), sum(salary) OVER (ORDER BY id), lag(name) OVER (ORDER BY id) FROM staff ORDER BY id",
  "SELECT id, avg(salary) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS moving, count(*) OVER (PARTITION BY dept), ntile(3) OVER (ORDER BY id) AS third FROM staff ORDER BY id",
  "SELECT dept, dense_rank() OVER (ORDER BY count(*) DESC) AS place FROM staff GROUP BY dept ORDER BY dept",
  "DESCRIBE depts", "SHOW TABLES")
queries.foreach(run)
