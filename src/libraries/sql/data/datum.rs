//! The value of one cell, and how a row travels in an RDD.
//!
//! A function computes with `Datum`s, and an operator holds many rows as a `Batch`. To a script, the
//! cache and the trace a row is an ordinary record: a tuple, in which decimals, dates, timestamps and
//! bytes are text, so that the page shows it as a reader expects.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{DataType, Decimal, Field, Zone, compare_doubles, interval, time};
use crate::lang::jvm::write_floating;
use crate::lang::value::{Str, Value};

pub type Row = Vec<Datum>;

/// Its order is that of `ORDER BY`, and its equality that of `GROUP BY`: nulls come first and
/// equal each other, and so does NaN, which comes last. Both sides must be of one type.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Datum {
    #[default]
    Null,
    Bool(bool),
    /// Of any integral type, or the months or microseconds of an interval.
    Int(i64),
    /// A float or a double.
    Double(f64),
    Decimal(Decimal),
    Str(#[serde(serialize_with = "write_text", deserialize_with = "read_text")] Str),
    Binary(Rc<[u8]>),
    Date(i32),
    Timestamp(i64),
    /// An array's elements, a struct's fields, or a map's entries, each a list of two.
    List(Rc<[Datum]>),
}

pub fn encode_row(row: &[Datum], schema: &[Field]) -> Value {
    Value::tuple(row.iter().zip(schema).map(|(datum, field)| datum.to_value(&field.data_type)))
}

/// For a record that `encode_row` made.
pub fn decode_row(record: &Value, schema: &[Field]) -> Row {
    let Value::Tuple(cells) = record else { return vec![Datum::Null; schema.len()] };
    let decode = |(cell, field): (&Value, &Field)| Datum::from_value(cell, &field.data_type);
    cells.iter().zip(schema).map(|cell| decode(cell).unwrap_or_default()).collect()
}

impl Datum {
    pub fn str(text: &str) -> Datum {
        Datum::Str(Str::new(text))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Datum::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Datum::Bool(true))
    }

    // The analyzer has checked the types, so these need not fail.

    pub fn int(&self) -> i64 {
        match *self {
            Datum::Int(number) | Datum::Timestamp(number) => number,
            Datum::Date(days) => days.into(),
            _ => 0,
        }
    }

    pub fn double(&self) -> f64 {
        match *self {
            Datum::Double(number) => number,
            Datum::Decimal(number) => number.to_double(),
            _ => self.int() as f64,
        }
    }

    pub fn decimal(&self) -> Decimal {
        if let Datum::Decimal(number) = self { *number } else { self.int().into() }
    }

    pub fn text(&self) -> &str {
        if let Datum::Str(text) = self { text } else { "" }
    }

    /// Those of a string are its UTF-8.
    pub fn bytes(&self) -> &[u8] {
        if let Datum::Binary(bytes) = self { bytes } else { self.text().as_bytes() }
    }

    pub fn items(&self) -> &[Datum] {
        if let Datum::List(items) = self { items } else { &[] }
    }

    pub fn to_value(&self, data_type: &DataType) -> Value {
        match (self, data_type) {
            (Datum::Null, _) => Value::Null,
            (Datum::Bool(truth), _) => Value::Bool(*truth),
            (Datum::Int(number), DataType::Byte) => Value::Byte(*number as i8),
            (Datum::Int(number), DataType::Short) => Value::Short(*number as i16),
            (Datum::Int(number), DataType::Int) => Value::Int(*number as i32),
            (Datum::Int(number), _) => Value::Long(*number),
            (Datum::Double(number), DataType::Float) => Value::Float(*number as f32),
            (Datum::Double(number), _) => Value::Double(*number),
            (Datum::Str(text), _) => Value::Str(text.clone()),
            (Datum::List(items), DataType::Array(element)) => {
                Value::array(items.iter().map(|item| item.to_value(&element.data_type)).collect())
            }
            (Datum::List(entries), DataType::Map(fields)) => {
                Value::array(entries.iter().map(|it| encode_row(it.items(), &fields[..])).collect())
            }
            (Datum::List(fields), _) => encode_row(fields, data_type.fields()),
            _ => self.show(data_type, "").into(),
        }
    }

    /// `None` if the value is not of that type.
    pub fn from_value(value: &Value, data_type: &DataType) -> Option<Datum> {
        Some(match (value, data_type) {
            (Value::Null, _) => Datum::Null,
            (Value::Bool(truth), DataType::Boolean) => Datum::Bool(*truth),
            (Value::Str(text), DataType::String) => Datum::Str(text.clone()),
            (Value::Str(text), &DataType::Decimal(precision, scale)) => {
                Datum::Decimal(Decimal::parse(text)?.fit(precision, scale)?)
            }
            (Value::Str(text), DataType::Date) => Datum::Date(time::parse_date(text)?),
            (Value::Str(text), DataType::Timestamp | DataType::TimestampNtz) => {
                Datum::Timestamp(time::parse_timestamp(text)?)
            }
            (Value::Str(text), DataType::Binary) => {
                let digits = text.strip_prefix('[')?.strip_suffix(']')?.split_whitespace();
                Datum::Binary(
                    digits.map(|it| u8::from_str_radix(it, 16).ok()).collect::<Option<_>>()?,
                )
            }
            (Value::Array(array), DataType::Binary) => {
                let byte = |it: &Value| Some(it.as_long()? as u8);
                Datum::Binary(array.items.borrow().iter().map(byte).collect::<Option<_>>()?)
            }
            (Value::Double(_) | Value::Float(_), DataType::Double) => {
                Datum::Double(value.as_double()?)
            }
            (Value::Double(_) | Value::Float(_), DataType::Float) => {
                Datum::Double((value.as_double()? as f32).into())
            }
            (Value::Array(array), DataType::Array(_) | DataType::Map(_)) => {
                let item = |item: &Value| match data_type {
                    DataType::Array(element) => Datum::from_value(item, &element.data_type),
                    _ => Datum::from_fields(item, data_type.fields()),
                };
                Datum::List(array.items.borrow().iter().map(item).collect::<Option<_>>()?)
            }
            (_, DataType::Struct(fields)) => Datum::from_fields(value, fields)?,
            _ if data_type.is_integral() || data_type.is_interval() => {
                Datum::Int(value.as_long().filter(|number| data_type.holds(*number))?)
            }
            _ => return None,
        })
    }

    fn from_fields(value: &Value, fields: &[Field]) -> Option<Datum> {
        let Value::Tuple(cells) = value else { return None };
        let datums =
            cells.iter().zip(fields).map(|(it, field)| Datum::from_value(it, &field.data_type));
        (cells.len() == fields.len()).then(|| datums.collect::<Option<_>>().map(Datum::List))?
    }

    /// The value with each of its parts of the type `part` changed.
    pub fn map_parts(
        &self,
        of: &DataType,
        part: &DataType,
        change: &dyn Fn(&Datum) -> Datum,
    ) -> Datum {
        let each = |items: &[Datum]| {
            let typed = items.iter().zip(of.fields().iter().cycle());
            typed.map(|(it, field)| it.map_parts(&field.data_type, part, change)).collect()
        };
        match (self, of) {
            _ if self.is_null() || !of.contains(part) => self.clone(),
            (Datum::List(entries), DataType::Map(_)) => {
                entries.iter().map(|entry| -> Datum { each(entry.items()) }).collect()
            }
            (Datum::List(items), _) => each(items),
            _ => change(self),
        }
    }

    /// For showing it: its timestamps as a clock in that zone has them.
    pub fn in_zone(&self, data_type: &DataType, zone: Zone) -> Datum {
        self.map_parts(data_type, &DataType::Timestamp, &|it| {
            Datum::Timestamp(zone.local(it.int()))
        })
    }

    /// As `show` and a cast to a string write it. They differ in their word for `null`.
    pub fn show(&self, data_type: &DataType, null: &str) -> String {
        let fields = |items: &[Datum], separator: &str| {
            let typed = items.iter().zip(data_type.fields().iter().cycle());
            let shown: Vec<_> = typed.map(|(it, field)| it.show(&field.data_type, null)).collect();
            shown.join(separator)
        };
        match self {
            Datum::Null => null.to_owned(),
            Datum::Bool(truth) => truth.to_string(),
            Datum::Int(amount) if let DataType::Interval(from, to) = *data_type => {
                interval::format(*amount, from, to)
            }
            Datum::Int(number) => number.to_string(),
            Datum::Double(number) => {
                let mut text = String::new();
                match data_type {
                    DataType::Float => write_floating(*number as f32, &mut text),
                    _ => write_floating(*number, &mut text),
                }
                text
            }
            Datum::Decimal(number) => number.to_string(),
            Datum::Str(text) => text.to_string(),
            Datum::Binary(bytes) => {
                format!(
                    "[{}]",
                    Vec::from_iter(bytes.iter().map(|it| format!("{it:02X}"))).join(" ")
                )
            }
            Datum::Date(days) => time::format_date(*days),
            Datum::Timestamp(micros) => time::format_timestamp(*micros),
            Datum::List(items) => match data_type {
                DataType::Array(_) => format!("[{}]", fields(items, ", ")),
                DataType::Map(_) => {
                    let entries: Vec<_> =
                        items.iter().map(|it| fields(it.items(), " -> ")).collect();
                    format!("{{{}}}", entries.join(", "))
                }
                _ => format!("{{{}}}", fields(items, ", ")),
            },
        }
    }
}

impl Ord for Datum {
    fn cmp(&self, other: &Datum) -> Ordering {
        match (self, other) {
            (Datum::Null, _) | (_, Datum::Null) => other.is_null().cmp(&self.is_null()),
            (Datum::Bool(a), Datum::Bool(b)) => a.cmp(b),
            (Datum::Str(a), Datum::Str(b)) => (**a).cmp(b),
            (Datum::Double(a), Datum::Double(b)) => compare_doubles(*a, *b),
            (Datum::Decimal(a), Datum::Decimal(b)) => a.compare(*b),
            (Datum::Binary(a), Datum::Binary(b)) => a.cmp(b),
            (Datum::List(a), Datum::List(b)) => a.cmp(b),
            _ => self.int().cmp(&other.int()),
        }
    }
}

impl PartialOrd for Datum {
    fn partial_cmp(&self, other: &Datum) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Datum {
    fn eq(&self, other: &Datum) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Datum {}

impl Hash for Datum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Datum::Bool(truth) => truth.hash(state),
            Datum::Double(number) if number.is_nan() => {}
            // Adding 0 turns -0.0 into 0.0.
            Datum::Double(number) => (number + 0.0).to_bits().hash(state),
            Datum::Decimal(number) => number.unscaled.hash(state),
            Datum::Str(text) => (**text).hash(state),
            Datum::Binary(bytes) => bytes.hash(state),
            Datum::List(items) => items.hash(state),
            _ => self.int().hash(state),
        }
    }
}

impl From<String> for Datum {
    fn from(text: String) -> Datum {
        Datum::Str(text.into())
    }
}

impl FromIterator<Datum> for Datum {
    fn from_iter<I: IntoIterator<Item = Datum>>(items: I) -> Datum {
        Datum::List(items.into_iter().collect())
    }
}

fn write_text<S: Serializer>(text: &Str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

fn read_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Str, D::Error> {
    String::deserialize(deserializer).map(Str::from)
}
