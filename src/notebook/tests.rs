use serde_json::json;

use super::jupyter::{Refusal, read, write};
use super::*;

const EXPORTED: &str = "// Databricks notebook source
// MAGIC %md # Title
// MAGIC
// MAGIC <b>text</b>

// COMMAND ----------

// DBTITLE 1,Rows
// MAGIC %sql
// MAGIC SELECT 1

// COMMAND ----------

// MAGIC NUMBER
val n = 42

// COMMAND ----------

";

const RULES_IN_A_STRING: &str =
    "'''\n# COMMAND ----------\n// COMMAND ---------- \n# MAGIC # COMMAND ----------\n'''";

fn cells(text: &str) -> Vec<(u32, String)> {
    let notebook = Notebook::parse(text).unwrap();
    notebook.cells.iter().map(|cell| (cell.first_line, cell.lines.join("\n"))).collect()
}

#[test]
fn cells_keep_their_lines_however_the_file_was_saved() {
    let expected = [
        (2, "%md # Title\n\n<b>text</b>"),
        (9, "%sql\nSELECT 1"),
        (14, "// MAGIC NUMBER\nval n = 42"),
        (19, ""),
    ];
    let expected = expected.map(|(line, text)| (line, text.to_owned()));
    assert_eq!(cells(EXPORTED), expected);
    assert_eq!(cells(&format!("\u{feff}{}", EXPORTED.replace('\n', "\r\n"))), expected);

    let notebook = Notebook::parse(EXPORTED).unwrap();
    assert_eq!(notebook.cells[0].markdown().unwrap(), "# Title\n\n<b>text</b>");
    assert_eq!([1, 10, 15].map(|line| notebook.locate(line)), [(1, 1), (2, 2), (3, 2)]);
    assert_eq!(cells("# MAGIC %sql SELECT 1"), [(1, "%sql SELECT 1".to_owned())]);
    assert_eq!(cells("# Databricks notebook source exported at noon\n1"), [(2, "1".to_owned())]);
    assert!(Notebook::parse("val n = 1\n// COMMAND ----------\nn").is_none());
}

#[test]
fn a_jupyter_file_opens_and_is_saved_with_the_same_cells() {
    let file = json!({"cells": [
        {"cell_type": "markdown", "source": ["# Title\r\n", "\n", "# COMMAND ----------"]},
        {"cell_type": "code", "source": "%%time\nn = 1\n# COMMAND ----------\n", "outputs": [{}]},
        {"cell_type": "code", "source": []},
        {"cell_type": "code", "source": RULES_IN_A_STRING},
    ]});
    let (language, text) = read(&file.to_string()).unwrap();
    let notebook = Notebook::parse(&text).unwrap();
    assert_eq!((language, notebook.cells.len()), (Language::Python, 4));
    assert_eq!(notebook.cells[0].markdown().unwrap(), "# Title\n\n# COMMAND ----------");
    assert_eq!(notebook.cells[1].lines, ["%%time", "n = 1", "# COMMAND ----------"]);
    assert_eq!(notebook.cells[3].lines.join("\n"), RULES_IN_A_STRING);
    assert_eq!(read(&write(&notebook, language)), Ok((language, text.clone())));
}

#[test]
fn an_older_format_and_a_scala_kernel_open() {
    let file = json!({
        "metadata": {"kernelspec": {"language": "scala211"}},
        "worksheets": [{"cells": [{"cell_type": "code", "input": ["1 + 1"]}]}],
    });
    let expected = (Language::Scala, "// Jupyter notebook source\n1 + 1\n".to_owned());
    assert_eq!(read(&file.to_string()), Ok(expected));
}

#[test]
fn a_broken_file_says_why() {
    let cases = [
        (r#"{"cells": [{"cell_type": "code", "sou"#, "EOF while parsing a string at line 1"),
        ("<!DOCTYPE html>", "expected value at line 1"),
        (r#"{"cells": [{"source": ""}]}"#, "missing field `cell_type`"),
        (r#"{"cells": [{"cell_type": "code", "source": 1}]}"#, "neither a text nor"),
        ("{}", "NoCells"),
    ];
    for (json, cause) in cases {
        assert!(format!("{:?}", read(json).unwrap_err()).contains(cause), "{json}");
    }
    let r = r#"{"cells": [{"cell_type": "code", "source": ""}], "metadata": {"language_info": {"name": "R"}}}"#;
    assert_eq!(read(r), Err(Refusal::Language("R".into())));
}
