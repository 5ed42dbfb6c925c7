use super::*;
use crate::cluster::run_for_tests;
use crate::trace::{Event, RunSpec};

/// Compares what the cells print and echo, with each hint and error after its cell's number.
#[track_caller]
fn check(language: Language, cells: &[&str], expected: &str) {
    let comment = language.comment();
    let body = cells.join(&format!("\n\n{comment}COMMAND ----------\n\n"));
    let source = format!("{comment}Databricks notebook source\n{body}");
    let notebook = Notebook::parse(&source).unwrap();
    let spec = RunSpec { language, source: source.clone(), ..RunSpec::default() };
    let told = run_for_tests(spec).into_iter().filter_map(|step| match step.event {
        Event::Printed { text, .. } => Some(text),
        Event::Evaluated { text, .. } => Some(format!("out {text}\n")),
        Event::Hint { hint, line } => Some(format!("{:?} {hint:?}\n", notebook.locate(line))),
        Event::ApplicationEnded { error: Some(error) } => {
            let last_line = error.message.lines().last().unwrap();
            Some(format!("{:?} {last_line}\n", notebook.locate(error.position.unwrap().line)))
        }
        _ => None,
    });
    assert_eq!(told.collect::<String>().trim_end(), expected);
}

#[test]
fn a_python_cell_shows_its_last_value_and_an_error_stops_the_rest() {
    let cells = [
        "# MAGIC %md\n# MAGIC print('no')",
        "n = sc.parallelize([1, 2]).sum()\nn\nfor i in [1]:\n    i",
        "n + 1  # comment",
        "n + 2;",
        "  'indented'",
        "\nprint('no')\nn +",
        "print('no')",
    ];
    let expected = "out 4\nout 'indented'\n(6, 2) SyntaxError: Expected an expression";
    check(Language::Python, &cells, expected);
}

#[test]
fn sql_and_display_show_rows() {
    let table = "+---+\n|id |\n+---+\n|0  |\n+---+\n\n";
    let sql = "%sql\nCREATE TEMP VIEW v AS SELECT * FROM range(1); -- ;\nSELECT * FROM v WHERE ';' != '\"';";
    let cells = [sql, "display(_sqldf)", "spark.table('v').display()", "display([1])"];
    check(Language::Python, &cells, &format!("{}[1]", table.repeat(3)));
    let cells = [sql, "display(spark.table(\"v\"))", "spark.table(\"v\").display()", "val n = 1"];
    check(Language::Scala, &cells, &format!("{}out val n: Int = 1", table.repeat(3)));
}

#[test]
fn time_is_the_modelled_time_and_says_so() {
    let expected = "Wall time: 1.50 s (modelled)";
    check(Language::Python, &["%%time\nimport time\ntime.sleep(1.5)"], expected);
    check(Language::Scala, &["%%time\nThread.sleep(1500)"], expected);
}

#[test]
fn pip_is_passed_over_and_other_commands_are_refused_by_name() {
    let refused = [
        ("print(end='')\n%matplotlib inline", "(2, 2) The magic command %matplotlib"),
        ("# MAGIC %sh\n# MAGIC ls $(pwd", "(2, 1) The magic command %sh"),
        ("# MAGIC %scala\n# MAGIC val n = 1", "(2, 1) The magic command %scala"),
        ("if True:\n    files = !ls -l", "(2, 2) The shell command !ls"),
        ("pip install a\nsc.textFile?", "(2, 2) The magic command sc.textFile?"),
        ("# MAGIC %%sql -o rows\n# MAGIC SELECT 1", "(2, 1) An option of %%sql"),
        ("!pip install a && wget b", "(2, 1) The shell command !wget"),
        ("dbutils.fs.ls('/')", "(2, 1) dbutils.fs"),
        ("get_ipython().system('ls')", "(2, 1) get_ipython().system"),
        ("ls -l data", "(2, 1) The magic command %ls"),
        ("if True:\n    %run a.ipynb", "(2, 2) The magic command %run inside a statement"),
        ("%run a.ipynb 1", "(2, 1) The magic command %run with anything but one path"),
    ];
    for (cell, place) in refused {
        let cells = ["!pip install pyspark \\\n  findspark\n%pip install a", cell];
        let expected = format!("(1, 1) PipPassedOver\n{place} is not supported by rddscope");
        check(Language::Python, &cells, &expected);
    }
    let expected =
        "(1, 1) PipPassedOver\n(2, 1) The magic command %fs is not supported by rddscope";
    check(Language::Scala, &["// MAGIC %pip install a", "// MAGIC %fs ls"], expected);
    let expected = "(1, 1) PipPassedOver\n1\n(2, 1) import $file is not supported by rddscope";
    let ivy = "import $ivy.{\n  `a::b:1`,\n  `c::d:2`\n}\nprintln(NotebookSparkSession.active.range(1).count())";
    check(Language::Scala, &[ivy, "import $file.helpers"], expected);
}

#[test]
fn a_notebook_has_the_names_that_its_server_gives_it() {
    let view = "spark.range(2).createTempView(\"v\")";
    let cells = [view, "table('v').count()", "None", "_ + 1", "ls = [_]", "ls", "_ = 7\n8", "_"];
    check(Language::Python, &cells, "out 2\nout 3\nout [3]\nout 8\nout 7");
    check(Language::Scala, &[view, "println(table(\"v\").count())"], "2");
}

#[test]
fn a_percent_sign_inside_a_statement_is_python() {
    let cell = "print('%d'\n  % 1, '''\n!a''', 5 \\\n% 3, 1\n!= 2)";
    check(Language::Python, &[cell], "1 \n!a 2 True");
}
