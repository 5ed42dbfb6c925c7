//! The command line never harms the user's files, and never reports success for lost output.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use tempfile::TempDir;

/// A fresh working directory.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (path, text) in files {
            let path = folder.0.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    /// Runs a line of the shell, in which `$R` is rddscope. Gives the status, stdout and stderr.
    fn call(&self, line: &str) -> (i32, String, String) {
        let mut shell = Command::new("sh");
        shell.current_dir(&self.0).env("R", env!("CARGO_BIN_EXE_rddscope")).args(["-c", line]);
        let output = shell.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// The names in a directory, hidden ones too.
    fn list(&self, path: &str) -> String {
        let entries = fs::read_dir(self.0.path().join(path)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    }
}

const OLD_OUTPUT: [(&str, &str); 3] =
    [("out/part-00000.csv", "1\n"), ("out/part-00001.csv", "2\n"), ("out/_SUCCESS", "")];

fn with_old_output(program: &str) -> Folder {
    Folder::with(&[&OLD_OUTPUT[..], &[("p.py", program)]].concat())
}

fn assert_old_output_is_whole(folder: &Folder) {
    assert_eq!(folder.list("out"), "_SUCCESS part-00000.csv part-00001.csv");
    assert!(OLD_OUTPUT.iter().all(|(path, text)| folder.read(path) == *text));
    assert_eq!(folder.list("."), "out p.py");
}

#[test]
fn a_trace_or_a_log_overwrites_neither_the_program_nor_its_input_nor_the_other() {
    let program = "sc.textFile('i' + 'n.txt').count()\n1 / 0\nsc.textFile('later.txt')";
    let files = [
        ("p.py", program),
        ("in.txt", "a"),
        ("later.txt", "b"),
        ("d/lines", "c"),
        ("helper.py", ""),
    ];
    let folder = Folder::with(&files);
    let at = |path| folder.0.path().join(path);
    symlink("p.py", at("soft")).unwrap();
    symlink("d", at("e")).unwrap();
    fs::hard_link(at("in.txt"), at("hard")).unwrap();
    for (flags, harmed) in [
        ("--trace d/../p.py", "the program:"),
        ("--event-log soft", "the program:"),
        ("--trace helper.py", "a source file"),
        ("--trace hard", "the program's input"),
        ("--trace later.txt", "the program's input"),
        ("--trace d/lines < e/lines", "the program's input"),
        ("--trace d/new --event-log ./e/new", "the file of --trace"),
    ] {
        let (status, _, stderr) = folder.call(&format!("\"$R\" run p.py {flags}"));
        assert!(
            status == 2 && stderr.contains(&format!("would overwrite {harmed}")),
            "{flags}: {stderr}"
        );
        assert!(files.iter().all(|(path, text)| folder.read(path) == *text), "{flags}");
    }
    assert_eq!(folder.list("d"), "lines");
    for _again in 0..2 {
        assert_eq!(folder.call("\"$R\" run p.py --trace t --event-log /dev/null").0, 1);
        assert!(folder.read("t").contains("ZeroDivisionError"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_whose_output_is_lost_fails() {
    let folder = Folder::with(&[("p.py", "print('no newline', end='')")]);
    for command in ["run p.py --trace t", "inspect t", "export p.py"] {
        let (status, _, stderr) = folder.call(&format!("\"$R\" {command} > /dev/full"));
        assert!(
            status == 1 && stderr.contains("cannot write to standard output"),
            "{command}: {stderr}"
        );
    }
}

#[test]
fn an_overwrite_replaces_the_parts_and_an_append_adds_to_them() {
    let folder = with_old_output(
        "spark.range(7, 8, 1, 1).write.csv('out', mode='overwrite')
spark.range(8, 9, 1, 1).write.csv('./out/', mode='append')",
    );
    assert_eq!(folder.call("\"$R\" run p.py"), (0, String::new(), String::new()));
    assert_eq!(folder.call("sort out/part-00000-*-c000.csv").1, "7\n8\n");
    assert_eq!((folder.list("."), folder.list("out").split(' ').count()), ("out p.py".into(), 3));
}

#[test]
fn overwriting_the_input_fails_as_on_spark_but_spares_the_files() {
    let folder = with_old_output(
        "try:
    spark.read.csv('out').write.csv('./out/', mode='overwrite')
except Exception as error:
    print('FILE_NOT_EXIST' in str(error), sc.textFile('out').count())
open('note', 'w').close()
import os
os.remove('note')",
    );
    let (status, stdout, stderr) = folder.call("\"$R\" run p.py");
    assert_eq!((status, stdout.as_str()), (0, "True 0\n"), "{stderr}");
    assert!(
        stderr.contains("p.py:2: note: Spark would have deleted the files in ./out/"),
        "{stderr}"
    );
    assert_old_output_is_whole(&folder);
}

#[test]
fn a_cached_frame_can_overwrite_its_input() {
    let folder = with_old_output(
        "rows = spark.read.csv('out').cache()
rows.count()
rows.coalesce(1).write.csv('out', mode='overwrite')",
    );
    assert_eq!(folder.call("\"$R\" run p.py").0, 0);
    assert_eq!(folder.list("out").split(' ').count(), 2);
    assert_eq!(folder.call("cat out/part-00000-*-c000.csv").1, "1\n2\n");
}

#[test]
fn an_append_in_a_second_run_replaces_no_file() {
    let rows = "spark.range(0, 2, 1, 1).selectExpr('id', '1 AS a')";
    let program = format!("{rows}.write.partitionBy('a').mode('append').csv('out')");
    let folder = Folder::with(&[("p.py", &program)]);
    let (_, stdout, stderr) = folder.call("for n in 1 2 3; do \"$R\" run p.py; done; sort out/*/*");
    assert_eq!(stdout, "0\n0\n0\n1\n1\n1\n", "{stderr}");
}

#[test]
fn dropping_a_table_spares_a_file_that_no_job_wrote() {
    let program = "spark.range(1).write.saveAsTable('t')
spark.sql('DROP TABLE t')
spark.sql('CREATE DATABASE d')
spark.sql('DROP DATABASE d')";
    let folder = Folder::with(&[("p.py", program), ("spark-warehouse/d.db/notes", "mine")]);
    assert_eq!(folder.call("\"$R\" run p.py && find spark-warehouse -type f").1.lines().count(), 1);
    assert_eq!(folder.read("spark-warehouse/d.db/notes"), "mine");
}

#[test]
fn a_disk_error_leaves_the_old_output_whole() {
    for mode in ["overwrite", "append"] {
        let rows = "spark.range(0, 1, 1, 1).union(spark.range(0, 1000, 1, 1))";
        let folder = with_old_output(&format!("{rows}.write.csv('out', mode='{mode}')"));
        // No file may grow past one block, so the second part fails.
        let (status, _, stderr) = folder.call("trap '' XFSZ; ulimit -f 1; \"$R\" run p.py");
        assert!(status == 1 && stderr.contains("java.io.IOException"), "{stderr}");
        assert_old_output_is_whole(&folder);
    }
}

#[test]
fn a_folder_with_any_other_file_is_not_overwritten() {
    for path in [
        "out",
        "out/notes.txt",
        "out/.git/HEAD",
        "out/_notes",
        "out/part-1.md",
        "out/part-00000/a",
        "out/a=1/notes",
    ] {
        let program = "spark.range(1).write.csv('out', mode='overwrite')";
        let folder = Folder::with(&[("p.py", program), (path, "mine")]);
        let (status, _, stderr) = folder.call("\"$R\" run p.py");
        assert!(status == 1 && stderr.contains("not supported by rddscope"), "{path}: {stderr}");
        assert_eq!(folder.read(path), "mine");
    }
}

#[test]
fn an_export_copies_what_the_program_reads_and_writes_nothing_else() {
    let program = "name, folder = 'sales', 'lo' + 'gs'
print(sc.textFile(f'{name}.csv').count(), sc.textFile(folder).count(), open('README.md').read())
sc.range(1).saveAsTextFile('out')
sc.textFile('out').count()";
    let files = [("sales.csv", "1"), ("salary.csv", "2"), ("logs/a", "3"), ("README.md", "mine")];
    let folder = Folder::with(&[&files[..], &[("p.py", program)]].concat());
    let (status, _, stderr) = folder.call("\"$R\" export p.py");
    assert!(status == 0 && !stderr.contains("also needs"), "{stderr}");
    assert_eq!(folder.list("."), "README.md logs p-spark p.py salary.csv sales.csv");
    assert_eq!(
        folder.list("p-spark"),
        "README-spark.md README.md logs p.py rddscope run.sh sales.csv"
    );
    assert_eq!(folder.read("p-spark/README.md") + &folder.read("p-spark/logs/a"), "mine3");
}

#[test]
fn output_that_a_script_deletes_goes_only_with_a_success() {
    let start = "import os, shutil\nold = sc.textFile('out')\nshutil.rmtree('out')\n\
        assert os.listdir('.') == ['p.py']\n";
    for failing in ["sc.parallelize([0]).map(lambda n: 1 / n)", "old"] {
        let folder = with_old_output(&format!("{start}{failing}.saveAsTextFile('out')"));
        let (status, _, stderr) = folder.call("\"$R\" run p.py");
        assert!(status == 1 && stderr.contains("note: The program deleted files in"), "{stderr}");
        assert_old_output_is_whole(&folder);
    }
    let folder =
        with_old_output(&format!("{start}sc.range(1, 2, 1, 1).saveAsTextFile('out')\n1 / 0"));
    assert_eq!(folder.call("\"$R\" run p.py").0, 1);
    assert_eq!(folder.list("out"), "_SUCCESS part-00000");
    let folder = with_old_output(start);
    assert_eq!(folder.call("\"$R\" run p.py"), (0, String::new(), String::new()));
    assert_eq!(folder.list("."), "p.py");
}

#[test]
fn a_job_never_reads_what_a_file_held_before_the_script_changed_it() {
    for (change, outcome) in [
        ("open('a', 'a').write('2'); lines.collect()", "and a job is not supported by rddscope"),
        ("open('a', 'w').write('2'); rows.collect()", "and a job is not supported by rddscope"),
        ("os.remove('a'); rows.collect()", "FILE_NOT_EXIST"),
        (
            "sc.textFile('b'); open('b', 'w')",
            "Making b after the RDD that reads it is not supported",
        ),
        (
            "late = sc.textFile('[ab]').coalesce(1); sc.range(1).saveAsTextFile('b'); late.count()",
            "coalesce of the RDD that reads it is not supported",
        ),
        ("open('c', 'w').write('2'); raise Exception(lines.collect())", "Exception: ['1']"),
    ] {
        let start = "import os\nopen('a', 'w').write('1')\nlines, rows = sc.textFile('a'), spark.read.text('a')";
        let folder = Folder::with(&[("p.py", &format!("{start}\n{change}"))]);
        let (status, _, stderr) = folder.call("\"$R\" run p.py");
        assert!(status == 1 && stderr.contains(outcome), "{change}: {stderr}");
    }
}

#[test]
fn of_several_objects_with_main_the_files_own_runs() {
    let object =
        |name| format!("object {name} {{ def main(args: Array[String]) = print(\"{name}\") }}\n");
    let folder = Folder::with(&[("P.scala", &(object("First") + &object("P")))]);
    assert_eq!(folder.call("\"$R\" run P.scala").1, "P");
}

#[test]
fn a_file_that_only_defines_things_says_that_nothing_ran() {
    let folder =
        Folder::with(&[("P.scala", "package a\nclass P { def main(args: Array[String]) = 1 }")]);
    let (status, _, stderr) = folder.call("\"$R\" run P.scala");
    assert!(status == 0 && stderr.starts_with("P.scala:1: hint: Nothing ran"), "{stderr}");
}

#[test]
fn the_hint_for_a_missing_path_names_a_file_of_that_name() {
    for read in [r"sc.textFile(r'C:\Users\me\Boats.csv').count()", "open('/home/me/boats.csv')"] {
        let folder = Folder::with(&[("p.py", read), ("week/data/boats.csv", "")]);
        let (_, _, stderr) = folder.call("\"$R\" run p.py");
        assert!(stderr.contains("hint: That name is here as `week/data/boats.csv`"), "{stderr}");
    }
}

#[test]
fn an_export_that_is_not_run_to_its_end_has_the_modules_that_its_imports_name() {
    let folder = Folder::with(&[
        ("p.py", "1 / 0\nfrom port import rules"),
        ("port/rules.py", "import os, tides"),
        ("tides.py", ""),
        ("other.py", ""),
    ]);
    let (_, _, stderr) = folder.call("\"$R\" export p.py --out e");
    assert!(stderr.contains("Any data or module whose path"), "{stderr}");
    assert_eq!(folder.list("e"), "README.md p.py port rddscope run.sh tides.py");
    assert_eq!(folder.list("e/port"), "rules.py");
}

#[test]
fn an_exported_notebook_holds_the_cells_that_it_runs() {
    let [main, other] =
        ["%run ./setup", "n = 7"].map(|it| format!("# Databricks notebook source\n{it}"));
    let folder = Folder::with(&[("p.py", &main), ("setup.py", &other)]);
    assert_eq!(folder.call("\"$R\" export p.py --out e").0, 0);
    assert!(folder.read("e/p.py").contains("\nn = 7\n") && !folder.list("e").contains("setup"));
}
