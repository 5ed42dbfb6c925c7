//! What DataFrames do with arguments that are wrong, or that stand for something we lack.

use super::*;

/// Each line is typed at the console after `source`, and its output must contain the text beside it.
/// A hint counts as output, as `Debug` shows it.
pub(super) fn check(language: Language, source: &str, lines: &[(&str, &str)]) {
    let console = lines.iter().map(|(line, _)| (*line).to_owned()).collect();
    let spec = RunSpec { language, source: source.into(), console, ..RunSpec::default() };
    let run = Scenario {
        program: Rc::new(libraries::compile_run(&spec, &crate::rdd::MemoryFiles::default())),
        spec,
    }
    .run();
    let mut parts = run.0.split(|step| matches!(step.event, Event::ConsoleInput { .. }));
    assert_eq!(Run(parts.next().unwrap().to_vec()).output(), "");
    for (line, expected) in lines {
        let run = Run(parts.next().unwrap().to_vec());
        let hints = run.events().filter(|event| matches!(event, Event::Hint { .. }));
        let output = format!("{}{:?}", run.output(), Vec::from_iter(hints));
        assert!(output.contains(expected), "{line}\ngave: {output}\nexpected: {expected}");
    }
}

#[test]
fn an_argument_of_another_type_has_no_default() {
    check(
        Language::Python,
        "df = spark.range(3)",
        &[
            ("df.limit('2')", "TypeError: expected an int, got str"),
            ("df.coalesce(None)", "TypeError: expected an int, got NoneType"),
            ("df.withColumnRenamed('id', 5)", "TypeError: expected a str, got int"),
            ("df.unionByName(df, 'yes')", "TypeError: expected a bool, got str"),
            ("df.sample(fraction=1)", "`fraction` should be float, got int"),
            ("df.dropDuplicates([df.id])", "TypeError: expected a str, got Column"),
        ],
    );
}

#[test]
fn a_word_of_the_learners_is_known_or_fails() {
    check(
        Language::Python,
        "df = spark.range(3)",
        &[
            ("df.join(df, 'id', 'sideways')", "[UNSUPPORTED_JOIN_TYPE]"),
            ("print(df.join(df, 'id', 'Left_Anti').count())", "0"),
            ("df.write.mode('replace')", "[INVALID_SAVE_MODE]"),
            ("df.explain('long')", "Unknown explain mode: long"),
            ("df.explain(mode='cost')", "`cost` (there are simple, extended and formatted) is not"),
            ("df.where('id > 1').explain('formatted')", "Filter (2)\n+- Range (1)\n\n\n(1) Range"),
            ("df.groupBy('id').max().explain('formatted')", "Functions [1]: [max(id#"),
            ("spark.sql('EXPLAIN COST SELECT 1')", "EXPLAIN COST is not supported by rddscope"),
            ("print(spark.sql('explain extended SELECT 1').first()[0])", "== Parsed Logical Plan"),
            ("df.dropna('some')", "'some'"),
            ("df.summary('sum')", "[UNRECOGNIZED_STATISTIC]"),
            ("print(df.summary('count_distinct').first())", "id='3'"),
            ("df.sample(1.5)", "Sampling fraction (1.5) must be on interval [0, 1]"),
        ],
    );
}

#[test]
fn an_order_is_no_column() {
    let refusal = "(use orderBy) is not supported by rddscope";
    check(
        Language::Python,
        "df = spark.range(3)",
        &[
            ("df.select(df.id.desc()).show()", refusal),
            ("df.withColumn('up', df.id.asc()).show()", refusal),
            ("print(df.orderBy(df.id.desc()).first())", "id=2"),
        ],
    );
}

#[test]
fn a_column_that_is_too_large_is_refused_before_it_is_built() {
    check(
        Language::Scala,
        "def grown(times: Int, step: org.apache.spark.sql.Column => org.apache.spark.sql.Column) =
           spark.range(1, 2).select((1 to times).foldLeft($\"id\")((it, _) => step(it))).first()",
        &[
            ("println(grown(8, it => it + it))", "[256]"),
            ("grown(40, it => it + it)", "more than 100000 parts is not supported by rddscope"),
            ("grown(40, it => nullif(it, lit(0)))", "more than 100000 parts"),
            ("grown(150, it => it + 1)", "more than 150 levels deep is not supported by rddscope"),
        ],
    );
}

#[test]
fn an_option_is_honoured_or_harmless_or_refused_or_has_a_hint() {
    check(
        Language::Python,
        "lines = sc.parallelize(['a;1,50'], 1); df = spark.range(1)",
        &[
            ("spark.read.csv(lines, locale='fr-FR')", "The locale fr-FR is not supported"),
            ("print(spark.read.csv(lines, sep=';', locale='en-US').first()[1])", "1,50\n[]"),
            (
                "spark.read.csv(lines, modifiedAfter='x')",
                "The option modifiedAfter is not supported",
            ),
            ("spark.read.option('Heder', 1).csv(lines)", r#"name: "Heder", near: "header""#),
            ("spark.read.option('header', 1).json(lines)", r#"Ignored { name: "header" }"#),
            ("spark.read.csv(lines, mode='failfirst')", r#"near: "FAILFAST""#),
            ("df.write.json('out', compression='bzip2')", "bzip2 (use gzip) is not supported"),
            (
                "spark.conf.set('spark.sql.parquet.binaryAsString', True); df.write.save('out')",
                "`true` of the setting binaryAsString is not supported",
            ),
            ("df.write.format('tidb').mode('append').save(replase=True)", r#"near: "replace""#),
            ("spark.sql('SELECT * FROM orc.`a`')", "The format `orc`"),
        ],
    );
}

#[test]
fn a_scan_shows_what_it_passes_over() {
    check(
        Language::Python,
        "rows = spark.range(0, 12, 1, 1).selectExpr('id', 'id DIV 6 AS half', 'id * 2 AS twice')
rows.write.option('parquet.block.row.count.limit', 2).partitionBy('half').parquet('out')
rows.write.bucketBy(4, 'id').saveAsTable('t')
files, table = spark.read.parquet('out'), spark.table('t')",
        &[
            (
                "files.filter('half = 1 AND 9 < id').select('id').explain()",
                "PushedFilters: [IsNotNull(id), GreaterThan(id,9)], ReadSchema: struct<id:bigint>, \
                 SelectedFiles: 1 out of 2, SelectedRowGroups: 1 out of 3",
            ),
            ("print(files.filter('half = 1').rdd.getNumPartitions())", "1\n"),
            ("print(files.filter('half = 0 OR id = 11').count())", "7\n"),
            ("table.filter('id = 3').distinct().explain()", "SelectedBucketsCount: 1 out of 4"),
            ("table.groupBy('id').count().explain()", "Bucketed: true"),
            ("table.explain()", "Bucketed: false (disabled by query planner)"),
        ],
    );
}

#[test]
fn a_hint_of_a_query_is_honoured_or_refused_or_has_a_hint() {
    check(
        Language::Scala,
        r#"val df = spark.range(3); df.createOrReplaceTempView("small")
           def join(hint: String) =
             sql(s"SELECT /*+ $hint */ * FROM small a JOIN small other ON a.id = other.id").explain()"#,
        &[
            (r#"join("MERGE(other)")"#, "SortMergeJoin"),
            (r#"join("SHUFFLE_HASH(a)")"#, "ShuffledHashJoin"),
            (r#"join("SHUFFLE_REPLICATE_NL(a)")"#, "CartesianProduct"),
            (r#"join("BROADCAST(a)")"#, "BuildLeft"),
            (r#"join("BROADCAST(othr)")"#, r#"name: "othr", near: "other""#),
            (r#"join("REBALANCE")"#, "REBALANCE_PARTITIONS_BY_NONE"),
            (r#"df.hint("brodcast")"#, r#"near: "BROADCAST""#),
            (r#"df.hint("coalesce", "id")"#, "COALESCE Hint expects a partition number"),
        ],
    );
}

#[test]
fn a_cache_is_quicker_to_read_than_to_fill() {
    check(
        Language::Scala,
        r#"val wide = spark.range(4).selectExpr("repeat(string(id), 1000000)").cache()
           def timed() = { val start = System.nanoTime; wide.count(); System.nanoTime - start }"#,
        &[("println(timed() > timed())", "true")],
    );
}

/// Each text is what Spark 4.3.0 gave.
#[test]
fn small_things_are_spelled_and_rejected_as_in_spark() {
    check(
        Language::Python,
        r#"from pyspark.sql import functions as F
o = spark.sql("SELECT * FROM VALUES (1, 'a', named_struct('c', 'x')), (2, NULL, NULL) t(id, k, s)")
o.createTempView("o")
spark.sql("CREATE TABLE t (n int, v varchar(2)) USING parquet")
tiny = spark.sql("SELECT cast(0 AS decimal(20, 10)) a, 0.00000012 b, 0.000001 c")
grouped = "SELECT k FROM o GROUP BY k HAVING max(id) > 1 ORDER BY ""#,
        &[
            ("print(tiny.toJSON().first())", r#"{"a":0E-10,"b":1.2E-7,"c":0.000001}"#),
            ("print(tiny.selectExpr('to_csv(struct(*))').first()[0])", "0E-10,1.2E-7,0.000001"),
            (
                "print(o.selectExpr('0.00000001', '(id, 2)').columns)",
                "['1E-8', 'named_struct(id, id, col2, 2)']",
            ),
            (r#"print(o.selectExpr("k LIKE 'a' ESCAPE '#'").columns)"#, "k LIKE a ESCAPE '#'"),
            ("print(o.selectExpr('size(NULL)').first())", "Row(size(NULL)=None)"),
            ("print(o.fillna('z', ['s.c']).collect()[1])", "Row(id=2, k=None, s=None)"),
            ("o.dropDuplicates(['s.c'])", "[UNRESOLVED_COLUMN_AMONG_FIELD_NAMES]"),
            ("o.groupBy().pivot('k', ['a']).agg(F.count('*'))", "[INVALID_USAGE_OF_STAR_OR_REGEX]"),
            ("print(o.groupBy().pivot('k', ['a']).agg(F.expr('count(*)')).first())", "Row(a=1)"),
            ("spark.sql(grouped + 'count(*)')", "[UNSUPPORTED_EXPR_FOR_OPERATOR]"),
            ("spark.sql(grouped + 'max(id)')", "[UNRESOLVED_COLUMN.WITH_SUGGESTION]"),
            (
                "spark.sql('INSERT INTO t VALUES (3000000000, 1)')",
                "[CAST_OVERFLOW_IN_TABLE_INSERT]",
            ),
            ("spark.sql('INSERT INTO t VALUES (1, 123)')", "SQLSTATE: 54006"),
        ],
    );
}

#[test]
fn tail_reads_from_the_last_partition_and_no_further_than_it_must() {
    let lines = [("print(r.tail(2), seen.value)", "[Row(id=38), Row(id=39)] 10\n")];
    let source = "seen = sc.accumulator(0)
r = sc.parallelize(range(40), 4).map(lambda n: (seen.add(1) or n,)).toDF('id int')";
    check(Language::Python, source, &lines);
    let lines = [
        ("println(spark.range(0, 9, 1, 9).where(\"id < 5\").tail(3).toList)", "List(2, 3, 4)"),
        ("println(Seq(1, 2, 3).toDS().tail(2).toList)", "List(2, 3)"),
    ];
    check(Language::Scala, "", &lines);
}

#[test]
fn of_two_small_sides_that_run_at_once_the_smaller_is_broadcast() {
    check(
        Language::Scala,
        r#"def side(rows: Int, tasks: Int) = sc.parallelize(0 until rows, tasks).toDF("k")
           def joined(tasks: Int) = {
             val both = side(300, tasks).join(side(100, 2), "k"); both.collect(); both.explain()
           }"#,
        &[("joined(2)", "BuildRight"), ("joined(4)", "BuildLeft")],
    );
}
