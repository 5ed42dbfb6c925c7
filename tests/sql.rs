//! What a recording of Spark cannot check about queries: our plans, our refusals, and that every
//! way to run a join or an aggregate agrees with plain collections.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Standard output and standard error of a Scala program, run in a folder of its own.
fn run(name: &str, source: &str, flags: &[&str]) -> (String, String) {
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("sql-{name}-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("main.scala"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rddscope"));
    let output =
        command.current_dir(&folder).args(["run", "main.scala"]).args(flags).output().unwrap();
    fs::remove_dir_all(folder).unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn joins_and_aggregates_agree_with_collections_however_they_are_planned() {
    let source = r#"
val random = new scala.util.Random(5)
def table(size: Int) = List.tabulate(size)(at => (Option(random.nextInt(5)).filter(_ > 0), at))
var checked = 0
spark.conf.set("spark.sql.shuffle.partitions", 4)
for (adaptive <- List(false, true); threshold <- List(-1, 1000000); size <- List(0, 9)) {
  spark.conf.set("spark.sql.adaptive.enabled", adaptive)
  spark.conf.set("spark.sql.autoBroadcastJoinThreshold", threshold)
  val (as, bs) = (table(8), table(size))
  val (a, b) = (as.toDF("k", "x"), bs.toDF("j", "y"))
  def check(name: String, found: org.apache.spark.sql.DataFrame, wanted: Seq[String]): Unit =
    if (found.collect().map(_.mkString(" ")).sorted.toList == wanted.sorted.toList) checked += 1
    else println(s"$name differs at $threshold $size")
  val pairs = for (l <- as; r <- bs if l._1.nonEmpty && l._1 == r._1 && r._2 > 1 && l._2 != r._2) yield (l._2, r._2)
  val inner = pairs.map(it => s"${it._1} ${it._2}")
  val lefts = as.map(_._2).filterNot(pairs.map(_._1).contains)
  val (left, right) = (lefts.map(it => s"$it null"), bs.map(_._2).filterNot(pairs.map(_._2).contains).map(it => s"null $it"))
  def joined(how: String) = a.join(b, $"k" === $"j" && $"y" > 1 && $"x" =!= $"y", how)
  for ((how, wanted) <- List("inner" -> inner, "left" -> (inner ++ left), "right" -> (inner ++ right), "full" -> (inner ++ left ++ right)))
    check(how, joined(how).select("x", "y"), wanted)
  check("padded", joined("full").filter($"y".isNull).select("x", "y"), left)
  check("anti", joined("anti").select("x"), lefts.map(_.toString))
  check("semi", joined("semi").select("x"), pairs.map(_._1.toString).distinct)
  check("groups", b.groupBy("j").agg(sum("y"), countDistinct($"y" % 2)).drop("j"),
    bs.groupBy(_._1).values.toList.map(group => s"${group.map(_._2).sum} ${group.map(_._2 % 2).distinct.size}"))
}
println(checked)
"#;
    let (output, errors) = run("joins", source, &["--chaos", "3"]);
    assert_eq!(output, "64\n", "{errors}");
}

#[test]
fn the_optimizer_pushes_prunes_folds_and_chooses_a_join() {
    let source = r#"
spark.range(9).selectExpr("id", "id % 3 AS shop", "id * 2 AS unused").write.option("header", true).csv("sales")
val sales = spark.read.option("header", true).option("inferSchema", true).csv("sales")
val query = sales.join(Seq((1, "Elm")).toDF("shop", "town"), "shop").filter($"id" > lit(1) + 2).groupBy("town").count()
query.explain()
println(query.collect().toList)
"#;
    let (output, errors) = run("plans", source, &[]);
    let operators = output
        .lines()
        .filter_map(|line| line.trim_start_matches([' ', ':', '+', '-']).split([' ', '(']).next());
    assert_eq!(
        Vec::from_iter(operators.filter(|it| it.starts_with(char::is_uppercase))).join(" "),
        "AdaptiveSparkPlan HashAggregate Exchange HashAggregate Project BroadcastHashJoin Project \
         Filter FileScan BroadcastExchange LocalTableScan List",
        "{errors}"
    );
    assert!(
        output.contains("GreaterThan(id,3)") && output.contains("struct<id:int,shop:int>"),
        "{output}"
    );
    assert!(output.ends_with("List([Elm,2])\n"), "{output}");
}

#[test]
fn a_cached_dataframe_is_computed_once() {
    let source = r#"
val calls = sc.longAccumulator
val counted = udf((n: Long) => { calls.add(1); n })
val numbers = spark.range(6).select(counted($"id").as("n")).cache()
numbers.createOrReplaceTempView("numbers")
println(numbers.count() + " " + spark.sql("SELECT sum(n) FROM numbers").first() + " " + calls.value)
println(numbers.unpersist().collect().length + " " + calls.value)
"#;
    let (output, errors) = run("cache", source, &[]);
    assert_eq!(output, "6 [15] 6\n6 12\n", "{errors}");
}

/// Spark's shell cannot make objects of a class that was pasted with the query, so this has no recording.
#[test]
fn case_classes_are_matched_by_name_in_pairs_and_buffers() {
    let source = r#"
import org.apache.spark.sql.{Encoder, Encoders}
case class Boat(name: String, port: Long)
case class Port(id: Long, town: String)
case class Tally(var letters: Long, var boats: Long)
object Count extends org.apache.spark.sql.expressions.Aggregator[Boat, Tally, Tally] {
  def zero = Tally(0, 0)
  def reduce(tally: Tally, boat: Boat) = { tally.letters += boat.name.length; tally.boats += 1; tally }
  def merge(a: Tally, b: Tally) = Tally(a.letters + b.letters, a.boats + b.boats)
  def finish(tally: Tally) = tally
  def bufferEncoder: Encoder[Tally] = Encoders.product
  def outputEncoder: Encoder[Tally] = Encoders.product
}
val boats = Seq((1, "Tern"), (1, "Auk"), (9, "Loon")).toDF("port", "name").repartition(3).as[Boat]
val ports = Seq(Port(1, "Vik")).toDS()
println(boats.joinWith(ports, $"port" === $"id", "left").collect().sortBy(_._1.name).toList)
println(boats.select(Count.toColumn).first())
println(boats.groupByKey(_.port).agg(Count.toColumn).collect().sortBy(_._1).toList)
val ofRows = udf((rows: Seq[org.apache.spark.sql.Row]) => rows.head.getAs[String]("the town"))
val ofPort = udf((port: Port) => port.town + port.id)
println(ports.select(ofRows(array(struct($"town".as("the town")))), ofPort(struct($"town", $"id"))).first())
val ofAny = udf((value: Any) => value.toString)
println(ports.select(ofAny($"id"), ofAny(struct($"id", $"town"))).first())
"#;
    let (output, errors) = run("classes", source, &[]);
    let wanted = "\
List((Boat(Auk,1),Port(1,Vik)), (Boat(Loon,9),null), (Boat(Tern,1),Port(1,Vik)))
Tally(11,3)
List((1,Tally(7,2)), (9,Tally(4,1)))
[Vik,Vik1]
[1,[1,Vik]]
";
    assert_eq!(output, wanted, "{errors}");
}

#[test]
fn what_is_unsupported_is_refused_by_name() {
    for (query, name) in [
        ("ALTER TABLE t RENAME TO u", "The statement ALTER TABLE"),
        ("SELECT sentences('a')", "The function `sentences`"),
        ("SELECT max_by(id, id, 2) FROM range(2)", "`max_by` with three arguments"),
        ("SELECT transform(array(1), x -> rand())", "`rand` inside a lambda"),
        ("SELECT CAST('a' AS VARIANT)", "The type VARIANT"),
        ("WITH RECURSIVE t AS (SELECT 1) SELECT 1", "WITH RECURSIVE"),
        (
            "SELECT (SELECT id FROM range(3) WHERE id < o.id LIMIT 1) FROM range(2) o",
            "below a join, a limit or an aggregate",
        ),
        (
            &format!("SELECT 1{}", " + 1".repeat(5000)),
            "An expression or a query with this many terms",
        ),
    ] {
        let (_, errors) = run("refused", &format!("\nspark.sql(\"{query}\").show()"), &[]);
        assert!(
            errors.contains(&format!("{name} is not supported")) && errors.contains(":2"),
            "{errors}"
        );
    }
}

#[test]
fn a_mistake_has_its_condition_and_its_place() {
    let mistakes = [
        ("SELECT peple FROM towns", "[`people`, `name`, `id`]. SQLSTATE: 42703; line 1 pos 7"),
        ("SELECT id FROM towns a, towns b", "[AMBIGUOUS_REFERENCE] Reference `id` is ambiguous"),
        (
            "SELECT people + true FROM towns",
            "(\"INT\" and \"BOOLEAN\"). SQLSTATE: 42K09; line 1 pos 7",
        ),
        ("SELECT name, people FROM towns GROUP BY name", "[MISSING_AGGREGATION]"),
        ("SELECT lenght(name) FROM towns", "Did you mean `length`?"),
        ("SELECT (1 + 2 FROM towns", "near 'FROM'. SQLSTATE: 42601 (line 1, pos 14)"),
        ("SELECT people / 0 FROM towns", "[DIVIDE_BY_ZERO]"),
    ];
    let mut source =
        r#"Seq((1, "Elm", 420)).toDF("id", "name", "people").createOrReplaceTempView("towns")
def attempt(query: String): Unit =
  try spark.sql(query).collect() catch { case e: Exception => println(e.getMessage.split("\n")(0)) }
"#
        .to_owned();
    source.extend(mistakes.iter().map(|(query, _)| format!("attempt(\"{query}\")\n")));
    let (output, errors) = run("mistakes", &source, &[]);
    assert_eq!(output.lines().count(), mistakes.len(), "{output}{errors}");
    for (line, (_, wanted)) in output.lines().zip(mistakes) {
        assert!(line.contains(wanted), "{line}");
    }
}

#[test]
fn batches_call_no_function_and_meet_no_error_ahead_of_their_reader() {
    let source = r#"
val calls = sc.longAccumulator
def counted(rows: => Int) = { calls.reset(); val count = rows; println(s"$count rows, ${calls.value} calls") }
val next = udf((x: Long) => { calls.add(1); x + 1 })
val numbers = spark.range(0, 5000, 1, 1)
counted(numbers.select(next($"id")).take(1500).length)
counted(numbers.select(next($"id") as "n").selectExpr("explode(array(n, n))").take(3000).length)
val mapped = sc.parallelize(1 to 5000, 1).map { x => calls.add(1); x }.toDF("x")
counted(mapped.select($"x" * 2).take(1500).length)

def failure(rows: => Any) = println(scala.util.Try(rows).failed.get.getMessage.contains("DIVIDE_BY_ZERO"))
val quotients = numbers.selectExpr("id", "10 div (id - 1500) AS q")
println(quotients.take(1500).length)
failure(quotients.take(1501))
// The later column fails on the earlier row.
failure(numbers.selectExpr("10 % (id - 1501) + id AS r", "10 div (id - 1500) AS q").groupBy("r", "q").count().collect())
"#;
    let counts = "1500 rows, 1500 calls\n3000 rows, 1500 calls\n1500 rows, 1500 calls\n";
    assert_eq!(run("batches", source, &[]).0, format!("{counts}1500\ntrue\ntrue\n"));
}
