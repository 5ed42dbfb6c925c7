//! Date patterns as Spark 2 had them, which `spark.sql.legacy.timeParserPolicy=LEGACY` brings back.
//!
//! A number may have any count of digits, text may be left over, and there are letters for weeks.

use chrono::{Datelike, Days, NaiveDate};

use super::date_patterns::{self, MONTHS, Piece, WEEKDAYS, digits, pieces, word};
use crate::libraries::sql::data::{Zone, time};
use crate::libraries::sql::error::{SqlError, SqlResult};

const LETTERS: &str = "GyYMLdDEuwWFHhkKmsSaXZz";
/// Two digits mean one of the hundred years that start 80 before the modelled clock.
const FIRST_SHORT_YEAR: u32 = 1945;

pub fn format_in(zone: Zone, micros: i64, pattern: &str) -> SqlResult<String> {
    let moment = time::moment(zone.local(micros));
    // A week starts on Sunday, and belongs to the year in which it ends.
    let weekday = moment.weekday().num_days_from_sunday();
    let saturday = moment.checked_add_days(Days::new((6 - weekday).into())).unwrap_or(moment);
    let write = |piece: Piece| {
        let (letter, count) = match piece {
            Piece::Field(letter, count) => (letter, count),
            Piece::Text(text) => return Ok(text.to_string()),
            Piece::Optional | Piece::EndOptional => unreachable!("brackets are not among LETTERS"),
        };
        let number = match letter {
            'Y' if count == 2 => saturday.year() as u32 % 100,
            'Y' => saturday.year() as u32,
            'w' => saturday.ordinal0() / 7 + 1,
            'W' => (moment.day() + 12 - weekday) / 7,
            'F' => moment.day0() / 7 + 1,
            'u' => moment.weekday().number_from_monday(),
            'S' => moment.and_utc().timestamp_subsec_millis(),
            'Z' | 'G' => return date_patterns::format_in(zone, micros, &letter.to_string()),
            _ => return date_patterns::format_in(zone, micros, &letter.to_string().repeat(count)),
        };
        Ok(format!("{number:0count$}"))
    };
    pieces(pattern, LETTERS)?.into_iter().map(write).collect()
}

/// `None` if the text does not start as the pattern says. `zone` is for a text that names none.
pub fn parse_in(zone: Zone, text: &str, pattern: &str) -> SqlResult<Option<i64>> {
    let pieces = pieces(pattern, LETTERS)?;
    if pieces
        .iter()
        .any(|it| matches!(it, Piece::Field('G' | 'Y' | 'D' | 'u' | 'w' | 'W' | 'F', _)))
    {
        return Err(SqlError::unsupported(format!("Reading by the legacy pattern {pattern}")));
    }
    Ok(read(zone, text, &pieces))
}

fn read(mut zone: Zone, mut rest: &str, pieces: &[Piece]) -> Option<i64> {
    let ([mut year, mut month, mut day], [mut minute, mut second, mut millis]) =
        ([1970, 1, 1], [0; 3]);
    let (mut weekday, mut hour, mut of_half, mut half) = (None, None, 0, None);
    for (at, piece) in pieces.iter().enumerate() {
        let &Piece::Field(letter, count) = piece else {
            rest = rest.strip_prefix(|next| matches!(piece, Piece::Text(text) if *text == next))?;
            continue;
        };
        rest = rest.trim_start_matches([' ', '\t']);
        let mut name =
            |words: &[&str]| word(&mut rest, words, 4).or_else(|| word(&mut rest, words, 3));
        match (letter, count) {
            ('M' | 'L', 3..) => month = name(&MONTHS)? + 1,
            ('E', _) => weekday = Some(name(&WEEKDAYS)?),
            ('a', _) => half = Some(word(&mut rest, &["AM", "PM"], 4)?),
            ('X' | 'Z' | 'z', _) => {
                let (name, after) = rest.split_at(rest.find([' ', ']']).unwrap_or(rest.len()));
                (zone, rest) = (Zone::named(name)?, after);
            }
            _ => {
                // Only where two numbers touch does the pattern say how long the first is.
                let most = if pieces.get(at + 1).is_some_and(is_number) { count } else { 9 };
                let before = rest.len();
                let number = digits(&mut rest, 1, most)?;
                match (letter, number) {
                    ('y', _) if count <= 2 && before - rest.len() == 2 => {
                        year = FIRST_SHORT_YEAR + (number + 100 - FIRST_SHORT_YEAR % 100) % 100
                    }
                    ('y', 1..) => year = number,
                    ('M' | 'L', _) => month = number,
                    ('d', _) => day = number,
                    ('H', 0..24) | ('k', 1..=24) => hour = Some(number % 24),
                    ('K', 0..12) | ('h', 1..=12) => of_half = number % 12,
                    ('m', _) => minute = number,
                    ('s', _) => second = number,
                    ('S', 0..1000) => millis = number,
                    _ => return None,
                }
            }
        }
    }
    let hour = hour.unwrap_or(of_half + 12 * half.unwrap_or(0));
    let date = NaiveDate::from_ymd_opt(year as i32, month, day)?;
    let is_consistent = half.is_none_or(|half| half == hour / 12)
        && weekday.is_none_or(|it| it == date.weekday().num_days_from_monday());
    let moment = date.and_hms_milli_opt(hour, minute, second, millis).filter(|_| is_consistent)?;
    Some(zone.instant(time::micros(moment)))
}

fn is_number(piece: &Piece) -> bool {
    matches!(piece, Piece::Field('M' | 'L', ..3))
        || matches!(piece, Piece::Field(letter, _) if "ydHkKhmsS".contains(*letter))
}
