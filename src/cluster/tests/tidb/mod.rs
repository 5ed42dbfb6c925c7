//! Whole runs with a TiDB cluster.

mod crashes;
mod reads;
mod writes;

use super::*;

const PRELUDE: &str = r#"import com.pingcap.tispark.write._
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.functions._
def save(data: DataFrame, table: String, options: (String, String)*) =
  data.write.format("tidb").options(TiDB.options ++ options)
    .option("database", "bank").option("table", table).mode("append").save()
def rows(table: String) = {
  TiDB.execute("admin check table " + table)
  TiDB.query("select * from " + table).mkString
}
def attempt(work: => Any) = try { work; println("done") } catch { case e: Exception => println(e.getMessage) }
TiDB.execute("""use bank;
  create table accounts (id int primary key, name varchar(8) not null unique, balance decimal(8,2));
  insert into accounts values (1, 'ana', 10.5), (2, 'ben', 20)""")
"#;

fn scenario(source: &str) -> Scenario {
    Scenario::new(&format!("{PRELUDE}{source}"))
}

/// Each line that the program prints must contain its counterpart.
#[track_caller]
fn prints(source: &str, expected: &[&str]) -> Run {
    let run = scenario(source).run();
    let output = run.output();
    assert_eq!(output.lines().count(), expected.len(), "{output}");
    output
        .lines()
        .zip(expected)
        .for_each(|(line, part)| assert!(line.contains(part), "{part} in\n{output}"));
    run
}

impl Run {
    fn happenings(&self) -> impl Iterator<Item = &Happening> {
        self.events().filter_map(Event::in_database)
    }
}
