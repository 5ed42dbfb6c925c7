//! What the page's address asks for.

use super::draft::Draft;
use super::{Action, Program, arguments, share};
use crate::link::Link;
use crate::trace::{Language, parse_setting};
use crate::ui::course::progress::Progress;
use crate::ui::course::{self, own};
use crate::ui::text::text;

#[derive(Debug, PartialEq)]
pub struct Opened {
    pub program: Program,
    /// The draft that edits go to; none until the first edit.
    pub draft: Option<String>,
    /// What starts it, unless it is not to run.
    pub start: Option<Action>,
    /// Why this is not what the address asked for.
    pub notice: Option<String>,
    /// The address asked for nothing, and there is no draft.
    pub is_bare: bool,
}

pub fn open(
    parameter: impl Fn(&str) -> Option<String>,
    drafts: &[(String, Draft)],
    progress: &Progress,
) -> Opened {
    if let Some(code) = parameter("code") {
        let name = parameter("lang").unwrap_or_else(|| Language::default().name().into());
        let language = Language::named(&name);
        let notice = language.is_none().then(|| text!("link-unknown-language", language = name));
        let notice =
            notice.or_else(|| ends_in_an_escape(&code).then(|| text!("link-code-cut-off")));
        let settings = arguments::split(&parameter("conf").unwrap_or_default()).words;
        let malformed = settings.iter().find(|it| parse_setting(it).is_none());
        let notice = notice.or(malformed.map(|it| text!("link-bad-setting", setting = it)));
        let program = Program {
            code,
            language: language.unwrap_or_default(),
            arguments: parameter("args").unwrap_or_default(),
            conf: settings.iter().filter_map(|it| parse_setting(it)).collect(),
            ..Program::default()
        };
        return Opened {
            program,
            draft: None,
            start: notice.is_none().then_some(Action::Run),
            notice,
            is_bare: false,
        };
    }
    let language = parameter("lang").and_then(|name| Language::named(&name));
    let language = language.unwrap_or(progress.language);
    let left = || {
        let place = progress.place.as_ref()?;
        begin(&place.lesson, language, place.card).ok()
    };
    let latest =
        || drafts.first().map(resume).or_else(left).unwrap_or_else(|| first_lesson(language));
    let instead = |notice| Opened { notice: Some(notice), ..latest() };
    if let Some(link) = parameter("share") {
        Link::decode(&link).map_err(share::in_words).map_or_else(instead, follow)
    } else if let Some(address) = parameter("lesson") {
        let card =
            parameter("card").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let opened = begin(&address, language, card.unwrap_or(0)).unwrap_or_else(instead);
        if parameter("solution").is_some() { solved(opened) } else { opened }
    } else if let Some(id) = parameter("draft") {
        let draft = drafts.iter().find(|(stored, _)| *stored == id);
        draft.map_or_else(|| instead(text!("link-unknown-draft")), resume)
    } else {
        left().unwrap_or_else(|| Opened { is_bare: drafts.is_empty(), ..latest() })
    }
}

fn follow(Link { mut program, bookmark, lesson_file, caption }: Link) -> Opened {
    let mut notice = None;
    if let Some(file) = lesson_file {
        let kept = own::receive(&file);
        (program.lesson, notice) = (kept.clone().ok(), kept.err());
    }
    let lost = || course::find(program.lesson.as_ref()?, program.language).err();
    let notice = notice.or_else(lost).or(caption.map(|it| text!("link-caption", caption = it)));
    Opened { start: Some(Action::Resume(Box::new(bookmark))), notice, ..program.into() }
}

/// The lesson with its model solution in the editor, if it has one.
fn solved(opened: Opened) -> Opened {
    let solution = opened.program.lesson.as_ref().and_then(|lesson| lesson.solution.clone());
    match solution.filter(|_| opened.notice.is_none()) {
        Some(code) => Program { code, ..opened.program }.into(),
        None => opened,
    }
}

fn begin(address: &str, language: Language, card: usize) -> Result<Opened, String> {
    Ok(Opened { start: Some(Action::Begin(card)), ..course::find(address, language)?.into() })
}

/// What is left of `%2C` or `%C3%A9` when an address is cut inside it.
fn ends_in_an_escape(code: &str) -> bool {
    let half_byte = code.strip_suffix(|digit: char| digit.is_ascii_hexdigit()).unwrap_or(code);
    code.ends_with(char::REPLACEMENT_CHARACTER) || half_byte.ends_with('%')
}

fn first_lesson(language: Language) -> Opened {
    let first = course::entries().into_iter().next();
    let lesson = first.and_then(|entry| begin(&entry.id, language, 0).ok());
    lesson.unwrap_or_else(|| Program::default().into())
}

fn resume((id, draft): &(String, Draft)) -> Opened {
    Opened { draft: Some(id.clone()), ..draft.program().into() }
}

impl<Source: Into<Program>> From<Source> for Opened {
    fn from(source: Source) -> Self {
        Self {
            program: source.into(),
            draft: None,
            start: Some(Action::Run),
            notice: None,
            is_bare: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(query: &[(&str, &str)], code: &str, runs: bool, notice: Option<&str>) {
        let draft =
            |code: &str| Draft::new(&Program { code: code.into(), ..Default::default() }, 0);
        let drafts = [("2".to_owned(), draft("latest")), ("1".to_owned(), draft("older"))];
        let parameter = |name: &str| query.iter().find(|pair| pair.0 == name).map(|p| p.1.into());
        let opened = open(parameter, &drafts, &Progress::default());
        assert_eq!((opened.program.code.as_str(), opened.start.is_some()), (code, runs));
        assert_eq!(opened.draft.is_some(), ["latest", "older"].contains(&code));
        assert_eq!(opened.notice.is_some(), notice.is_some());
        assert!(opened.notice.unwrap_or_default().contains(notice.unwrap_or_default()));
    }

    #[test]
    fn an_address_opens_what_it_names_or_says_why_not() {
        check(&[], "latest", true, None);
        check(&[("draft", "1")], "older", true, None);
        check(&[("draft", "9")], "latest", true, Some("not in this browser"));
        check(&[("lesson", "stages")], &course::tests::lesson("stages").code, true, None);
        check(&[("lesson", "nope")], "latest", true, Some("nope"));
        check(&[("lang", "scala"), ("code", "1")], "1", true, None);
        check(&[("lang", "python"), ("code", "1")], "1", true, None);
        check(&[("lang", "cobol"), ("code", "1")], "1", false, Some("cobol"));
        check(&[("code", "f(%2")], "f(%2", false, Some("cut off"));
        check(&[("share", "1.eyJsYW5n")], "latest", true, Some("cut off"));
    }

    #[test]
    fn a_link_written_by_hand_has_sparks_defaults_unless_it_names_settings() {
        let program = |query: &[(&str, &str)]| {
            let parameter = |name: &str| query.iter().find(|it| it.0 == name).map(|it| it.1.into());
            open(parameter, &[], &Progress::default()).program
        };
        assert!(program(&[("code", "1")]).conf.is_empty());
        let given = program(&[("code", "1"), ("args", "a b"), ("conf", "a=1 b=2")]);
        assert_eq!((given.arguments.as_str(), given.conf.len()), ("a b", 2));
        check(
            &[("code", "1"), ("conf", "spark.speculation")],
            "1",
            false,
            Some("spark.speculation"),
        );
    }

    #[test]
    fn the_first_visit_opens_the_first_lesson() {
        let Opened { program, start, is_bare, .. } = open(|_| None, &[], &Progress::default());
        assert_eq!(program, course::tests::lesson("laziness").into());
        assert_eq!((start, is_bare), (Some(Action::Begin(0)), true));
    }

    #[test]
    fn a_later_visit_resumes_at_the_learners_lesson_card_and_language() {
        let mut progress = Progress::default();
        progress.language = Language::Python;
        progress.place = Some(course::progress::Place { lesson: "stages".into(), card: 2 });
        let drafts = [("1".to_owned(), Draft::new(&Program::default(), 0))];
        let Opened { program, start, .. } = open(|_| None, &drafts, &progress);
        assert_eq!((&*program.lesson.unwrap().id, program.language), ("stages", Language::Python));
        assert_eq!(start, Some(Action::Begin(2)));
    }
}
