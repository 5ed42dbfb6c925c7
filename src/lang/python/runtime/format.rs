//! Formatting: the specification after the colon in `f"{x:>8.2f}"`, and `"%8.2f" % x`, which is
//! translated into it.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::repr::{float_repr, signed_exponent};
use super::{Number, plain};
use crate::lang::value::{Str, TableKind, Value};
use crate::lang::vm::{Outcome, Vm};

/// Beyond this, a float has only zeros to show.
const MAX_PRECISION: usize = 1100;

#[derive(Default)]
struct Specification {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    alternate: bool,
    zero: bool,
    width: usize,
    grouping: Option<char>,
    precision: Option<usize>,
    style: Option<char>,
}

/// What is left of a specification that is being read.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn one_of(&mut self, options: &str) -> Option<char> {
        let first = self.0.chars().next().filter(|first| options.contains(*first))?;
        self.0 = &self.0[first.len_utf8()..];
        Some(first)
    }

    fn number(&mut self) -> Option<usize> {
        let rest = self.0.trim_start_matches(|it: char| it.is_ascii_digit());
        let digits = &self.0[..self.0.len() - rest.len()];
        self.0 = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }
}

impl Specification {
    fn parse(text: &str) -> Option<Specification> {
        const ALIGNMENTS: &str = "<>=^";
        let mut characters = text.chars();
        let fill = characters
            .next()
            .filter(|_| characters.as_str().starts_with(|it| ALIGNMENTS.contains(it)));
        let mut reader = Reader(if fill.is_some() { characters.as_str() } else { text });
        let specification = Specification {
            fill,
            align: reader.one_of(ALIGNMENTS),
            sign: reader.one_of("+- "),
            alternate: reader.one_of("#").is_some(),
            zero: reader.one_of("0").is_some(),
            width: reader.number().unwrap_or(0),
            grouping: reader.one_of(",_"),
            precision: reader.one_of(".").and_then(|_| reader.number()),
            style: reader.one_of("bcdeEfFgGnosxX%"),
        };
        reader.0.is_empty().then_some(specification)
    }

    fn pad(&self, prefix: &str, body: &str, default_align: char) -> String {
        let room = self.width.saturating_sub(prefix.len() + body.chars().count());
        let fill = |count| {
            self.fill.unwrap_or(if self.zero { '0' } else { ' ' }).to_string().repeat(count)
        };
        match self.align.unwrap_or(default_align) {
            '<' => [prefix, body, &fill(room)].concat(),
            '^' => [&fill(room / 2), prefix, body, &fill(room - room / 2)].concat(),
            '=' => [prefix, &fill(room), body].concat(),
            _ => [&fill(room), prefix, body].concat(),
        }
    }

    fn string(&self, text: &str) -> String {
        let end = self.precision.and_then(|count| text.char_indices().nth(count));
        self.pad("", &text[..end.map_or(text.len(), |(at, _)| at)], '<')
    }

    /// `digits` starts with the whole part, which is grouped by `group` digits.
    fn number(&self, negative: bool, base: &str, digits: &str, group: usize) -> String {
        let sign = if negative { Some('-') } else { self.sign.filter(|sign| *sign != '-') };
        let prefix: String = sign.into_iter().chain(base.chars()).collect();
        let mut body = digits.to_owned();
        if let Some(separator) = self.grouping {
            let is_digit = |it: char| it.is_digit(if group == 3 { 10 } else { 16 });
            let mut whole = digits.find(|it| !is_digit(it)).unwrap_or(digits.len());
            // The zeros that fill the width are grouped too.
            let room = self.width.saturating_sub(prefix.len() + digits.len() - whole);
            if self.zero && whole > 0 && room > 0 {
                let zeros = (room - (room - 1) / (group + 1)).saturating_sub(whole);
                body.insert_str(0, &"0".repeat(zeros));
                whole += zeros;
            }
            (1..whole)
                .rev()
                .filter(|at| (whole - at) % group == 0)
                .for_each(|at| body.insert(at, separator));
        }
        self.pad(&prefix, &body, if self.zero { '=' } else { '>' })
    }

    fn integer(&self, number: &BigInt) -> Option<String> {
        let (radix, base) = match self.style.unwrap_or('d') {
            'd' | 'n' => (10, ""),
            'b' => (2, "0b"),
            'o' => (8, "0o"),
            'x' => (16, "0x"),
            'X' => (16, "0X"),
            'c' => return Some(self.pad("", &char::from_u32(number.to_u32()?)?.to_string(), '>')),
            _ => return None,
        };
        let digits = format!(
            "{:0>1$}",
            number.magnitude().to_str_radix(radix),
            self.precision.unwrap_or(0).min(MAX_PRECISION)
        );
        let digits = if base == "0X" { digits.to_uppercase() } else { digits };
        let (base, group) =
            (if self.alternate { base } else { "" }, if radix == 10 { 3 } else { 4 });
        Some(self.number(number.is_negative(), base, &digits, group))
    }

    fn float(&self, number: f64) -> Option<String> {
        let (x, precision) = (number.abs(), self.precision.unwrap_or(6).min(MAX_PRECISION));
        let digits = match self.style.map(|style| style.to_ascii_lowercase()) {
            Some('b' | 'c' | 'd' | 'o' | 's' | 'x') => return None,
            Some('%') if !x.is_finite() => float_repr(x) + "%",
            _ if !x.is_finite() => float_repr(x),
            Some('f') => format!("{x:.precision$}"),
            Some('%') => format!("{:.precision$}%", x * 100.0),
            Some('e') => signed_exponent(&format!("{x:.precision$e}")),
            None if self.precision.is_none() => float_repr(x),
            _ => self.general(x, precision.max(1)),
        };
        let is_upper = self.style.is_some_and(|style| style.is_uppercase());
        let digits = if is_upper { digits.to_uppercase() } else { digits };
        Some(self.number(number.is_sign_negative() && !x.is_nan(), "", &digits, 3))
    }

    /// So many significant digits, in the notation that suits the size.
    fn general(&self, x: f64, significant: usize) -> String {
        let scientific = format!("{x:.*e}", significant - 1);
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
        let power: i64 = exponent.parse().unwrap_or_default();
        let trim = |digits: &str| match digits.contains('.') && !self.alternate {
            true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
            false => digits.to_owned(),
        };
        // Without a style, a whole number still shows that it is a float.
        let marks_float = self.style.is_none();
        if !(-4..significant as i64 - i64::from(marks_float)).contains(&power) && x != 0.0 {
            return signed_exponent(&format!("{}e{exponent}", trim(mantissa)));
        }
        let fixed = trim(&format!("{x:.*}", (significant as i64 - 1 - power) as usize));
        if marks_float && !fixed.contains('.') { fixed + ".0" } else { fixed }
    }
}

impl Vm {
    /// `format(value, specification)`.
    pub fn format(&mut self, value: &Value, specification: &str) -> Outcome<Str> {
        if let Some(method) = self.special(value, "__format__")? {
            let text = self.call(&method, [value.clone(), Value::str(specification)])?;
            return self.text(&text);
        }
        if specification.is_empty() {
            return self.python_str(value);
        }
        let name = self.type_name(value);
        let Some(parsed) = Specification::parse(specification) else {
            let message =
                format!("Invalid format specifier '{specification}' for object of type '{name}'");
            return Err(self.raise("ValueError", message));
        };
        self.require_room(parsed.width, 4)?;
        if matches!(plain(value), Value::Str(_)) {
            if let Some(separator) = parsed.grouping {
                return Err(
                    self.raise("ValueError", format!("Cannot specify '{separator}' with 's'."))
                );
            } else if parsed.sign.is_some() {
                return Err(self.raise("ValueError", "Sign not allowed in string format specifier"));
            }
        }
        let is_float_style = parsed.style.is_some_and(|style| "eEfFgG%".contains(style));
        let text = match (plain(value), Number::of(&plain(value))) {
            (Value::Str(text), _) => {
                parsed.style.is_none_or(|it| it == 's').then(|| parsed.string(&text))
            }
            (_, Some(number)) => match number.as_big().filter(|_| !is_float_style) {
                Some(_) if parsed.precision.is_some() => {
                    let message = "Precision not allowed in integer format specifier";
                    return Err(self.raise("ValueError", message));
                }
                Some(integer) => parsed.integer(&integer),
                None => parsed.float(self.float_of(&number)?),
            },
            _ => {
                return Err(
                    self.type_error(value, "unsupported format string passed to {}.__format__")
                );
            }
        };
        text.map(Str::from).ok_or_else(|| {
            let code = parsed.style.unwrap_or_default();
            self.raise(
                "ValueError",
                format!("Unknown format code '{code}' for object of type '{name}'"),
            )
        })
    }

    /// `template % arguments`.
    pub(super) fn format_percent(&mut self, template: &str, arguments: &Value) -> Outcome<String> {
        let (values, is_mapping) = match plain(arguments) {
            Value::Tuple(items) => (items.to_vec(), false),
            other => (
                vec![arguments.clone()],
                matches!(other, Value::Table(it) if it.kind == TableKind::Dict),
            ),
        };
        let mut values = values.into_iter();
        let (mut text, mut reader) = (String::new(), Reader(template));
        while let Some((literal, rest)) = reader.0.split_once('%') {
            text.push_str(literal);
            reader.0 = rest;
            if reader.one_of("%").is_some() {
                text.push('%');
                continue;
            }
            let mut named = None;
            if let Some((key, rest)) = rest.strip_prefix('(').and_then(|it| it.split_once(')')) {
                (named, reader.0) = (Some(self.subscript(arguments, &Value::str(key))?), rest);
            }
            let mut next = |vm: &mut Vm| {
                let value = named.take().or_else(|| values.next());
                value.ok_or_else(|| vm.raise("TypeError", "not enough arguments for format string"))
            };
            let specification = self.percent_specification(&mut reader, &mut next)?;
            let value = next(self)?;
            text.push_str(&self.percent_field(specification, &value)?);
        }
        if values.next().is_some() && !is_mapping {
            return Err(
                self.raise("TypeError", "not all arguments converted during string formatting")
            );
        }
        Ok(text + reader.0)
    }

    fn percent_specification(
        &mut self,
        reader: &mut Reader,
        next: &mut dyn FnMut(&mut Vm) -> Outcome<Value>,
    ) -> Outcome<Specification> {
        let flags: String = std::iter::from_fn(|| reader.one_of("-+ #0")).collect();
        let mut amount = |vm: &mut Vm, reader: &mut Reader| match reader.one_of("*") {
            Some(_) => next(vm).and_then(|it| vm.index(&it)).map(|it| it.unsigned_abs() as usize),
            None => Ok(reader.number().unwrap_or(0)),
        };
        let width = amount(self, reader)?;
        let precision = reader.one_of(".").map(|_| amount(self, reader)).transpose()?;
        self.require_room(width, 4)?;
        reader.one_of("hlL");
        let Some(style) = reader.one_of("diuoxXeEfFgGcrsa") else {
            let message = match reader.0.chars().next() {
                Some(it) => format!("unsupported format character '{it}' ({:#x})", u32::from(it)),
                None => "incomplete format".to_owned(),
            };
            return Err(self.raise("ValueError", message));
        };
        let is_left = flags.contains('-');
        let zero = flags.contains('0') && !is_left && !"crsa".contains(style);
        Ok(Specification {
            align: if is_left { Some('<') } else { (!zero).then_some('>') },
            sign: ['+', ' '].into_iter().find(|sign| flags.contains(*sign)),
            alternate: flags.contains('#'),
            style: Some(if "iu".contains(style) { 'd' } else { style }),
            zero,
            width,
            precision,
            ..Specification::default()
        })
    }

    fn percent_field(&mut self, specification: Specification, value: &Value) -> Outcome<String> {
        let style = specification.style.unwrap_or('s');
        let text = match (style, Number::of(&plain(value))) {
            ('s', _) | ('c', None) => Some(specification.string(&self.python_str(value)?)),
            ('r' | 'a', _) => Some(specification.string(&self.repr(value)?)),
            ('d', Some(Number::Float(x))) => {
                BigInt::from_f64(x).and_then(|it| specification.integer(&it))
            }
            ('d', None)
                if let Some(whole) =
                    self.call_special("__int__", std::slice::from_ref(value))? =>
            {
                Number::of(&whole).and_then(|number| specification.integer(&number.as_big()?))
            }
            ('d' | 'o' | 'x' | 'X' | 'c', number) => {
                number.and_then(|number| specification.integer(&number.as_big()?))
            }
            (_, Some(number)) => specification.float(self.float_of(&number)?),
            (_, None) => match self.call_special("__float__", std::slice::from_ref(value))? {
                Some(Value::Double(x)) => specification.float(x),
                _ => return Err(self.type_error(value, "must be real number, not {}")),
            },
        };
        let wanted = if style == 'd' { "a real number" } else { "an integer" };
        text.ok_or_else(|| {
            self.type_error(value, &format!("%{style} format: {wanted} is required, not {{}}"))
        })
    }
}
