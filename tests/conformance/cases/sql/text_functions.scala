// compare: output
// Functions on strings, arrays, maps and structs: each heading, type and value.
val one = Seq((7, 3000000000L, 2.5, " Hello World ", "a,b,,c", Option.empty[Int])).toDF("i", "l", "x", "s", "csv", "n")
  .selectExpr("*", "CAST(12.345 AS DECIMAL(7,3)) AS m", "DATE '2024-01-31' AS d", "TIMESTAMP '2024-03-09 14:05:09.25' AS t", "array(3, 1, 2, 1) AS a")
def probe(expressions: String*): Unit = expressions.foreach { text =>
  try {
    val result = one.selectExpr(text)
    val field = result.schema.fields(0)
    val shown = result.toDF("x").selectExpr("CAST(x AS STRING)").first().get(0)
    println(s"${field.name} | ${field.dataType.simpleString}${if (field.nullable) "?" else ""} | $shown")
  } catch { case e: org.apache.spark.SparkThrowable => println(s"$text | ${e.getCondition}") }
}
probe("lower(s)", "ucase(s)", "length(s)", "trim(s)", "ltrim(s)", "rtrim(s)", "trim(BOTH 'a' FROM csv)", "initcap('hello wORLD')", "reverse(s)", "concat(s, i)", "s || '!'", "concat(s, n)", "concat_ws('-', csv, n, i)", "concat_ws('-', split(csv, ','))")
probe("substring(s, 2, 3)", "substr(s, -6)", "substring(s FROM 2 FOR 3)", "left(csv, 3)", "right(csv, 2)", "lpad(i, 3, '0')", "rpad(csv, 3, '*')", "lpad(csv, 8)", "repeat('ab', 2)", "replace(csv, ',', ';')", "translate(csv, 'ab', 'x')", "instr(s, 'o')", "locate('o', s)", "locate('o', s, 7)", "position('o' IN s)")
probe("s LIKE '%W_rld%'", "s NOT LIKE 'a%'", "s ILIKE '%hello%'", "s RLIKE 'W.r'", "contains(s, 'lo')", "startswith(csv, 'a')", "endswith(csv, 'x')", "regexp_replace(s, '(l+)', '<$1>')", "regexp_extract(s, '(\\\\w+) (\\\\w+)', 2)", "regexp_extract(s, 'z(.)')", "split(csv, ',')", "split(csv, ',', 2)", "split('ab', '')", "substring_index(csv, ',', 2)", "split_part(csv, ',', 2)")
probe("format_number(l, 2)", "format_string('%05d %s %.1f', i, csv, x)", "ascii(csv)", "char(65)", "levenshtein('kitten', 'sitting')", "'it\\'s'", "\"double\"", "upper(a)", "upper(s, s)", "uper(s)")
probe("a[0]", "a[9]", "size(a)", "element_at(a, -1)", "get(a, 9)", "array_contains(a, 2)", "sort_array(a)", "sort_array(a, false)", "array_sort(a)", "array_distinct(a)", "array_max(a)", "array_join(a, '/')", "array_position(a, 2)", "slice(a, 2, 2)", "sequence(1, 4)", "concat(a, a)", "array_union(a, array(9))", "array_except(a, array(1))", "array_intersect(a, array(1))", "array_remove(a, 1)", "flatten(array(a, a))", "array(i, n)", "reverse(a)")
probe("map('k', i)", "map('k', i)['k']", "map_keys(map('k', i))", "map_values(map('k', i))", "struct(i, csv)", "named_struct('p', i, 'q', n)", "named_struct('p', i).p", "to_json(struct(i, csv, a))", "get_json_object('{\"p\":{\"q\":[1,2]}}', '$.p.q[1]')")
