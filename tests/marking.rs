//! A teacher's commands: `check`, `student-copy`, `grade`, and `run --explore`.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const LESSON: &str = "rddscope lesson 3
id: sums
title: Sums

=== file numbers.txt
1
2
3
4

=== teacher file numbers.txt
7

=== goal
check: shuffles <= 1
One shuffle at most.

=== goal
check: printed total = 10
It prints the total.

=== teacher goal
check: printed total = 7
It reads the file.

=== python
print('total', sc.textFile('numbers.txt').map(int).distinct().repartition(1).sum())

=== python solution
print('total', sc.textFile('numbers.txt').map(int).sum())
";

const RIGHT: &str = "print('total', sc.textFile('numbers.txt').map(int).sum())";

/// A fresh working directory with the lesson in it.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    for (path, text) in [("lesson.txt", LESSON)].iter().chain(files) {
        fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

/// Gives the exit status, stdout and stderr.
fn call(folder: &TempDir, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rddscope"));
    let output = command.current_dir(folder).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

/// Marks the folder `in`. Each file comes with the goals that it passes, and a part of its row.
fn check_marks(flags: &str, cases: &[(&str, &str, u32, &str)]) -> TempDir {
    let mut files: Vec<_> = cases.iter().map(|case| (case.0, case.1)).collect();
    files.push(("answer.txt", "10"));
    let folder = folder(&files);
    let (status, _, stderr) =
        call(&folder, &format!("grade lesson.txt in --csv marks.csv {flags}"));
    assert_eq!(status, 0, "{stderr}");
    assert!(stderr.contains(&format!("[{0}/{0}]", cases.len())), "{stderr}");
    let marks = read(&folder, "marks.csv");
    assert_eq!(marks.lines().count(), cases.len() + 1);
    for (path, _, passed, part) in cases {
        let row = marks.lines().find(|row| row.starts_with(&format!("{path},{passed},3,")));
        assert!(row.is_some_and(|row| row.contains(part)), "{path}: {marks}");
    }
    folder
}

#[test]
fn scripts_notebooks_and_submissions_are_marked_by_running_them() {
    let scala = "println(\"total \" + sc.textFile(\"numbers.txt\").map(_.toInt).sum())";
    let notebook = format!(r#"{{"cells": [{{"cell_type": "code", "source": "{RIGHT}"}}]}}"#);
    let boast = r#"{"format": "rddscope submission", "version": 1, "language": "python",
        "student": "=1+1", "passed": 3, "code": "print('total', 10)"}"#;
    check_marks(
        "--site https://example.edu/ --time-limit 600",
        &[
            ("in/a.py", RIGHT, 3, "passed"),
            ("in/b.scala", scala, 3, "passed"),
            ("in/c.ipynb", &notebook, 3, "passed"),
            ("in/d.json", boast, 2, "'=1+1"),
            ("in/e.py", "print('total', 9)", 1, "= 9; wanted = 10.,https://example.edu/#share="),
            ("in/f.json", "{\"format\": ", 0, "damaged"),
            ("in/g.py", "print('total', 10)\n1 / 0", 0, "line 2"),
        ],
    );
}

#[test]
fn a_submission_neither_reads_nor_writes_the_disk() {
    let writer =
        format!("open('answer.txt', 'w').write('0')\nsc.range(2).saveAsTextFile('out')\n{RIGHT}");
    let reader = "print('total', open('answer.txt').read())";
    let cases = [("in/a.py", &*writer, 3, "passed"), ("in/b.py", reader, 0, "FileNotFoundError")];
    let folder = check_marks("--time-limit 600", &cases);
    assert_eq!(read(&folder, "answer.txt"), "10");
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_submission_past_a_limit_fails_alone() {
    check_marks("--time-limit 1", &[("in/a.py", "while True: pass", 0, "time limit")]);
    check_marks(
        "--time-limit 600 --memory-limit 256",
        &[
            ("in/a.py", "a = []\nwhile True: a.append('x' * (9999999 + len(a)))", 0, "memory"),
            ("in/b.py", "while True: print('x' * 999999)", 0, "more than can be kept"),
            ("in/c.py", RIGHT, 3, "passed"),
        ],
    );
}

#[test]
fn gradescope_gets_one_students_results() {
    let flags = "--gradescope results.json --time-limit 600";
    let folder = check_marks(flags, &[("in/a.py", "print('total', 10)", 2, "")]);
    assert!(read(&folder, "results.json").contains("\"score\": 2"));
}

#[test]
fn a_script_that_needs_the_file_beside_it_gets_a_note() {
    let folder = folder(&[("in/a.py", "from util import total"), ("in/util.py", "")]);
    let (_, _, stderr) = call(&folder, "grade lesson.txt in --time-limit 600");
    assert!(stderr.contains("a.py: note: it imports util.py"), "{stderr}");
}

#[test]
fn a_wrong_call_changes_no_file() {
    let folder = folder(&[("in/a.py", RIGHT)]);
    for line in [
        "grade lesson.txt in --csv lesson.txt",
        "grade lesson.txt in --csv in/a.py",
        "grade lesson.txt in --csv nowhere/marks.csv",
        "grade lesson.txt nobody.py --csv marks.csv",
        "student-copy lesson.txt --out lesson.txt",
        "check nothing.txt",
    ] {
        assert_eq!(call(&folder, line).0, 2, "{line}");
    }
    assert_eq!([read(&folder, "lesson.txt"), read(&folder, "in/a.py")], [LESSON, RIGHT]);
}

#[test]
fn check_names_each_mistake_at_its_line() {
    let cards = "=== questoin\n=== note\nat: after job 9\n{5 = jobs}\n=== python\n";
    let wrong_cards = LESSON.replace("=== python\n", cards);
    let wrong_goal = LESSON.replace("total = 7", "total = 8");
    let folder = folder(&[("cards.txt", &wrong_cards), ("goal.txt", &wrong_goal)]);
    let check = |name| call(&folder, &format!("check {name} --time-limit 600"));
    let note = "lesson.txt:14: note: an empty program meets this goal; check its output here too\n";
    assert_eq!(check("lesson.txt"), (0, "lesson.txt: no mistakes\n".into(), note.into()));
    let expected = "\
cards.txt:26: error: unknown section `=== questoin`; did you mean `question`?
cards.txt:28: error: the moment `after job 9` never comes
cards.txt:29: error: wrong figure: `jobs` is 1, not 5
";
    assert_eq!(check("cards.txt"), (1, String::new(), expected.into()));
    assert!(check("goal.txt").2.contains("goal.txt:22: error: the solution does not meet"));
    assert_eq!(call(&folder, "grade cards.txt in").0, 1);
}

#[test]
fn a_misspelt_operator_is_not_left_to_forbid_nothing() {
    let names = "avoids groupByKey, toPandas, BroadcastHashJoin, Window, colect";
    let folder = folder(&[("ban.txt", &LESSON.replace("shuffles <= 1", names))]);
    let error =
        "ban.txt:15: error: Spark has no operator `colect` to forbid; did you mean `collect`?";
    for line in ["check ban.txt --time-limit 600", "grade ban.txt in"] {
        let (status, _, stderr) = call(&folder, line);
        assert!(status == 1 && stderr.contains(error), "{stderr}");
        assert_eq!(stderr.matches("no operator").count(), 1);
    }
}

#[test]
fn the_students_copy_is_a_lesson_without_the_answers() {
    let folder = folder(&[]);
    assert_eq!(call(&folder, "student-copy lesson.txt --out copy.txt").0, 0);
    let copy = read(&folder, "copy.txt");
    assert!(copy.contains("total = 10") && !copy.contains('7') && !copy.contains("solution"));
}

#[test]
fn exploring_finds_a_fault_that_can_be_replayed_and_writes_nothing() {
    let source = "seen = sc.accumulator(0)
numbers = sc.parallelize(range(4), 2).map(lambda n: seen.add(1) or n)
numbers.distinct(1).saveAsTextFile('out')
print(seen.value)";
    let folder = folder(&[("a.py", source)]);
    let (status, stdout, stderr) = call(&folder, "run a.py --explore");
    assert_eq!((status, &*stdout), (0, "4\n"), "{stderr}");
    assert!(
        stderr.contains("line 1 is “6” in place of “4”") && !folder.path().join("out").exists()
    );
    let breaking = stderr.split_once("The answer changes").unwrap().1;
    let flag = breaking.lines().find_map(|line| line.split_once("run with ")).unwrap().1;
    assert_eq!(call(&folder, &format!("run a.py {flag}")).1, "6\n");
}
