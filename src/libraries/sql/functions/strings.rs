//! Functions on strings. Positions count characters, from 1.

use super::{Call, Function, bounded, function, int, null_if_first_is, text, truth};
use crate::lang::scala::library::format;
use crate::lang::value::Str;
use crate::libraries::sql::data::{DataType, Datum, Decimal, Rounding};
use crate::libraries::sql::error::SqlResult;

pub const FUNCTIONS: &[Function] = &[
    function("upper", "string -> string", upper),
    function("ucase", "str: string -> string", upper),
    function("lower", "string -> string", lower),
    function("lcase", "str: string -> string", lower),
    function("length len", "string -> int", length).in_scripts("length"),
    function("char_length character_length", "str: string -> int", length),
    function("octet_length", "string -> int", |a| int(a[0].text().len())),
    function("bit_length", "string -> int", |a| int(a[0].text().len() * 8)),
    function("trim", "string -> string", |a| text(a[0].text().trim_matches(' '))).unwrapped(),
    function("ltrim", "string -> string", |a| text(a[0].text().trim_start_matches(' '))).unwrapped(),
    function("rtrim", "string -> string", |a| text(a[0].text().trim_end_matches(' '))).unwrapped(),
    // With two arguments, the first is the characters to take off.
    function("trim", "string, string -> string", |a| text(a[1].text().trim_matches(among(&a[0]))))
        .headed("TRIM(BOTH {0} FROM {1})").unwrapped(),
    function("ltrim", "string, string -> string", |a| text(a[1].text().trim_start_matches(among(&a[0]))))
        .headed("TRIM(LEADING {0} FROM {1})").unwrapped(),
    function("rtrim", "string, string -> string", |a| text(a[1].text().trim_end_matches(among(&a[0]))))
        .headed("TRIM(TRAILING {0} FROM {1})").unwrapped(),
    function("initcap", "string -> string", |a| {
        let lower = a[0].text().to_lowercase();
        let capitalized = lower.split_inclusive(' ').flat_map(|word| {
            // The capital of `ß` is two letters, of which only the first stays large.
            let mut capital = word.chars().take(1).flat_map(char::to_uppercase);
            let first = capital.next();
            first
                .into_iter()
                .chain(capital.flat_map(char::to_lowercase))
                .chain(word.chars().skip(1))
        });
        text(String::from_iter(capitalized))
    }),
    function("reverse", "string -> string", |a| text(String::from_iter(a[0].text().chars().rev()))),
    function("concat", "string... -> string", |a| {
        bounded(a.values.iter().map(|it| it.text().len() as i64).sum())?;
        match a.values {
            [Datum::Str(first), Datum::Str(second)] => Ok(Datum::Str(Str::joined(first, second))),
            all => Ok(String::from_iter(all.iter().map(Datum::text)).into()),
        }
    }),
    function("concat_ws", "'sep: string, any... -> string", concat_ws).with_nulls().refined(null_if_first_is),
    function("substring substr", "str: string, pos: int, len: int=2147483647 -> string", |a| {
        let start = match a[1].int() {
            0 => 0,
            start @ 1.. => start - 1,
            start => a[0].text().chars().count() as i64 + start,
        };
        characters(a[0].text(), start, start + a[2].int())
    }),
    function("left", "str: string, len: int -> string", |a| characters(a[0].text(), 0, a[1].int())),
    function("right", "str: string, len: int -> string?", |a| {
        let length = a[0].text().chars().count() as i64;
        characters(a[0].text(), length - a[1].int(), length)
    }),
    function("lpad", "string, len: int, 'pad: string -> string", |a| {
        pad(a, |kept, padding| padding + &kept)
    }),
    function("rpad", "string, len: int, 'pad: string -> string", |a| {
        pad(a, |kept, padding| kept + &padding)
    }),
    function("repeat", "string, n: int -> string", |a| {
        bounded(a[0].text().len() as i64 * a[1].int())?;
        text(a[0].text().repeat(a[1].int().max(0) as usize))
    }),
    function("space", "int -> string", |a| text(" ".repeat(bounded(a[0].int())?))).unwrapped(),
    function("replace", "src: string, search: string, replace: string= -> string", |a| match a[1].text() {
        "" => Ok(a[0].clone()),
        search => text(a[0].text().replace(search, a[2].text())),
    }),
    function("translate", "srcCol: string, 'matching: string, 'replace: string -> string", |a| {
        let translate = |old: char| match a[1].text().chars().position(|it| it == old) {
            Some(at) => a[2].text().chars().nth(at),
            None => Some(old),
        };
        text(String::from_iter(a[0].text().chars().filter_map(translate)))
    }),
    function("instr", "str: string, 'substr: string -> int", |a| locate(a[1].text(), a[0].text(), 1, 1)),
    function("instr", "str: string, 'substr: string, start: int=1, occurrence: int=1 -> int", |a| match a[3].int() {
        nth @ 1.. => locate(a[1].text(), a[0].text(), a[2].int(), nth),
        _ => Err(a.invalid("OCCURRENCE", "occurrence", "expects a positive integer")),
    }),
    function("locate", "'substr: string, str: string, pos: int=1 -> int", |a| {
        locate(a[0].text(), a[1].text(), a[2].int().max(0), 1)
    }),
    function("position", "substr: string, str: string, start: int=1 -> int", |a| {
        locate(a[0].text(), a[1].text(), a[2].int().max(0), 1)
    }),
    function("contains", "left: string, right: string -> boolean", |a| truth(a[0].text().contains(a[1].text()))),
    function("startswith", "str: string, prefix: string -> boolean", |a| {
        truth(a[0].text().starts_with(a[1].text()))
    }),
    function("endswith", "str: string, suffix: string -> boolean", |a| {
        truth(a[0].text().ends_with(a[1].text()))
    }),
    function("split_part", "src: string, delimiter: string, partNum: int -> string?", |a| {
        let parts: Vec<&str> = a[0].text().split(a[1].text()).collect();
        let at = if a[2].int() < 0 { parts.len() as i64 + a[2].int() } else { a[2].int() - 1 };
        text(usize::try_from(at).ok().and_then(|at| parts.get(at)).unwrap_or(&""))
    }),
    function("substring_index", "str: string, 'delim: string, count: int -> string", |a| {
        let parts: Vec<&str> = a[0].text().split(a[1].text()).collect();
        let count = parts.len().min(a[2].int().unsigned_abs() as usize);
        let kept = if a[2].int() < 0 { &parts[parts.len() - count..] } else { &parts[..count] };
        text(kept.join(a[1].text()))
    }),
    function("format_number", "number, d: int -> string?", format_number),
    function("format_string printf", "'format: string, any... -> string", |a| {
        let typed = a.values.iter().zip(&a.expr.children).skip(1);
        let values = typed.map(|(value, expr)| match value {
            // Spark's decimals are no numbers to Java's formatter, so `%f` fails on them.
            Datum::Decimal(number) => Datum::from(number.to_java_string()).to_value(&DataType::String),
            _ => value.to_value(&expr.data_type),
        });
        let (pattern, values) = (a.values[0].text(), Vec::from_iter(values));
        text(format(a.env.vm()?, pattern, &values)?)
    })
    .with_nulls()
    .refined(null_if_first_is)
    .in_scripts("format_string"),
    function("ascii", "string -> int", |a| int(a[0].text().chars().next().map_or(0, u32::from))),
    function("char chr", "bigint -> string", |a| match a[0].int() {
        ..0 => text(""),
        code => text(char::from(code as u8).to_string()),
    }).in_scripts("char"),
    function("levenshtein", "left: string, right: string, threshold: int? -> int", |a| {
        let edits = strsim::levenshtein(a[0].text(), a[1].text()) as i64;
        int(if a.values.get(2).is_some_and(|most| edits > most.int()) { -1 } else { edits })
    }),
    function("soundex", "string -> string", |a| text(soundex(a[0].text()))),
    function("overlay", "src: string, replace: string, pos: int, len: int=-1 -> string", |a| {
        let length = if a[3].int() < 0 { a[1].text().chars().count() as i64 } else { a[3].int() };
        let before = characters(a[0].text(), 0, a[2].int() - 1)?;
        let after = characters(a[0].text(), a[2].int() - 1 + length, i64::MAX)?;
        text([before.text(), a[1].text(), after.text()].concat())
    }),
    function("find_in_set", "str: string, str_array: string -> int", |a| {
        int(a[1].text().split(',').position(|it| it == a[0].text()).map_or(0, |at| at + 1))
    }),
    // A null in place of a mask keeps the characters of that kind.
    function("mask", "string, upperChar: string=X, lowerChar: string=x, digitChar: string=n, otherChar: string? -> string?", |a| {
        let masked = |it: char| {
            let kind = [it.is_uppercase(), it.is_lowercase(), it.is_numeric()].iter().position(|is| *is);
            a.values.get(kind.unwrap_or(3) + 1).and_then(|mask| mask.text().chars().next()).unwrap_or(it)
        };
        if a[0].is_null() { Ok(Datum::Null) } else { text(String::from_iter(a[0].text().chars().map(masked))) }
    }).with_nulls(),
];

fn upper(a: &mut Call) -> SqlResult<Datum> {
    text(a[0].text().to_uppercase())
}

fn lower(a: &mut Call) -> SqlResult<Datum> {
    text(a[0].text().to_lowercase())
}

fn length(a: &mut Call) -> SqlResult<Datum> {
    int(a[0].text().chars().count())
}

fn among(set: &Datum) -> impl Fn(char) -> bool {
    |it| set.text().contains(it)
}

fn characters(all: &str, start: i64, end: i64) -> SqlResult<Datum> {
    let kept = all.chars().take(end.clamp(0, i32::MAX.into()) as usize).skip(start.max(0) as usize);
    text(String::from_iter(kept))
}

fn concat_ws(a: &mut Call) -> SqlResult<Datum> {
    let mut parts = Vec::new();
    for (value, expr) in a.values.iter().zip(&a.expr.children).skip(1) {
        let (items, data_type) = match &expr.data_type {
            DataType::Array(element) => (value.items(), &element.data_type),
            other => (std::slice::from_ref(value), other),
        };
        parts.extend(items.iter().filter(|it| !it.is_null()).map(|it| it.show(data_type, "null")));
    }
    if a[0].is_null() { Ok(Datum::Null) } else { text(parts.join(a[0].text())) }
}

fn pad(a: &Call, join: fn(String, String) -> String) -> SqlResult<Datum> {
    let length = bounded(a[1].int())?;
    let kept: String = a[0].text().chars().take(length).collect();
    let padding = a[2].text().chars().cycle().take(length - kept.chars().count()).collect();
    text(join(kept, padding))
}

/// The place of the `nth` occurrence from `start` on. A negative `start` searches back from the end.
fn locate(part: &str, all: &str, start: i64, nth: i64) -> SqlResult<Datum> {
    let starts = (1..).zip(all.char_indices().map(|it| it.0).chain([all.len()]));
    let mut found = starts.filter(|(_, byte)| all[*byte..].starts_with(part)).map(|it| it.0);
    let place = match start {
        0 => None,
        1.. => found.by_ref().filter(|at| *at >= start).nth(nth as usize - 1),
        _ => {
            let last = all.chars().count() as i64 + start + 1;
            Vec::from_iter(found.filter(|at| *at <= last)).into_iter().nth_back(nth as usize - 1)
        }
    };
    int(place.unwrap_or(0))
}

/// The first letter, and a digit for each of the next three sounds.
fn soundex(name: &str) -> String {
    const SOUNDS: [&str; 6] = ["BFPV", "CGJKQSXZ", "DT", "L", "MN", "R"];
    let sound = |letter: char| SOUNDS.iter().position(|letters| letters.contains(letter));
    let mut letters = name.chars().map(|it| it.to_ascii_uppercase());
    let Some(first) = letters.next().filter(char::is_ascii_alphabetic) else {
        return name.to_owned();
    };
    let (mut code, mut last) = (first.to_string(), sound(first));
    // A vowel parts two equal sounds, and H and W do not.
    for next in letters.filter(|it| !matches!(it, 'H' | 'W')).map(sound) {
        code.extend(next.filter(|_| next != last).map(|at| char::from(b'1' + at as u8)));
        last = next;
    }
    format!("{code:0<4.4}")
}

fn format_number(a: &mut Call) -> SqlResult<Datum> {
    let Ok(places) = u8::try_from(a[1].int()) else { return Ok(Datum::Null) };
    let plain = match a[0] {
        Datum::Double(number) => format!("{number:.0$}", usize::from(places)),
        _ => a[0]
            .decimal()
            .rescale(places, Rounding::HalfEven)
            .unwrap_or(Decimal::from(0))
            .to_string(),
    };
    let (mut grouped, first) = (plain.clone(), usize::from(plain.starts_with('-')));
    let point = plain.find('.').unwrap_or(plain.len());
    (first + 1..point).rev().skip(2).step_by(3).for_each(|at| grouped.insert(at, ','));
    text(grouped)
}
