//! Makes text fit its box, since SVG neither wraps nor clips it.

use crate::trace::Records;

/// Of records, which are set in a 13 px monospaced font.
pub const CHARACTER_WIDTH: f64 = 7.8;

/// As many records as fit in `lines` lines of `width` columns, then a count of the rest.
pub fn fit_records(records: &Records, width: usize, lines: usize) -> Vec<String> {
    let sample = &records.sample;
    if records.count as usize == sample.len() && (1..=lines).contains(&sample.len()) {
        let wrapped = sample.iter().flat_map(|record| wrap(record, width, lines / sample.len()));
        return wrapped.collect();
    }
    let mut filled: Vec<Vec<&str>> = Vec::new();
    // A space could not be told from the end of a record that has spaces of its own.
    let share_lines = !sample.iter().any(|record| record.contains(' '));
    for record in sample {
        let room = filled.len() < lines;
        match filled.last_mut() {
            Some(line) if share_lines && columns(&line.join(" ")) + columns(record) < width => {
                line.push(record);
            }
            _ if room => filled.push(vec![record]),
            _ => break,
        }
    }
    let mut left_out = records.count - filled.iter().map(|line| line.len() as u64).sum::<u64>();
    let mut last = if left_out > 0 && filled.len() == lines { filled.pop() } else { None };
    let mut fitted: Vec<_> = filled.iter().map(|line| shorten(&line.join(" "), width)).collect();
    while let Some(line) = &mut last {
        let (text, count) = (line.join(" "), format!(" +{}", compact(left_out)));
        if columns(&text) + count.len() <= width || (line.len() == 1 && lines == 1) {
            return [fitted, vec![shorten(&text, width.saturating_sub(count.len())) + &count]]
                .concat();
        }
        line.pop();
        left_out += 1;
        last = last.filter(|line| !line.is_empty());
    }
    fitted.extend((left_out > 0).then(|| format!("+{}", compact(left_out))));
    fitted
}

/// A count in at most five characters.
pub fn compact(count: u64) -> String {
    match count {
        0..10_000 => count.to_string(),
        10_000..10_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

/// East Asian characters and emoji take two columns.
pub fn columns(text: &str) -> usize {
    text.chars().map(|character| if character >= '\u{2e80}' { 2 } else { 1 }).sum()
}

pub fn shorten(text: &str, width: usize) -> String {
    if columns(text) <= width {
        return text.to_owned();
    }
    format!("{}…", split_at_column(text, width.saturating_sub(1)).0)
}

/// How many characters of the proportional font fit in `width`, going by their average.
pub fn capacity(width: f64, font_size: f64) -> usize {
    (width / (font_size * 0.55)) as usize
}

/// The first of `choices` that fits in `width` columns, or else the last, shortened.
pub fn first_fitting(choices: &[String], width: usize) -> String {
    let choice = choices.iter().find(|choice| columns(choice) <= width).or(choices.last());
    choice.map(|choice| shorten(choice, width)).unwrap_or_default()
}

/// Lines after the first are indented, so that they do not pass for records.
fn wrap(record: &str, width: usize, lines: usize) -> Vec<String> {
    let mut wrapped = Vec::new();
    let mut rest = record.to_owned();
    while wrapped.len() + 1 < lines && columns(&rest) > width {
        let full = split_at_column(&rest, width).0;
        let pause = full.rfind([' ', ',', '(']).filter(|&at| at > full.len() / 3);
        let (line, after) = rest.split_at(pause.map_or(full.len(), |at| at + 1));
        wrapped.push(line.trim_end().to_owned());
        rest = format!(" {after}");
    }
    wrapped.push(shorten(&rest, width));
    wrapped
}

fn split_at_column(text: &str, column: usize) -> (&str, &str) {
    let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    text.split_at(ends.take_while(|&end| columns(&text[..end]) <= column).last().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(count: u64, sample: &[&str], (width, lines): (usize, usize), expected: &[&str]) {
        let sample = sample.iter().map(|record| record.to_string()).collect();
        assert_eq!(
            fit_records(&Records { count, sample, ..Records::default() }, width, lines),
            expected
        );
    }

    #[test]
    fn records_fit_their_box_and_the_rest_are_counted() {
        check(0, &[], (10, 2), &[]);
        check(2, &["to", "be"], (10, 3), &["to", "be"]);
        check(5, &["1", "2", "3", "4", "5"], (5, 2), &["1 2 3", "4 5"]);
        check(9, &["1", "2", "3", "4", "5", "6"], (5, 2), &["1 2 3", "4 +5"]);
        check(3, &["a b", "c d", "e f"], (10, 2), &["a b", "c d +1"]);
        check(3, &["(spark,1)", "(rdd,1)", "(dag,1)"], (9, 2), &["(spark,1)", "+2"]);
        check(3, &["(spark,1)", "(rdd,1)", "(dag,1)"], (9, 1), &["(spar… +2"]);
        check(250_000, &["1", "2"], (12, 2), &["1 2", "+249k"]);
        check(1, &["to be or not to be"], (10, 3), &["to be or", " not to be"]);
        check(1, &["弹性分布式数据集"], (7, 1), &["弹性分…"]);
    }
}
