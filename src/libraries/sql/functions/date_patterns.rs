//! Patterns such as `dd/MM/yyyy`, for writing and for reading dates and times.

use chrono::{Datelike, NaiveDate, Timelike};

use crate::libraries::sql::data::{Unit, Zone, time};
use crate::libraries::sql::error::{SqlError, SqlResult, UPGRADE};

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

const LETTERS: &str = "GyMLdDEQqHhkKmsSaXxZz[]";

pub(super) enum Piece {
    Text(char),
    /// A letter, and how often it is repeated.
    Field(char, usize),
    /// The `[` and the `]` around a part that a text may lack.
    Optional,
    EndOptional,
}

/// `letters` are those that stand for a field.
pub(super) fn pieces(pattern: &str, letters: &str) -> SqlResult<Vec<Piece>> {
    let (mut pieces, mut is_quoted) = (Vec::new(), false);
    let mut rest = pattern.chars().peekable();
    while let Some(next) = rest.next() {
        match (next, pieces.last_mut()) {
            ('\'', _) if rest.next_if_eq(&'\'').is_some() => pieces.push(Piece::Text(next)),
            ('\'', _) => is_quoted = !is_quoted,
            ('[', _) if !is_quoted && letters.contains(next) => pieces.push(Piece::Optional),
            (']', _) if !is_quoted && letters.contains(next) => pieces.push(Piece::EndOptional),
            _ if is_quoted || !next.is_ascii_alphabetic() => pieces.push(Piece::Text(next)),
            (_, Some(Piece::Field(letter, count))) if *letter == next => *count += 1,
            _ if letters.contains(next) => pieces.push(Piece::Field(next, 1)),
            // They counted weeks, and `YYYY` was a common mistake for `yyyy`.
            _ if "YWwu".contains(next) => return Err(outdated(pattern)),
            _ => return Err(SqlError::unsupported(format!("The letter {next} in a date pattern"))),
        }
    }
    Ok(pieces)
}

fn outdated(pattern: &str) -> SqlError {
    let text = format!(
        "You may get a different result due to the upgrading to Spark >= 3.0: the pattern '{pattern}' is no longer recognized."
    );
    SqlError::new(
        UPGRADE,
        "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION",
        "42K0B",
        text,
    )
}

pub fn format(micros: i64, pattern: &str) -> SqlResult<String> {
    format_in(Zone::Utc, micros, pattern)
}

pub fn format_in(zone: Zone, micros: i64, pattern: &str) -> SqlResult<String> {
    let (moment, pieces) = (time::moment(zone.local(micros)), pieces(pattern, LETTERS)?);
    let abbreviation = || zone.abbreviation(micros);
    if pieces
        .iter()
        .any(|it| matches!(it, Piece::Field('z', count) if *count > 3 || abbreviation().is_none()))
    {
        return Err(SqlError::unsupported("This time zone's name in a date pattern (use XXX)"));
    }
    let write = |piece: Piece| {
        let (letter, count) = match piece {
            Piece::Text(text) => return text.to_string(),
            Piece::Field(letter, count) => (letter, count),
            Piece::Optional | Piece::EndOptional => return String::new(),
        };
        let word = |word: &str| word[..if count > 3 { word.len() } else { 3 }].to_owned();
        let number = match letter {
            'y' if count == 2 => moment.year() as u32 % 100,
            'y' => moment.year() as u32,
            'M' | 'L' if count > 2 => return word(MONTHS[moment.month0() as usize]),
            'M' | 'L' => moment.month(),
            'd' => moment.day(),
            'D' => moment.ordinal(),
            'E' => return word(WEEKDAYS[moment.weekday().num_days_from_monday() as usize]),
            'Q' | 'q' if count > 3 => {
                return format!(
                    "{} quarter",
                    ["1st", "2nd", "3rd", "4th"][moment.month0() as usize / 3]
                );
            }
            'Q' | 'q' if count > 2 => return format!("Q{}", moment.quarter()),
            'Q' | 'q' => moment.quarter(),
            'G' => return if count > 3 { "Anno Domini" } else { "AD" }.to_owned(),
            'k' => (moment.hour() + 23) % 24 + 1,
            'K' => moment.hour() % 12,
            'H' => moment.hour(),
            'h' => moment.hour12().1,
            'm' => moment.minute(),
            's' => moment.second(),
            'S' => return format!("{:09}", moment.nanosecond())[..count.min(9)].to_owned(),
            'a' => return if moment.hour12().0 { "PM" } else { "AM" }.to_owned(),
            'z' => return abbreviation().unwrap_or_default(),
            _ => return offset(zone.offset(micros) / Unit::Minute.size(), letter, count),
        };
        format!("{number:0count$}")
    };
    Ok(pieces.into_iter().map(write).collect())
}

fn offset(minutes: i64, letter: char, count: usize) -> String {
    let hours = format!("{}{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60);
    match (letter, count, minutes.abs() % 60) {
        ('X', ..) | ('Z', 5, _) if minutes == 0 => "Z".to_owned(),
        ('Z', 4, _) if minutes == 0 => "GMT".to_owned(),
        ('Z', 4, rest) => format!("GMT{hours}:{rest:02}"),
        ('X' | 'x', 1, 0) => hours,
        ('X' | 'x', 3, rest) | (_, 5, rest) => format!("{hours}:{rest:02}"),
        (_, _, rest) => format!("{hours}{rest:02}"),
    }
}

/// `None` if the text does not follow the pattern. `zone` is for a text that names none.
pub fn parse_in(zone: Zone, text: &str, pattern: &str) -> SqlResult<Option<i64>> {
    let pieces = pieces(pattern, LETTERS)?;
    for piece in &pieces {
        match piece {
            Piece::Field('E', _) => return Err(outdated(pattern)),
            Piece::Field(letter @ ('G' | 'Q' | 'q'), _) => {
                return Err(SqlError::unsupported(format!(
                    "The letter {letter} in a pattern for reading dates"
                )));
            }
            _ => {}
        }
    }
    let start = Reading { rest: text, date: [1970, 1, 1], ordinal: None, time: [0; 4], zone };
    Ok(start.read(&pieces).and_then(Reading::instant))
}

/// What a text has said so far.
#[derive(Clone, Copy)]
struct Reading<'a> {
    rest: &'a str,
    date: [u32; 3],
    ordinal: Option<u32>,
    /// Hours, minutes, seconds and microseconds.
    time: [u32; 4],
    zone: Zone,
}

impl Reading<'_> {
    fn read(mut self, mut pieces: &[Piece]) -> Option<Self> {
        while let Some(piece) = pieces.split_off_first() {
            match *piece {
                Piece::Text(text) => self.rest = self.rest.strip_prefix(text)?,
                Piece::Field(letter, count) => self.field(letter, count)?,
                Piece::Optional => {
                    let mut depth = 1;
                    let is_end = |it: &Piece| {
                        depth += i32::from(matches!(it, Piece::Optional))
                            - i32::from(matches!(it, Piece::EndOptional));
                        depth == 0
                    };
                    let inside;
                    (inside, pieces) =
                        pieces.split_at(pieces.iter().position(is_end).unwrap_or(pieces.len()));
                    self = self.read(inside).unwrap_or(self);
                }
                Piece::EndOptional => {}
            }
        }
        Some(self)
    }

    fn field(&mut self, letter: char, count: usize) -> Option<()> {
        let Reading {
            rest,
            date: [year, month, day],
            ordinal,
            time: [hour, minute, second, micros],
            zone,
        } = self;
        match (letter, count) {
            ('y', 2) => *year = 2000 + digits(rest, 2, 2)?,
            ('y', _) => *year = digits(rest, count, 4)?,
            ('M' | 'L', 3..) => *month = word(rest, &MONTHS, count)? + 1,
            ('M' | 'L', _) => *month = digits(rest, count, 2)?,
            ('d', _) => *day = digits(rest, count, 2)?,
            ('D', _) => *ordinal = Some(digits(rest, count, 3)?),
            ('H', _) => *hour = digits(rest, count, 2)?,
            ('k', _) => *hour = digits(rest, count, 2).filter(|it| *it <= 24)? % 24,
            ('h' | 'K', _) => *hour = digits(rest, count, 2).filter(|it| *it <= 12)? % 12,
            ('m', _) => *minute = digits(rest, count, 2)?,
            ('s', _) => *second = digits(rest, count, 2)?,
            ('S', _) => {
                let before = rest.len();
                let fraction = u64::from(digits(rest, 1, count.min(9))?) * 1_000_000;
                *micros = (fraction / 10u64.pow((before - rest.len()) as u32)) as u32;
            }
            ('a', _) => match word(rest, &["AM", "PM"], 4)? {
                0 if *hour >= 12 => return None,
                half => *hour = *hour % 12 + 12 * half,
            },
            _ => {
                let name;
                (name, *rest) = rest.split_at(rest.find([' ', ']']).unwrap_or(rest.len()));
                *zone = Zone::named(name)?;
            }
        }
        Some(())
    }

    fn instant(self) -> Option<i64> {
        let ([year, month, day], [hour, minute, second, micros]) = (self.date, self.time);
        let date = match self.ordinal {
            Some(ordinal) => NaiveDate::from_yo_opt(year as i32, ordinal)?,
            None => NaiveDate::from_ymd_opt(year as i32, month, day)?,
        };
        let moment = date.and_hms_micro_opt(hour, minute, second, micros)?;
        self.rest.is_empty().then(|| self.zone.instant(time::micros(moment)))
    }
}

pub(super) fn digits(rest: &mut &str, least: usize, most: usize) -> Option<u32> {
    let count = rest.bytes().take(most.max(least)).take_while(u8::is_ascii_digit).count();
    let number = rest[..count].parse().ok().filter(|_| count >= least);
    *rest = &rest[count..];
    number
}

/// Which of `words` comes next. Up to three letters in the pattern stand for the short form.
pub(super) fn word(rest: &mut &str, words: &[&str], count: usize) -> Option<u32> {
    (0..).zip(words).find_map(|(index, word)| {
        let word = if count > 3 { word } else { &word[..3] };
        let (start, after) = rest.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then(|| {
            *rest = after;
            index
        })
    })
}
