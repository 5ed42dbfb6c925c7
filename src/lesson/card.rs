//! A lesson's cards: its opening text, notes tied to steps, and questions.

use super::measure::Measure;
use super::sections::{self, Line, Section};
use super::*;

const FIELDS: [&str; 4] = ["at", "reveal", "view", "answer"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    /// In Markdown.
    pub text: String,
    /// None for the opening text, which belongs to no step.
    pub at: Option<Moment>,
    pub view: Option<String>,
    pub question: Option<Question>,
    /// The figures that the card states, to be checked against a run.
    pub claims: Vec<Claim>,
    /// That of its section, which is the same in every language.
    pub line: usize,
    /// The moments that it names, each with its line.
    pub moments: Vec<(usize, Moment)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub answer: Measure,
    pub reveal: Moment,
    pub explanation: String,
    /// That of its answer.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub figure: String,
    pub measure: Measure,
    pub line: usize,
}

impl Card {
    /// A translation replaces the words. The fields are always the lesson's own.
    pub(super) fn parse(
        section: &Section,
        translation: Option<&Section>,
        language: Language,
        version: u32,
    ) -> Result<Self, Mistake> {
        let at = (!section.is("text")).then_some(Moment::End);
        let mut card = Self { at, line: section.name.number, ..Self::default() };
        let (mut answer, mut reveal) = (None, Moment::End);
        let mut lines = section.lines_in(language);
        while let Some(&line) = lines.first().filter(|_| card.at.is_some()) {
            match line.field().as_ref().map(|(name, value)| (name.as_str(), *value)) {
                Some(("at", moment)) => card.at = Some(card.read_moment(moment, line)?),
                Some(("reveal", moment)) => reveal = card.read_moment(moment, line)?,
                Some(("view", view)) => card.view = Some(view.to_owned()),
                Some(("answer", value)) => {
                    let measure = card.read_answer(value, line, language);
                    answer = Some((measure.map_err(|flaw| line.blame(flaw))?, line.number));
                }
                // Earlier versions take it for the start of the text.
                Some((name, _)) if version >= 3 && line.is_nearly_one_of(FIELDS) => {
                    return Err(line.blame(Flaw::UnknownField { name: name.into() }));
                }
                _ if line.is_blank() => {}
                _ => break,
            }
            lines.remove(0);
        }
        if let Some(translation) = translation {
            lines = translation.lines_in(language);
        }
        let (text, explanation) =
            if section.is("question") { sections::at_rule(&lines) } else { (&lines[..], &[][..]) };
        card.text = card.read_prose(text, language)?;
        if section.is("question") && !card.text.is_empty() {
            let missing = || section.name.blame(Flaw::Missing { name: "answer" });
            let explanation = card.read_prose(explanation, language)?;
            let (answer, line) = answer.ok_or_else(missing)?;
            card.question = Some(Question { answer, reveal, explanation, line });
        }
        Ok(card)
    }

    fn read_moment(&mut self, value: &str, line: Line) -> Result<Moment, Mistake> {
        let moment = value.parse().map_err(|flaw| line.blame(flaw))?;
        self.moments.push((line.number, moment));
        Ok(moment)
    }

    fn read_answer(
        &mut self,
        value: &str,
        line: Line,
        language: Language,
    ) -> Result<Measure, Flaw> {
        let Some((figures, measure)) = value.split_once(" = ") else { return value.parse() };
        let (figure, line) = (figure_in(figures, language), line.number);
        let claim = Claim { figure, measure: measure.parse()?, line };
        self.claims.push(claim.clone());
        Ok(claim.measure)
    }

    /// Replaces each `{3 = stages}` by its figure. Code has braces of its own, which stay.
    fn read_prose(&mut self, lines: &[Line], language: Language) -> Result<String, Mistake> {
        let source = sections::join(lines);
        let mut pieces = source.split('{');
        let mut prose = pieces.next().unwrap_or_default().to_owned();
        let first_line = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
        let mut newlines = prose.matches('\n').count();
        for piece in pieces {
            let line = lines[first_line + newlines];
            newlines += piece.matches('\n').count();
            let in_code = prose.matches('`').count() % 2 == 1;
            let (inside, rest) = piece.split_once('}').unwrap_or_default();
            match inside.split_once(" = ").map(|(figures, measure)| (figures, measure.parse())) {
                Some((figures, Ok(measure))) => {
                    let figure = figure_in(figures, language);
                    let claim = Claim { figure, measure, line: line.number };
                    prose.extend([&claim.figure, rest]);
                    self.claims.push(claim);
                }
                Some((_, Err(flaw))) if !in_code => return Err(line.blame(flaw)),
                _ => prose.extend(["{", piece]),
            }
        }
        Ok(prose)
    }
}

/// `figures` is one for both languages, or `SCALA / PYTHON`.
pub(super) fn figure_in(figures: &str, language: Language) -> String {
    let (scala, python) = figures.split_once(" / ").unwrap_or((figures, figures));
    if language == Language::Python { python } else { scala }.trim().to_owned()
}
