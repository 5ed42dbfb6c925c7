//! Submissions, marks and the students' copy.

use super::*;
use crate::damage::mutated_texts;

const SUBMISSION_1: &str = include_str!("../../../tests/fixtures/submission-1.json");

fn read(text: &str) -> Result<Submission, Unreadable> {
    Submission::read("a.json", text.as_bytes())
}

fn marked(student: &str) -> Mark {
    let (lesson, mut runs) = (parsed(WITH_GOALS, Language::Python), Runs::default());
    let judge = Judge::new(lesson.clone(), &read(SUBMISSION_1).unwrap());
    Mark {
        submission: "@in/a,b.json".into(),
        student: student.into(),
        lesson,
        handed_in_for: "frozen-goals".into(),
        verdicts: Ok(judge.finish(&mut |spec| runs.of(spec))),
    }
}

#[test]
fn a_submission_of_version_1_opens_whole() {
    let submission = read(SUBMISSION_1).unwrap();
    assert_eq!(submission.to_file(), SUBMISSION_1);
    assert_eq!(submission.file_name(), "frozen-goals-李-Lei.submission.json");
    assert_eq!(read(&format!("\u{feff}{}", SUBMISSION_1.replace('\n', "\r\n"))), Ok(submission));
}

#[test]
fn a_submission_that_cannot_be_read_says_why() {
    let changed = |old, new| read(&SUBMISSION_1.replace(old, new)).unwrap_err();
    assert_eq!(changed("\"version\": 1", "\"version\": 2"), Unreadable::UnknownVersion(2));
    assert_eq!(changed("util.py", "data/x.txt"), Unreadable::NotSource("data/x.txt".into()));
    assert!(matches!(read(&SUBMISSION_1[..99]), Err(Unreadable::Broken(_))));
    assert_eq!(Submission::read("a.py", &[0xff, 0xfe]), Err(Unreadable::NotUtf8));
    assert_eq!(Submission::read("a.py", &vec![b'#'; 5 << 20]), Err(Unreadable::ProgramTooLarge));
    assert!(mutated_texts(SUBMISSION_1, 300).filter(|it| read(it).is_err()).count() > 50);
}

#[test]
fn no_cell_of_the_marks_is_a_formula() {
    let csv = marks::csv(&[marked(" =1+1")], &say, &|replay, _| replay.spec.path.clone());
    let (header, row) = csv.split_once('\n').unwrap();
    assert!(
        header.starts_with("submission,passed,total,points,student,remark,goal 1,goal 1 found,")
    );
    let start = "\"'@in/a,b.json\",3,5,5,'=1+1,,passed,,,failed,goal-lacks";
    assert!(row.starts_with(start) && row.contains(",count.py,"), "{row}");
}

#[test]
fn gradescope_hides_the_teachers_goals_until_the_marks_are_published() {
    let results: serde_json::Value = marks::gradescope(&marked(""), &say).parse().unwrap();
    assert_eq!(results["score"], 5);
    assert_eq!(results["tests"][0]["max_score"], 3);
    assert_eq!(results["tests"][1]["status"], "failed");
    assert_eq!(results["tests"][4]["visibility"], "after_published");
}

#[test]
fn the_students_copy_has_nothing_of_the_teachers() {
    let copy = students_copy(WITH_GOALS).unwrap();
    assert!(
        [" solution\n", "teacher", "x y z", "reduceByKey("].iter().all(|it| !copy.contains(it))
    );
    let [own, theirs] = [WITH_GOALS, &copy].map(|file| parsed(file, Language::Python));
    assert_eq!((&theirs.code, &theirs.files, &theirs.hints), (&own.code, &own.files, &own.hints));
    assert_eq!(theirs.goals.len(), 4);
    assert!(students_copy(&WITH_GOALS.replace("scala solution", "scala soluton")).is_err());
}
