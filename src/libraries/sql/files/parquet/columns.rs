//! A file's schema, in Spark's types.
//!
//! Parquet stores only the *leaves* of a nested column. Each value there has a *definition level*,
//! the number of optional or repeated ancestors that are present, and a *repetition level*, the
//! depth of the list that it continues. A `Column` knows the levels that concern it.

use parquet::basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::Type;

use crate::libraries::sql::data::{DataType, Datum, Decimal, Field};

#[derive(Clone)]
pub struct Column {
    pub field: Field,
    /// At a lower definition level it is null.
    pub defined: i16,
    /// The numbers of the leaves below it.
    pub leaves: Vec<usize>,
    pub shape: Shape,
}

#[derive(Clone)]
pub enum Shape {
    Leaf(Leaf),
    Struct(Vec<Column>),
    /// An array or a map. A value with this repetition level starts its next element.
    List(Box<Column>, i16),
    /// What it holds, which we have no type for.
    Lacking(&'static str),
}

/// How the numbers or bytes of a leaf become values.
#[derive(Clone)]
pub struct Leaf {
    pub data_type: DataType,
    pub is_unsigned: bool,
    is_millis: bool,
}

/// The definition level and the repetition level so far.
type Levels = (i16, i16);

pub fn of(root: &Type) -> Vec<Column> {
    let mut next_leaf = 0;
    let fields = if root.is_group() { root.get_fields() } else { &[] };
    fields.iter().map(|node| column(node, (0, 0), &mut next_leaf)).collect()
}

fn column(node: &Type, (defined, depth): Levels, next_leaf: &mut usize) -> Column {
    if is_repeated(node) {
        let element = value(node, (defined + 1, depth + 1), next_leaf);
        let array = DataType::array(element.field.data_type.clone(), true);
        let (field, leaves) = (Field::new(node.name(), array, true), element.leaves.clone());
        return Column { field, defined, leaves, shape: Shape::List(Box::new(element), depth + 1) };
    }
    value(node, (defined + i16::from(node.is_optional()), depth), next_leaf)
}

/// What `node` holds where it is present.
fn value(node: &Type, levels: Levels, next_leaf: &mut usize) -> Column {
    let first = *next_leaf;
    let (data_type, shape) = if node.is_primitive() {
        *next_leaf += 1;
        match Leaf::of(node) {
            Ok(leaf) => (leaf.data_type.clone(), Shape::Leaf(leaf)),
            Err(kind) => (DataType::Null, Shape::Lacking(kind)),
        }
    } else {
        group(node, levels, next_leaf)
    };
    let field = Field::new(node.name(), data_type, true);
    Column { field, defined: levels.0, leaves: (first..*next_leaf).collect(), shape }
}

fn group(node: &Type, levels: Levels, next_leaf: &mut usize) -> (DataType, Shape) {
    let inner = (levels.0 + 1, levels.1 + 1);
    let info = node.get_basic_info();
    let only = match node.get_fields() {
        [only] if is_repeated(only) => Some(&**only),
        _ => None,
    };
    let parts = only.filter(|it| it.is_group()).map_or(&[][..], Type::get_fields);
    match (info.converted_type(), only, parts) {
        (ConvertedType::LIST, Some(repeated), _) => {
            // Old writers left out the level between the list and its element.
            let is_old = repeated.name() == "array" || repeated.name().ends_with("_tuple");
            let element = match parts {
                [element] if !is_old => column(element, inner, next_leaf),
                _ => value(repeated, inner, next_leaf),
            };
            let array = DataType::array(element.field.data_type.clone(), true);
            (array, Shape::List(Box::new(element), inner.1))
        }
        (ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE, Some(repeated), [_, _]) => {
            let entry = value(repeated, inner, next_leaf);
            let [key, value] =
                [0, 1].map(|at| entry.field.data_type.fields()[at].data_type.clone());
            (DataType::map(key, value, true), Shape::List(Box::new(entry), inner.1))
        }
        _ => {
            let parts = node.get_fields().iter().map(|part| column(part, levels, next_leaf));
            let parts = Vec::from_iter(parts);
            let fields = DataType::Struct(parts.iter().map(|it| it.field.clone()).collect());
            match info.logical_type_ref() {
                Some(LogicalType::Variant(_)) => (fields, Shape::Lacking("a variant")),
                _ if parts.is_empty() => (fields, Shape::Lacking("an empty struct")),
                _ => (fields, Shape::Struct(parts)),
            }
        }
    }
}

fn is_repeated(node: &Type) -> bool {
    let info = node.get_basic_info();
    info.has_repetition() && info.repetition() == Repetition::REPEATED
}

impl Column {
    pub fn lacking(&self) -> Option<&'static str> {
        match &self.shape {
            Shape::Leaf(_) => None,
            Shape::Struct(parts) => parts.iter().find_map(Column::lacking),
            Shape::List(element, _) => element.lacking(),
            Shape::Lacking(kind) => Some(kind),
        }
    }

    /// Without the fields that `wanted` lacks. One always stays, to tell where the struct is null.
    pub fn narrowed(&self, wanted: &DataType) -> Column {
        let (shape, parts) = match (&self.shape, &self.field.data_type, wanted) {
            (Shape::Struct(parts), _, DataType::Struct(fields)) => {
                let narrowed = |part: &Column| {
                    let field =
                        fields.iter().find(|it| it.name.eq_ignore_ascii_case(&part.field.name));
                    Some(part.narrowed(&field?.data_type))
                };
                let mut kept = Vec::from_iter(parts.iter().filter_map(narrowed));
                kept.extend(kept.is_empty().then(|| parts[0].clone()));
                (Shape::Struct(kept.clone()), kept)
            }
            (Shape::List(element, depth), DataType::Array(_), DataType::Array(field)) => {
                let element = element.narrowed(&field.data_type);
                (Shape::List(Box::new(element.clone()), *depth), vec![element])
            }
            _ => return self.clone(),
        };
        let fields = parts.iter().map(|it| it.field.clone()).collect();
        let field =
            Field { data_type: self.field.data_type.with_fields(fields), ..self.field.clone() };
        let leaves = parts.into_iter().flat_map(|it| it.leaves).collect();
        Column { field, defined: self.defined, leaves, shape }
    }

    /// Adds its leaves, from left to right.
    pub fn list_leaves<'a>(&'a self, all: &mut Vec<&'a Leaf>) {
        match &self.shape {
            Shape::Leaf(leaf) => all.push(leaf),
            Shape::Struct(parts) => parts.iter().for_each(|part| part.list_leaves(all)),
            Shape::List(element, _) => element.list_leaves(all),
            Shape::Lacking(_) => {}
        }
    }
}

impl Leaf {
    fn of(node: &Type) -> Result<Leaf, &'static str> {
        use ConvertedType::*;
        let info = node.get_basic_info();
        let (physical, named) = (node.get_physical_type(), info.converted_type());
        let mut is_millis = named == TIMESTAMP_MILLIS;
        let data_type = match (physical, named, info.logical_type_ref()) {
            (Physical::FIXED_LEN_BYTE_ARRAY, ..)
                if matches!(node, Type::PrimitiveType { type_length: ..=0, .. }) =>
            {
                return Err("values of no length");
            }
            (_, _, Some(LogicalType::Unknown)) => DataType::Null,
            (_, _, Some(LogicalType::Timestamp(it))) if it.unit == TimeUnit::NANOS => {
                return Err("timestamps in nanoseconds");
            }
            (_, _, Some(LogicalType::Timestamp(it))) => {
                is_millis = it.unit == TimeUnit::MILLIS;
                if it.is_adjusted_to_u_t_c { DataType::Timestamp } else { DataType::TimestampNtz }
            }
            (_, DECIMAL, _) => match (node.get_precision(), node.get_scale()) {
                (digits @ 1..=38, scale @ 0..=38) => DataType::Decimal(digits as u8, scale as u8),
                _ => return Err("decimals of more than 38 digits"),
            },
            (_, TIMESTAMP_MILLIS | TIMESTAMP_MICROS, _) | (Physical::INT96, ..) => {
                DataType::Timestamp
            }
            (_, DATE, _) => DataType::Date,
            (_, INT_8, _) => DataType::Byte,
            (_, INT_16 | UINT_8, _) => DataType::Short,
            (_, INT_32 | UINT_16, _) | (Physical::INT32, NONE, None) => DataType::Int,
            (_, INT_64 | UINT_32, _) | (Physical::INT64, NONE, None) => DataType::Long,
            (_, UINT_64, _) => DataType::Decimal(20, 0),
            (_, UTF8 | ENUM | JSON, _) => DataType::String,
            (Physical::BOOLEAN, ..) => DataType::Boolean,
            (Physical::FLOAT, ..) => DataType::Float,
            (Physical::DOUBLE, ..) => DataType::Double,
            (_, BSON, _) | (_, NONE, None) => DataType::Binary,
            _ => return Err("times of day or another rare type"),
        };
        Ok(Leaf { data_type, is_unsigned: matches!(named, UINT_32 | UINT_64), is_millis })
    }

    pub fn int(&self, number: i32) -> Datum {
        self.long(if self.is_unsigned { i64::from(number as u32) } else { number.into() })
    }

    pub fn long(&self, number: i64) -> Datum {
        match self.data_type {
            DataType::Decimal(..) if self.is_unsigned => {
                Datum::Decimal(Decimal::new((number as u64).into(), 0))
            }
            DataType::Decimal(_, scale) => Datum::Decimal(Decimal::new(number.into(), scale)),
            DataType::Date => Datum::Date(number as i32),
            DataType::Timestamp | DataType::TimestampNtz => {
                Datum::Timestamp(if self.is_millis { number.saturating_mul(1000) } else { number })
            }
            _ => Datum::Int(number),
        }
    }

    pub fn bytes(&self, bytes: &[u8]) -> Datum {
        match self.data_type {
            // In two's complement, with the highest byte first.
            DataType::Decimal(_, scale) => {
                let sign = -i128::from(bytes.first().is_some_and(|first| *first >= 0x80));
                let unscaled = bytes.iter().fold(sign, |all, byte| (all << 8) | i128::from(*byte));
                Datum::Decimal(Decimal::new(unscaled, scale))
            }
            DataType::String => Datum::str(&String::from_utf8_lossy(bytes)),
            _ => Datum::Binary(bytes.into()),
        }
    }
}
