//! JSON, one object to a line. The schema is the union of what the objects have, in alphabetical order.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::json_syntax::{Kind, Leniency, NON_NUMERIC, Node};
use super::options::{Options, Patterns};
use crate::libraries::sql::data::time::MICROS_PER_SECOND;
use crate::libraries::sql::data::{DataType, Datum, Decimal, Field, Row};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::cast;

const MAX_PRECISION: usize = DataType::MAX_PRECISION as usize;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Json {
    pub multi_line: bool,
    /// Whether a string column gets another kind of value just as it is written. Only files do.
    pub keeps_text: bool,
    primitives_as_string: bool,
    prefers_decimals: bool,
    infers_timestamps: bool,
    drops_null_fields: bool,
    leniency: Leniency,
    patterns: Patterns,
}

impl Json {
    pub fn new(options: &Options) -> SqlResult<Json> {
        let usual = Leniency::USUAL;
        Ok(Json {
            multi_line: options.flag("multiLine", false)?,
            keeps_text: true,
            primitives_as_string: options.flag("primitivesAsString", false)?,
            prefers_decimals: options.flag("prefersDecimal", false)?,
            infers_timestamps: options.flag("inferTimestamp", false)?,
            drops_null_fields: options.flag("dropFieldIfAllNull", false)?,
            leniency: Leniency {
                any_escape: options.flag("allowBackslashEscapingAnyCharacter", usual.any_escape)?,
                control_characters: options.flag("allowUnquotedControlChars", false)?,
                comments: options.flag("allowComments", usual.comments)?,
                unquoted_names: options.flag("allowUnquotedFieldNames", usual.unquoted_names)?,
                single_quotes: options.flag("allowSingleQuotes", usual.single_quotes)?,
                leading_zeros: options.flag("allowNumericLeadingZeros", usual.leading_zeros)?,
                non_numeric: options.flag("allowNonNumericNumbers", usual.non_numeric)?,
            },
            patterns: Patterns::new(options)?,
        })
    }

    /// The objects in a record: itself, or the elements of an array.
    fn objects<'a>(&self, record: &'a str) -> Option<Vec<Node<'a>>> {
        let all = match self.leniency.parse(record)? {
            Node { kind: Kind::Array(items), .. } => items,
            other => vec![other],
        };
        all.iter().all(|it| matches!(it.kind, Kind::Object(_))).then_some(all)
    }

    /// `None` if it is malformed.
    pub(super) fn infer_record(&self, record: &str) -> Option<DataType> {
        self.objects(record).map(|objects| self.common_type(&objects))
    }

    fn common_type(&self, nodes: &[Node]) -> DataType {
        nodes.iter().fold(DataType::Null, |so_far, node| merge(&so_far, &self.infer(node)))
    }

    fn infer(&self, node: &Node) -> DataType {
        match &node.kind {
            Kind::Null => DataType::Null,
            Kind::String(text) if text.is_empty() => DataType::Null,
            Kind::String(text) => {
                let is_time = |text: &str| {
                    let (patterns, time) = (&self.patterns, &DataType::Timestamp);
                    patterns.may_infer(text, time) && patterns.parse(text, time).is_some()
                };
                match self.decimal(&text.replace(',', "")) {
                    Some(decimal) => decimal,
                    None if self.infers_timestamps && is_time(text) => DataType::Timestamp,
                    None => DataType::String,
                }
            }
            Kind::Array(items) => DataType::array(self.common_type(items), true),
            Kind::Object(members) => {
                let fields =
                    members.iter().map(|(name, it)| Field::new(name, self.infer(it), true));
                let mut fields = Vec::from_iter(fields);
                fields.sort_by(|a, b| a.name.cmp(&b.name));
                DataType::Struct(fields.into())
            }
            _ if self.primitives_as_string => DataType::String,
            Kind::Bool(_) => DataType::Boolean,
            Kind::Double(_) => self.decimal(node.text).unwrap_or(DataType::Double),
            Kind::Integer if node.text.parse::<i64>().is_ok() => DataType::Long,
            Kind::Integer => match node.text.trim_start_matches(['-', '0']).len() {
                digits @ ..=MAX_PRECISION => DataType::Decimal(digits as u8, 0),
                _ => DataType::Double,
            },
        }
    }

    /// The type of a number under `prefersDecimal`.
    fn decimal(&self, text: &str) -> Option<DataType> {
        let number = self.prefers_decimals.then(|| Decimal::parse(text))??;
        Some(DataType::Decimal(number.precision().max(number.scale), number.scale))
    }

    /// What was always null becomes text, and what was always `{}` or has no name goes.
    pub fn settle(&self, found: &DataType) -> Option<DataType> {
        if *found == DataType::Null {
            return (!self.drops_null_fields).then_some(DataType::String);
        }
        let settled = |it: &Field| Some(Field::new(&it.name, self.settle(&it.data_type)?, true));
        let named = found.fields().iter().filter(|it| !it.name.is_empty());
        let fields = Vec::from_iter(named.filter_map(settled));
        (!found.is_nested() || !fields.is_empty()).then(|| found.with_fields(fields))
    }

    /// Also says whether the record was sound.
    pub(super) fn parse(
        &self,
        record: &str,
        schema: &[Field],
        columns: &[usize],
    ) -> (Vec<Row>, bool) {
        let Some(objects) = self.objects(record) else {
            return (vec![vec![Datum::Null; columns.len()]], false);
        };
        let mut is_sound = true;
        let mut row = |object: &Node| {
            columns.iter().map(|&at| self.member(object, &schema[at], &mut is_sound)).collect()
        };
        (objects.iter().map(&mut row).collect(), is_sound)
    }

    /// `from_json`. Also says whether the text was sound.
    pub fn read(&self, text: &str, to: &DataType) -> (Datum, bool) {
        let mut is_sound = true;
        match self.leniency.parse(text).and_then(|it| self.convert(&it, to, &mut is_sound)) {
            Some(value) => (value, is_sound),
            None => (Datum::Null, false),
        }
    }

    fn member(&self, object: &Node, field: &Field, is_sound: &mut bool) -> Datum {
        let Kind::Object(members) = &object.kind else { return Datum::Null };
        let found = members.iter().rfind(|(name, _)| *name == field.name);
        let value =
            found.map_or(Some(Datum::Null), |it| self.convert(&it.1, &field.data_type, is_sound));
        *is_sound &= value.is_some();
        value.unwrap_or_default()
    }

    /// A field that does not fit is null, but an element that does not spoils its array or map.
    fn convert(&self, node: &Node, to: &DataType, is_sound: &mut bool) -> Option<Datum> {
        match (&node.kind, to) {
            (Kind::Null, _) => Some(Datum::Null),
            (
                Kind::String(text),
                DataType::String | DataType::Decimal(..) | DataType::Interval(..),
            ) => self.patterns.parse(text, to),
            (Kind::String(text), _) if to.is_datetime() => self.patterns.parse(text, to),
            (Kind::String(text), DataType::Binary) => {
                BASE64_STANDARD.decode(text).ok().map(|bytes| Datum::Binary(bytes.into()))
            }
            (Kind::String(text), DataType::Float | DataType::Double) => {
                let number = NON_NUMERIC.iter().find(|(name, _)| name == text);
                number.filter(|_| self.leniency.non_numeric).map(|it| Datum::Double(it.1))
            }
            (_, DataType::String) if self.keeps_text => Some(Datum::str(node.text)),
            (_, DataType::String) => Some(compact(node).into()),
            (Kind::Bool(truth), DataType::Boolean) => Some(Datum::Bool(*truth)),
            (Kind::Double(number), DataType::Double) => Some(Datum::Double(*number)),
            (Kind::Integer | Kind::Double(_), _) if to.is_numeric() => cast::parse(node.text, to),
            (Kind::Integer, DataType::Timestamp) => {
                let seconds = node.text.parse::<i64>().ok();
                seconds.and_then(|it| it.checked_mul(MICROS_PER_SECOND)).map(Datum::Timestamp)
            }
            (Kind::Array(items), DataType::Array(element)) => {
                items.iter().map(|it| self.convert(it, &element.data_type, is_sound)).collect()
            }
            (Kind::Object(_), DataType::Struct(fields)) => {
                Some(fields.iter().map(|field| self.member(node, field, is_sound)).collect())
            }
            (Kind::Object(members), DataType::Map(parts)) => {
                let entry = |(key, it): &(String, Node)| {
                    let value = self.convert(it, &parts[1].data_type, is_sound)?;
                    Some(Datum::from_iter([Datum::str(key), value]))
                };
                members.iter().map(entry).collect()
            }
            _ => None,
        }
    }
}

/// Values of different kinds meet as text.
pub(super) fn merge(a: &DataType, b: &DataType) -> DataType {
    match (a, b) {
        _ if a == b => a.clone(),
        (DataType::Null, other) | (other, DataType::Null) => other.clone(),
        (DataType::Array(x), DataType::Array(y)) => {
            DataType::array(merge(&x.data_type, &y.data_type), true)
        }
        // Names that differ only in case are one, but only between objects that are alike otherwise.
        (DataType::Struct(x), DataType::Struct(y))
            if x.len() == y.len()
                && x.iter().zip(y.iter()).all(|(x, y)| x.name.eq_ignore_ascii_case(&y.name)) =>
        {
            let field = |(x, y): (&Field, &Field)| {
                Field::new(&x.name, merge(&x.data_type, &y.data_type), true)
            };
            DataType::Struct(x.iter().zip(y.iter()).map(field).collect())
        }
        (DataType::Struct(x), DataType::Struct(y)) => {
            // A name that one object has twice stays twice, and so is found to be a mistake.
            let mut all = BTreeMap::<(&str, usize), DataType>::new();
            let runs = [x, y].into_iter().flat_map(|it| it.chunk_by(|a, b| a.name == b.name));
            for (copy, field) in runs.flat_map(|run| run.iter().enumerate()) {
                let known = all.entry((field.name.as_str(), copy)).or_default();
                *known = merge(known, &field.data_type);
            }
            DataType::Struct(all.into_iter().map(|(key, it)| Field::new(key.0, it, true)).collect())
        }
        _ if let (Some((p, s)), Some((q, t))) = (a.digits(), b.digits()) => {
            match ((p - s).max(q - t) + s.max(t), s.max(t)) {
                (precision @ ..=DataType::MAX_PRECISION, scale) => {
                    DataType::Decimal(precision, scale)
                }
                _ => DataType::Double,
            }
        }
        _ if a.is_numeric() && b.is_numeric() => DataType::Double,
        _ => DataType::String,
    }
}

/// The standard text of a value, without spaces.
pub(super) fn compact(node: &Node) -> String {
    match &node.kind {
        Kind::Null | Kind::Bool(_) | Kind::Integer => node.text.to_owned(),
        Kind::Double(number) => Datum::Double(*number).show(&DataType::Double, ""),
        Kind::String(text) => quoted(text),
        Kind::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(compact)).join(",")),
        Kind::Object(members) => object(members.iter().map(|(name, it)| (&**name, compact(it)))),
    }
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// From the name and the text of each member.
pub(super) fn object(members: impl Iterator<Item = (impl AsRef<str>, String)>) -> String {
    let members = members.map(|(name, text)| format!("{}:{text}", quoted(name.as_ref())));
    format!("{{{}}}", Vec::from_iter(members).join(","))
}

/// `get_json_object`, for a path such as `$.tags[0]`, or `$.items[*].name` with one `[*]`.
pub fn extract(text: &str, path: &str) -> Option<String> {
    let (root, path) = (Leniency::USUAL.parse(text)?, path.strip_prefix('$')?);
    let Some((outer, inner)) = path.split_once("[*]") else {
        let node = follow(&root, path)?;
        return match &node.kind {
            Kind::Null => None,
            Kind::String(text) => Some(text.clone()),
            _ => Some(compact(node)),
        };
    };
    let Kind::Array(items) = &follow(&root, outer)?.kind else { return None };
    let is_there = |it: &&Node| inner.is_empty() || !matches!(it.kind, Kind::Null);
    let found = items.iter().filter_map(|it| follow(it, inner)).filter(is_there);
    let mut found = Vec::from_iter(found.map(compact));
    if found.len() > 1 { Some(format!("[{}]", found.join(","))) } else { found.pop() }
}

fn follow<'n, 'a>(start: &'n Node<'a>, path: &str) -> Option<&'n Node<'a>> {
    let steps = path.replace([']', '\''], "");
    steps.split(['.', '[']).skip(1).try_fold(start, |node, step| match &node.kind {
        Kind::Array(items) => items.get(step.parse::<usize>().ok()?),
        Kind::Object(members) => members.iter().find(|(name, _)| name == step).map(|it| &it.1),
        _ => None,
    })
}
