//! From a lesson's file, and perhaps a translation of it, to a `Lesson`.

use super::part::{Part, miswritten_starts};
use super::sections::{self, Line, Section};
use super::*;
use crate::trace::SETTINGS_BEFORE_ADAPTIVE;

const FIRST_WORDS: &str = "rddscope lesson ";
const LATEST_VERSION: u32 = 3;

/// A file that is being read. A mistake spoils one field or section, and the reading goes on.
struct Reader<'a> {
    version: u32,
    parts: Vec<(Part<'a>, &'a Section<'a>)>,
    translation: Vec<Section<'a>>,
    mistakes: Vec<Mistake>,
}

impl Lesson {
    /// Reads it in `wanted`, or in the other language if it has no program in that one.
    pub fn parse(file: &str, wanted: Language, translation: Option<&str>) -> Result<Self, Mistake> {
        let (lesson, mistakes) = Self::parse_despite_mistakes(file, wanted, translation)?;
        mistakes.into_iter().next().map_or(Ok(lesson), Err)
    }

    /// All that can be read of it, and every mistake. It fails only if this is no lesson at all.
    pub fn parse_despite_mistakes(
        file: &str,
        wanted: Language,
        translation: Option<&str>,
    ) -> Result<(Self, Vec<Mistake>), Mistake> {
        let mut sections = sections::split(file);
        let version = take_version(&mut sections[0])?;
        if version == 1 {
            sections.retain(|section| ["", "text", "scala"].iter().any(|name| section.is(name)));
        }
        let translation = sections::split(translation.unwrap_or_default());
        let mut reader = Reader { version, parts: Vec::new(), translation, mistakes: Vec::new() };
        let passed_over = reader.name_parts(&sections);

        let mut lesson = Self { passed_over, ..reader.programs(wanted) };
        let differences = reader.header(&mut lesson, &sections[0]);
        lesson.files = reader.files(false);
        let compared = reader.compared(&lesson, &differences);
        lesson.goals = reader.goals(&lesson);
        lesson.compared = compared;
        lesson.cards = reader.cards(lesson.language);
        lesson.hints = reader.hints(lesson.language);
        Ok((lesson, reader.mistakes))
    }
}

impl<'a> Reader<'a> {
    fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.mistakes.push(mistake)).ok()
    }

    /// An older file opens without the sections that its version does not know. Gives those of them
    /// that look like a slip.
    fn name_parts(&mut self, sections: &'a [Section<'a>]) -> Vec<Mistake> {
        let mut slips = Vec::new();
        for section in &sections[1..] {
            match Part::of(section, self.version) {
                Ok(part) => self.parts.push((part, section)),
                Err(Flaw::UnknownSection { meant: None, .. }) if self.version < 3 => {}
                Err(flaw) => slips.push(section.name.blame(flaw)),
            }
            slips.extend(miswritten_starts(section));
        }
        if self.version >= 3 {
            self.mistakes.append(&mut slips);
        }
        slips
    }

    fn section(&self, wanted: Part) -> Option<&'a Section<'a>> {
        self.parts.iter().rfind(|(part, _)| *part == wanted).map(|(_, section)| *section)
    }

    fn body(&self, part: Part) -> Option<String> {
        Some(sections::join(&self.section(part)?.lines)).filter(|body| !body.is_empty())
    }

    /// Each section of one kind, with the one that has the same place in the translation.
    fn translated(
        &self,
        is_of_kind: fn(Part) -> bool,
    ) -> impl Iterator<Item = (Part<'a>, &Section<'a>, Option<&Section<'a>>)> {
        let fits = move |section: &&Section| Part::named(section.name.text).is_some_and(is_of_kind);
        let mut translations = self.translation.iter().filter(fits);
        let own = self.parts.iter().filter(move |(part, _)| is_of_kind(*part));
        own.map(move |(part, section)| (*part, *section, translations.next()))
    }

    fn programs(&self, wanted: Language) -> Lesson {
        let has_program = |language: &Language| self.body(Part::Program(*language)).is_some();
        let languages: Vec<_> = Language::ALL.into_iter().filter(has_program).collect();
        let language = match languages[..] {
            [only] => only,
            _ => wanted,
        };
        let is_first = languages.first().is_none_or(|first| *first == language);
        let solution = self.body(Part::Solution(Some(language)));
        let old_settings = SETTINGS_BEFORE_ADAPTIVE.map(|it| (it.0.into(), it.1.into()));
        Lesson {
            language,
            languages,
            code: self.body(Part::Program(language)).unwrap_or_default(),
            code_line: self.section(Part::Program(language)).map(|section| section.name.number),
            solution: solution.or_else(|| self.body(Part::Solution(None)).filter(|_| is_first)),
            input: self.body(Part::Input).unwrap_or_default(),
            conf: if self.version < 3 { old_settings.into() } else { Vec::new() },
            ..Lesson::default()
        }
    }

    /// Gives back the lines that are about the second run.
    fn header(&mut self, lesson: &mut Lesson, header: &Section<'a>) -> Vec<Line<'a>> {
        let mut differences = Vec::new();
        for line in header.lines_in(lesson.language).into_iter().filter(|line| !line.is_blank()) {
            match line.text.split_once(' ') {
                Some((first, text)) if first.eq_ignore_ascii_case("compared") => {
                    differences.push(Line { text, ..line });
                }
                _ => _ = self.keep(lesson.read_field(line)),
            }
        }
        lesson.address = lesson.id.clone();
        // With goals, the learner can start from an empty editor.
        let has_goal = self.parts.iter().any(|(part, _)| matches!(part, Part::Goal { .. }));
        let has_program = has_goal || !lesson.log.as_ref().unwrap_or(&lesson.code).is_empty();
        let required = [
            ("id", !lesson.id.is_empty()),
            ("title", !lesson.title.is_empty()),
            ("=== scala", has_program),
        ];
        let missing = required.into_iter().filter(|(_, is_there)| !is_there);
        self.mistakes.extend(missing.map(|(name, _)| Mistake::from(Flaw::Missing { name })));
        differences
    }

    fn files(&mut self, teachers: bool) -> Vec<ProjectFile> {
        let mut files = Vec::<ProjectFile>::new();
        for &(part, section) in &self.parts {
            let Part::File { name, is_teachers } = part else { continue };
            if is_teachers != teachers {
                continue;
            }
            if files.iter().any(|file| file.path == name) {
                self.mistakes.push(section.name.blame(Flaw::FileTwice { name: name.into() }));
            }
            files.push(ProjectFile { path: name.into(), text: sections::data(section).into() });
        }
        files
    }

    fn compared(&mut self, lesson: &Lesson, differences: &[Line]) -> Option<Compared> {
        let code = self.body(Part::ComparedProgram(lesson.language));
        let Some((_, own, translated)) = self.translated(|part| part == Part::Labels).next() else {
            if code.is_some() || !differences.is_empty() {
                self.mistakes.push(Flaw::Missing { name: "=== compared" }.into());
            }
            return None;
        };
        let compared = lesson.compare(translated.unwrap_or(own), code, differences);
        self.keep(compared)
    }

    fn goals(&mut self, lesson: &Lesson) -> Vec<Goal> {
        let teachers_files = self.files(true);
        let read = |(part, section, translation)| {
            let is_teachers = part == Part::Goal { is_teachers: true };
            Goal::parse(section, translation, lesson, is_teachers.then_some(&teachers_files[..]))
        };
        let goals: Vec<_> =
            self.translated(|part| matches!(part, Part::Goal { .. })).map(read).collect();
        goals.into_iter().filter_map(|goal| self.keep(goal)?).collect()
    }

    fn cards(&mut self, language: Language) -> Vec<Card> {
        let read = |(_, section, translation): (Part, &Section, _)| match self.version {
            1 => Ok(Card { text: sections::join(&section.lines), ..Card::default() }),
            _ => Card::parse(section, translation, language, self.version),
        };
        let cards: Vec<_> = self.translated(|part| part == Part::Card).map(read).collect();
        cards.into_iter().filter_map(|it| self.keep(it)).filter(|it| !it.text.is_empty()).collect()
    }

    fn hints(&self, language: Language) -> Vec<String> {
        let hints = self.translated(|part| part == Part::Hint);
        let hints = hints.map(|(_, own, translated)| translated.unwrap_or(own).lines_in(language));
        hints.map(|lines| sections::join(&lines)).filter(|hint| !hint.is_empty()).collect()
    }
}

impl Lesson {
    fn compare(
        &self,
        labels: &Section,
        code: Option<String>,
        differences: &[Line],
    ) -> Result<Compared, Mistake> {
        let mut second = Self { code: code.unwrap_or_else(|| self.code.clone()), ..self.clone() };
        if differences.iter().filter_map(Line::field).any(|(name, _)| name == "fault") {
            second.clear_faults();
        }
        differences.iter().try_for_each(|&line| second.read_field(line))?;
        let lines = labels.lines_in(self.language).into_iter().filter(|line| !line.is_blank());
        let lines: Vec<_> = lines.map(|line| line.text.trim().to_owned()).collect();
        let labels = lines.try_into().map_err(|_| labels.name.blame(Flaw::NotTwoLabels))?;
        Ok(Compared { labels, lesson: Rc::new(second) })
    }
}

fn take_version(header: &mut Section) -> Result<u32, Flaw> {
    let first = header.lines.iter().position(|line| !line.is_blank());
    let first = first.map(|index| header.lines.remove(index).text.trim().to_ascii_lowercase());
    match first.and_then(|line| line.strip_prefix(FIRST_WORDS)?.parse().ok()) {
        Some(version @ 1..=LATEST_VERSION) => Ok(version),
        Some(version) => Err(Flaw::UnknownVersion { version }),
        None => {
            Err(Flaw::NotALesson { first_line_wanted: format!("{FIRST_WORDS}{LATEST_VERSION}") })
        }
    }
}
