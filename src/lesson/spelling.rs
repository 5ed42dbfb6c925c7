//! When two texts say the same: a learner's answer and the truth, or a program's output and what
//! was expected of it.

use std::cmp::Ordering;

/// Of a program's text, a message quotes this many characters.
const MOST_QUOTED: usize = 300;

/// An answer is typed by a person, perhaps with a Chinese keyboard. Letter case, spacing, the width
/// of a character and the commas of a list do not matter, and `60` is `60.0`.
pub fn is_same_answer(truth: &str, answer: &str) -> bool {
    let [truth, answer] = [truth, answer].map(|text| narrow(text).to_lowercase());
    let answer = answer.trim().trim_end_matches('.');
    let joined = |text: &str| items(text).concat();
    let is_word = !truth.contains(|it: char| it.is_ascii_digit());
    let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
    without_spaces(truth.trim_end_matches('.')) == without_spaces(answer)
        || items(&truth) == items(answer)
        || (is_word && joined(&truth) == joined(answer))
        || compare_numbers(&truth, &without_thousands(answer)) == Some(Ordering::Equal)
}

/// Output is held to its letters, but not to the spaces around its punctuation, nor to the way in
/// which a language writes a number or a truth value.
pub fn is_same_output(found: &str, wanted: &str) -> bool {
    let (found, wanted) = (found.trim(), wanted.trim());
    let is_truth_value = ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(wanted));
    without_spacing(found) == without_spacing(wanted)
        || compare_numbers(found, wanted) == Some(Ordering::Equal)
        || (is_truth_value && found.eq_ignore_ascii_case(wanted))
}

/// One space stays between two words, so that `1 0` is not `10`.
pub fn without_spacing(text: &str) -> String {
    let mut plain = String::new();
    for word in text.split_whitespace() {
        if plain.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
            plain.push(' ');
        }
        plain.push_str(word);
    }
    plain
}

pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// None unless both are numbers. Whole numbers are compared exactly, however long they are.
pub fn compare_numbers(a: &str, b: &str) -> Option<Ordering> {
    let whole = |text: &str| text.trim().parse::<i128>().ok();
    match (whole(a), whole(b)) {
        (Some(a), Some(b)) => Some(a.cmp(&b)),
        _ => number(a)?.partial_cmp(&number(b)?),
    }
}

/// The start of the text's first line.
pub fn shortened(text: &str) -> String {
    let text = text.trim();
    let is_shown = |it: &char| !it.is_control() || *it == '\t';
    let start: String = text.chars().take_while(is_shown).take(MOST_QUOTED).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

/// Unicode has a full-width twin of each ASCII character, at a fixed distance from it.
pub fn narrow(text: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from((u32::from(character) - ('！' as u32 - '!' as u32)) as u8),
        '、' => ',',
        '。' => '.',
        '−' => '-',
        other => other,
    };
    text.chars().map(narrow).collect()
}

fn items(text: &str) -> Vec<&str> {
    let items = text.split(|it: char| it.is_whitespace() || it == ',' || it == ';');
    items.filter(|item| !item.is_empty()).collect()
}

fn without_thousands(text: &str) -> String {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    if is_grouped { text.replace(',', "") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_counts_however_it_is_typed() {
        let right = [
            ("3", "３"),
            ("3", " 3.0 "),
            ("2.5", "２。５"),
            ("1200", "1,200"),
            ("mfmfmf", "m, f, m, f, m, f"),
            ("mfmf", "Ｍ、Ｆ、ｍ，ｆ。"),
            ("2, 2, 3", "2 2 3"),
            ("0 2", "0,2"),
        ];
        let wrong = [("12", "1, 2"), ("2, 2, 3", "22, 3"), ("mfmf", "m, m, f, f"), ("3", "")];
        assert_eq!(right.iter().find(|(truth, given)| !is_same_answer(truth, given)), None);
        assert_eq!(wrong.iter().find(|(truth, given)| is_same_answer(truth, given)), None);
    }

    #[test]
    fn output_is_held_to_its_letters_and_digits() {
        let same = [("(a, 1)", "(a,1)"), ("10.0", "10"), ("True", "true"), ("a  b", "a b")];
        let other = [("1 0", "10"), ("The", "the"), ("9007199254740993", "9007199254740992")];
        assert_eq!(same.iter().find(|(found, wanted)| !is_same_output(found, wanted)), None);
        assert_eq!(other.iter().find(|(found, wanted)| is_same_output(found, wanted)), None);
    }
}
