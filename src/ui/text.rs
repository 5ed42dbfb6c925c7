//! Every word that the page shows comes from the Fluent files under `static/text/`.
//!
//! `text!("key", name = value)` gives plain text and `spans!` keeps what the message marks with
//! `**` as bold. Marks inside an argument mean nothing, so the learner's text stays text.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::trace::{Hint, SourceFiles, file_name};

macro_rules! text {
    ($($message:tt)*) => {
        $crate::ui::text::plain(&$crate::ui::text::spans!($($message)*))
    };
}

macro_rules! spans {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::ui::text::look_up($key, vec![$((stringify!($name), $value.into())),*])
    };
}

pub(crate) use {spans, text};

macro_rules! area {
    ($name:literal) => {
        ($name, include_str!(concat!("../../static/text/en/", $name, ".ftl")))
    };
}

/// The name of each file of messages, and its English.
pub const AREAS: &[(&str, &str)] = &[
    // One area to a line.
    area!("assignment"),
    area!("files"),
    area!("class"),
    area!("frame"),
    area!("cluster"),
    area!("goals"),
    area!("graph"),
    area!("hints"),
    area!("inspector"),
    area!("lesson"),
    area!("mistakes"),
    area!("narration"),
    area!("page"),
    area!("plan"),
    area!("project"),
    area!("streaming"),
    area!("task"),
    area!("tidb"),
    area!("views"),
];

/// Stands for a message's `**` while arguments are filled in. Unicode gives it no meaning.
const BOLD_MARK: &str = "\u{fdd0}";

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub bold: bool,
}

thread_local! {
    static BUNDLE: RefCell<FluentBundle<FluentResource>> = RefCell::new(bundle("en", &[]));
    static SOURCES: RefCell<Rc<SourceFiles>> = RefCell::default();
}

/// From now on, a message's `line` that is in one of these files reads as `2 (util.py)`.
pub fn name_lines_by(sources: &Rc<SourceFiles>) {
    SOURCES.set(sources.clone());
}

fn with_its_file(line: &FluentValue) -> Option<FluentValue<'static>> {
    let FluentValue::Number(number) = line else { return None };
    SOURCES.with_borrow(|sources| {
        let (path, line) = sources.locate(number.value as u32);
        Some(format!("{line} ({})", file_name(path?)).into())
    })
}

/// From now on, the messages in these files take the place of the English ones.
pub fn translate(language: &str, files: &[Rc<str>]) {
    BUNDLE.set(bundle(language, files));
}

fn bundle(language: &str, translations: &[Rc<str>]) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(vec![language.parse().unwrap_or_default()]);
    bundle.set_use_isolating(false);
    bundle.set_transform(Some(|text| Cow::Owned(text.replace("**", BOLD_MARK))));
    let english = AREAS.iter().map(|(_, english)| *english);
    for file in english.chain(translations.iter().map(Rc::as_ref)) {
        let parsed = FluentResource::try_new(file.to_string());
        bundle.add_resource_overriding(parsed.unwrap_or_else(|(readable, _)| readable));
    }
    bundle
}

pub fn look_up(key: &str, arguments: Vec<(&str, FluentValue)>) -> Vec<Span> {
    let mut arguments: FluentArgs = arguments.into_iter().collect();
    if let Some(line) = arguments.get("line").and_then(with_its_file) {
        arguments.set("line", line);
    }
    let marked = BUNDLE.with_borrow(|bundle| {
        let pattern = bundle.get_message(key)?.value()?;
        let mut errors = Vec::new();
        let marked = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        Some(marked)
    });
    let parts = marked.as_deref().unwrap_or(key).split(BOLD_MARK).enumerate();
    parts.map(|(index, text)| Span { text: text.to_owned(), bold: index % 2 == 1 }).collect()
}

pub fn hint(hint: &Hint) -> String {
    let (key, variables) = hint.message();
    let arguments = variables.iter().map(|(name, text)| (name.as_str(), text.into()));
    plain(&look_up(&key, arguments.collect()))
}

pub fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    use super::*;

    fn keys_used_under(path: &Path, keys: &mut BTreeSet<String>) {
        if path.is_dir() {
            let entries = path.read_dir().unwrap();
            return entries.for_each(|entry| keys_used_under(&entry.unwrap().path(), keys));
        }
        let source = std::fs::read_to_string(path).unwrap();
        for call in ["text!(", "spans!(", "say("].iter().flat_map(|name| source.split(name).skip(1))
        {
            let literal = call.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
            keys.extend(literal.filter(|_| !path.ends_with("text.rs")).map(|(key, _)| key.into()));
        }
    }

    #[test]
    fn a_line_of_another_file_comes_with_its_name() {
        let mut sources = SourceFiles::default();
        let first = sources.add("jobs/util.py", "").unwrap();
        name_lines_by(&sources.into());
        let shown = [3, first + 1].map(|line| text!("finding-line", line = line));
        assert_eq!(shown, ["line 3", "line 2 (util.py)"]);
    }

    #[test]
    fn the_messages_are_exactly_those_that_the_page_uses() {
        let mut used = BTreeSet::new();
        keys_used_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui"), &mut used);
        keys_used_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lesson"), &mut used);
        used.extend(hints().into_keys());
        let mut defined = BTreeSet::new();
        for &(_, file) in AREAS {
            assert_eq!(FluentResource::try_new(file.into()).err().map(|(_, errors)| errors), None);
            for line in file.lines().filter(|line| line.starts_with(char::is_alphabetic)) {
                let key = line.split(' ').next().unwrap();
                assert!(defined.insert(key.to_owned()), "{key} is defined twice");
            }
        }
        assert_eq!(used.symmetric_difference(&defined).collect::<Vec<_>>(), [""; 0]);
    }

    /// Each message's key, with the variables that it uses.
    fn messages(file: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        assert_eq!(FluentResource::try_new(file.into()).err().map(|(_, errors)| errors), None);
        let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in file.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if line.starts_with(char::is_alphabetic) {
                key = line.split(' ').next().unwrap();
            }
            let name =
                |rest| str::split(rest, |c: char| !c.is_ascii_alphanumeric() && c != '_').next();
            messages.entry(key).or_default().extend(line.split('$').skip(1).filter_map(name));
        }
        messages
    }

    #[test]
    fn chinese_has_every_message_and_invents_no_variable() {
        let mut wrong = Vec::new();
        for (area, english) in AREAS {
            let chinese = crate::ui::files::read(&format!("text/zh/{area}.ftl")).expect(area);
            let (english, chinese) = (messages(english), messages(&chinese));
            let fits = |key: &str| Some(chinese.get(key)?.is_subset(english.get(key)?));
            let keys = english.keys().chain(chinese.keys());
            wrong.extend(keys.filter(|key| fits(key) != Some(true)).map(|key| key.to_string()));
        }
        assert_eq!(wrong, [""; 0]);
    }

    /// The key of each variant of `Hint`, with its fields.
    fn hints() -> BTreeMap<String, BTreeSet<&'static str>> {
        let source = include_str!("../trace/hint.rs").split_once("pub enum Hint {").unwrap().1;
        let lines = source.lines().take_while(|line| *line != "}");
        let (mut hints, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), String::new());
        for line in lines.filter(|line| !line.trim_start().starts_with("//") && !line.is_empty()) {
            if line[4..].starts_with(char::is_uppercase) {
                key = format!("hint-{}", line[4..].split([' ', ',']).next().unwrap());
            }
            let fields = line.split(' ').filter_map(|word| word.strip_suffix(':'));
            hints.entry(key.clone()).or_default().extend(fields);
        }
        hints
    }

    #[test]
    fn every_hint_has_a_sentence_in_each_language_with_all_its_fields() {
        for language in ["en", "zh"] {
            let file = crate::ui::files::read(&format!("text/{language}/hints.ftl")).unwrap();
            let sentences = messages(&file).into_iter().map(|(key, it)| (key.to_owned(), it));
            assert_eq!(sentences.collect::<BTreeMap<_, _>>(), hints(), "{language}");
        }
    }

    #[test]
    fn a_hint_is_worded_with_its_fields() {
        let files = |more| hint(&Hint::FilesHere { paths: vec!["a".into(), "b/".into()], more });
        assert_eq!(files(false), "The files here are a, b/.");
        assert_eq!(files(true), "The files here are a, b/, ….");
        crate::ui::locale::choose("zh");
        assert_eq!(hint(&Hint::DidYouMean { name: "total".into() }), "你是想写 `total` 吗？");
    }

    #[test]
    fn marks_in_an_argument_stay_text() {
        let spans = spans!("step-rdd-named", rdd = 1, name = "**<b>**", line = 2);
        let bold: Vec<_> = spans.iter().filter(|span| span.bold).map(|span| &span.text).collect();
        assert_eq!(bold, ["**<b>**"]);
    }
}
