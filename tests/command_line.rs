//! `rddscope run` as a user calls it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const COUNT: &str =
    "println(sc.parallelize(1 to 8, 4).map(n => (n % 2, n)).reduceByKey(_ + _).count())";

/// Runs `source` in a fresh directory, and gives that, the exit status, stdout and stderr.
fn run(test: &str, source: &str, flags: &str) -> (PathBuf, i32, String, String) {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    let _ = fs::remove_dir_all(&directory);
    fs::create_dir_all(&directory).unwrap();
    fs::write(directory.join("p.scala"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rddscope"));
    let output =
        command.current_dir(&directory).arg("run").args(flags.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (directory, output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn each_ending_has_its_status_and_message() {
    let cases = [
        (COUNT, "p.scala --executors 2 --cores 2 --kill 1@9", 0, "2\n", "executor 1 lost"),
        (COUNT, "p.scala --kill 1@9999", 0, "2\n", "before the fault planned for step 9999"),
        (COUNT, "p.scala --executors 1 --kill 0@6", 1, "", "waiting for an executor"),
        (
            COUNT,
            "p.scala --executors 1 --kill 0@6 --fault replace=0@20",
            0,
            "2\n",
            "executor 0 lost",
        ),
        (COUNT, "p.scala --kill 4@9", 2, "", "there is no executor 4"),
        (COUNT, "p.scala --kill 1", 2, "", "such as 1@12"),
        (COUNT, "p.scala --executors 0", 2, "", "--executors"),
        (COUNT, "missing.scala", 2, "", "cannot read missing.scala"),
        (COUNT, "p.txt", 2, "", "must end in .scala"),
        (
            "println(1)\r\nprintn(2)\r\n",
            "p.scala",
            1,
            "1\n",
            "p.scala:2: error: not found: value printn",
        ),
        ("sc.parallelize(Seq(7), 1).foreach(println)", "p.scala", 0, "", "[executor 0] 7"),
        ("val n = 1 + 1", "p.scala --echo", 0, "", "val n: Int = 2"),
        ("print(1); sys.exit(0); print(2)", "p.scala", 0, "1", ""),
    ];
    for (source, flags, status, stdout, stderr) in cases {
        let (_, actual_status, actual_stdout, actual_stderr) = run("endings", source, flags);
        assert_eq!(
            (actual_status, actual_stdout.as_str()),
            (status, stdout),
            "{flags}: {actual_stderr}"
        );
        assert!(actual_stderr.contains(stderr), "{flags}: {actual_stderr}");
    }
}

#[test]
fn an_application_makes_its_own_context_and_saves_real_files() {
    let source = r#"
package demo
import org.apache.spark.{SparkConf, SparkContext}
object Squares {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("squares").setMaster("local[2]"))
    sc.parallelize(1 to 4).map(n => n * n).saveAsTextFile("out")
    println(sc.textFile("out").collect().mkString(" "))
    sc.stop()
  }
}"#;
    let (directory, status, stdout, stderr) = run("application", source, "p.scala");
    assert_eq!((status, stdout.as_str()), (0, "1 4 9 16\n"), "{stderr}");
    assert_eq!(fs::read_to_string(directory.join("out/part-00001")).unwrap(), "9\n16\n");
}

#[test]
fn the_event_log_shows_a_failure_as_spark_would() {
    let (directory, ..) = run("event_log", COUNT, "p.scala --kill 0@17 --event-log log");
    let log = fs::read_to_string(directory.join("log")).unwrap();
    let expected = [
        "SparkListenerExecutorRemoved",
        "ExecutorLostFailure",
        "\"FetchFailed\"",
        "\"Stage Attempt ID\":1",
    ];
    assert_eq!(expected.map(|text| log.contains(text)), [true; 4]);
    assert!(log.lines().last().unwrap().starts_with("{\"Event\":\"SparkListenerApplicationEnd\""));
}
