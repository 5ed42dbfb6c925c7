//! Runs every lesson of the course, and checks what it says against what the engine did.

mod format;
mod reference;

use super::*;
use crate::trace::event_log::tests::log_of_the_site;
use crate::ui::session::Session;
use crate::ui::session::tests::opened;
use crate::ui::views::VIEWS;
use crate::ui::{files, locale};

pub fn lesson(id: &str) -> Rc<Lesson> {
    find(id, Language::Scala).unwrap()
}

/// `LESSON=join` picks the lessons whose ids start with `join`.
fn chosen_ids() -> Vec<String> {
    let start = std::env::var("LESSON").unwrap_or_default();
    course::entries()
        .into_iter()
        .map(|entry| entry.id)
        .filter(|id| id.starts_with(&start))
        .collect()
}

fn run(lesson: &Rc<Lesson>, problems: &mut Vec<String>) -> Session {
    let session = match &lesson.log {
        Some(address) => Session::recorded(lesson.clone().into(), log_of_the_site(address).into()),
        None => opened(lesson.clone().into()),
    };
    match (session.error().map(|error| &error.message), &lesson.error) {
        (None, None) => {}
        (Some(message), Some(part)) if message.contains(part) => {}
        (found, wanted) => problems.push(format!("the error is {found:?}, not {wanted:?}")),
    }
    if session.spec.faults.len() != lesson.faults.len() {
        problems.push("the moment of a fault never comes".into());
    }
    session
}

/// `versions` are one lesson in several human languages.
fn problems_of(versions: &[Rc<Lesson>]) -> Vec<String> {
    let mut problems = Vec::new();
    let own = run(&versions[0], &mut problems);
    let second = versions[0].compared.as_ref().map(|second| run(&second.lesson, &mut problems));
    let read = |measure: &measure::Measure| match (&second, measure.compared) {
        (_, false) => measure.read(&own.timeline),
        (Some(second), true) => measure.read(&second.timeline),
        (None, true) => measure::Value::Absent,
    };
    for (card, number) in versions.iter().flat_map(|lesson| lesson.cards.iter().zip(1..)) {
        for claim in card.claims.iter().filter(|c| !read(&c.measure).agrees_with(&c.figure)) {
            problems.push(format!("card {number}: {claim:?} is {}", read(&claim.measure)));
        }
        let question = card.question.as_ref();
        if question.is_some_and(|question| read(&question.answer) == measure::Value::Absent) {
            problems.push(format!("card {number}: the run has no answer"));
        }
        let moments = card.at.into_iter().chain(question.map(|question| question.reveal));
        for moment in moments.filter(|moment| moment.step(own.timeline.steps()).is_none()) {
            problems.push(format!("card {number}: {moment:?} never comes"));
        }
    }
    let views = versions[0].cards.iter().map(|card| &card.view).chain([&versions[0].view]);
    for id in views.flatten().filter(|id| !VIEWS.iter().any(|view| view.id == *id)) {
        problems.push(format!("there is no view `{id}`"));
    }
    if versions[0].cards.iter().all(|card| card.claims.is_empty()) {
        problems.push("it claims no figure".into());
    }
    problems.sort();
    problems.dedup();
    problems
}

fn check_course(language: Language) {
    let mut problems = Vec::new();
    for id in chosen_ids() {
        let in_locale = |(code, _): (String, String)| {
            locale::choose(&code);
            find(&id, language).unwrap()
        };
        let versions: Vec<_> = locale::available().into_iter().map(in_locale).collect();
        locale::choose(locale::ENGLISH);
        if versions[0].language == language {
            problems
                .extend(problems_of(&versions).iter().map(|problem| format!("{id}: {problem}")));
        }
    }
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}

#[test]
fn every_lesson_runs_in_scala_and_its_figures_hold() {
    check_course(Language::Scala);
}

#[test]
fn every_lesson_runs_in_python_and_its_figures_hold() {
    check_course(Language::Python);
}

#[test]
fn every_lesson_has_its_title_in_the_contents_and_a_translation_with_the_same_cards() {
    let chosen = chosen_ids();
    for entry in course::entries().into_iter().filter(|entry| chosen.contains(&entry.id)) {
        let file = files::read(&format!("lessons/{}.txt", entry.id)).unwrap();
        let lesson = Lesson::parse(&file, Language::Scala, None).unwrap();
        assert_eq!((&lesson.id, &lesson.title), (&entry.id, &entry.title));
        let Ok(chinese) = files::read(&format!("text/zh/lessons/{}.txt", entry.id)) else {
            continue;
        };
        let cards = |file| {
            let cards = sections::split(file).into_iter().filter(Card::is_in);
            cards.map(|section| section.name.text).collect::<Vec<_>>()
        };
        assert_eq!(cards(&file), cards(&chinese), "{}", entry.id);
        for language in Language::ALL {
            Lesson::parse(&file, language, Some(&chinese)).expect(&entry.id);
        }
    }
}

#[test]
fn every_topic_in_the_docs_is_taught_by_lessons_of_the_course() {
    let rows = include_str!("../../../../docs/course.md").lines().filter_map(|line| {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        Some((cells.get(1)?.parse::<u32>().ok()?, cells[3]))
    });
    let (numbers, lessons): (Vec<_>, Vec<_>) = rows.unzip();
    assert_eq!(numbers, Vec::from_iter(1..=39));
    for id in lessons.iter().flat_map(|ids| ids.split(", ")) {
        let lesson = lesson(id.trim_matches('`'));
        assert_eq!(lesson.languages, Language::ALL, "{id}");
        assert!(lesson.cards.iter().any(|card| card.question.is_some()), "{id} asks nothing");
    }
}

#[test]
fn every_link_to_a_lesson_leads_to_one() {
    let ids: Vec<_> = course::entries().into_iter().map(|entry| entry.id).collect();
    let lessons = ids.iter().map(|id| format!("lessons/{id}.txt"));
    let paths = lessons.flat_map(|path| [format!("text/zh/{path}"), path]);
    for path in paths.chain(["reference/operators.txt".into(), "text/zh/operators.txt".into()]) {
        for link in files::read(&path).expect(&path).split("](?lesson=").skip(1) {
            assert!(ids.iter().any(|id| link.starts_with(&format!("{id})"))), "{path}: {link}");
        }
    }
}
