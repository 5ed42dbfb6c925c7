//! Notebooks on the command line: where an error is said to be, and what a broken file gives.

use std::fs;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

/// The status, standard output and standard error.
fn run(name: &str, content: &str) -> (i32, String, String) {
    run_first(&[(name, content)])
}

fn run_first(files: &[(&str, &str)]) -> (i32, String, String) {
    let (folder, name) = (TempDir::new().unwrap(), files[0].0);
    for (path, content) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_rddscope"));
    let output = command.current_dir(&folder).args(["run", name]).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_jupyter_file_runs_up_to_the_cell_that_fails() {
    let code = |source: &str| json!({"cell_type": "code", "source": source});
    let text = json!({"cell_type": "markdown", "source": "print('no')"});
    let cells =
        [text, code("%pip install pyspark\nprint(sc.range(3).sum())"), code("n = 0\n1 // n")];
    let (status, stdout, stderr) = run("a.ipynb", &json!({"cells": cells}).to_string());
    assert_eq!((status, stdout.as_str()), (1, "3\n"));
    assert!(stderr.starts_with("a.ipynb: cell 2, line 1: note: "), "{stderr}");
    assert!(stderr.contains("\na.ipynb: cell 3, line 2: error: "), "{stderr}");
    assert!(stderr.contains("Cell 3, line 2, in <module>"), "{stderr}");
}

#[test]
fn an_error_in_an_export_from_databricks_names_its_line_and_its_cell() {
    let source =
        "// Databricks notebook source\nprintln(1)\n\n// COMMAND ----------\n\n// MAGIC %fs ls";
    let (status, stdout, stderr) = run("a.scala", source);
    assert_eq!((status, stdout.as_str()), (1, "1\n"));
    let expected = "a.scala:6: cell 2: error: The magic command %fs is not supported by rddscope";
    assert!(stderr.starts_with(expected), "{stderr}");
}

#[test]
fn a_broken_notebook_is_named_with_the_cause() {
    let (status, _, stderr) = run("a.ipynb", r#"{"cells": [{"cell_type": "co"#);
    assert_eq!(status, 1);
    assert!(stderr.starts_with("a.ipynb: error: ") && stderr.contains("EOF"), "{stderr}");
}

#[test]
fn run_brings_in_the_cells_of_another_notebook() {
    let jupyter = |cells: &[&str]| {
        let cells = cells.iter().map(|source| json!({"cell_type": "code", "source": source}));
        json!({"cells": Vec::from_iter(cells)}).to_string()
    };
    let (status, stdout, stderr) = run_first(&[
        ("week/a.ipynb", &jupyter(&["n = 4\n%run '../set up.ipynb'\nprint(share(2))", "share(0)"])),
        ("set up.ipynb", &jupyter(&["'unseen'", "def share(parts):\n    return n // parts"])),
    ]);
    assert_eq!((status, stdout.as_str()), (1, "2\n"));
    assert!(stderr.starts_with("set up.ipynb: cell 2, line 2: error: "), "{stderr}");
    assert!(stderr.contains("File \"set up.ipynb\", cell 2, line 2, in share"), "{stderr}");

    let databricks = |code: &str| format!("// Databricks notebook source\n{code}");
    let (status, stdout, stderr) = run_first(&[
        (
            "a.scala",
            &databricks("// MAGIC %run\n// MAGIC ./lib/b\n// COMMAND ----------\nprintln(n)"),
        ),
        ("lib/b.scala", &databricks("// MAGIC %run ./c\n// COMMAND ----------\nval n = twice(2)")),
        ("lib/c.scala", &databricks("def twice(n: Int) = 2 * n")),
    ]);
    assert_eq!((status, stdout.as_str()), (0, "4\n"), "{stderr}");
}

#[test]
fn a_run_that_cannot_be_done_names_the_file_and_the_cause() {
    let runs = |path: &str| format!("# Databricks notebook source\nprint(1)\n%run {path}");
    for (other, cause) in [
        (runs("./a"), "b.py:3: cell 1: error: The magic command %run of a.py, which thereby runs"),
        (runs("./c"), "%run of ./c, which is not among the run's files"),
        ("n = 1".into(), "%run of b.py, which is no notebook"),
    ] {
        let (status, stdout, stderr) = run_first(&[("a.py", &runs("./b")), ("b.py", &other)]);
        assert!(status == 1 && stdout.starts_with("1\n") && stderr.contains(cause), "{stderr}");
    }
}
