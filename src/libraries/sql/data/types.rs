//! Data types and schemas. An RDD does not know what its records hold. A DataFrame does, and that
//! is what lets a query be checked and rewritten before it runs.

use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Unit;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum DataType {
    /// The type of a bare `NULL`, and of an expression that is not analysed yet.
    #[default]
    Null,
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    /// The precision (all digits) and the scale (those after the point).
    Decimal(u8, u8),
    String,
    Binary,
    Date,
    /// An instant, which is shown in the session's time zone.
    Timestamp,
    /// A date and a time of day, in no zone.
    TimestampNtz,
    /// Its largest and its smallest unit.
    Interval(Unit, Unit),
    /// The elements.
    Array(Rc<Field>),
    /// The keys and the values.
    Map(Rc<[Field; 2]>),
    Struct(Rc<[Field]>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub data_type: DataType,
    pub nullable: bool,
}

pub type Schema = Vec<Field>;

impl Field {
    pub fn new(name: impl Into<String>, data_type: DataType, nullable: bool) -> Field {
        Field { name: name.into(), data_type, nullable }
    }
}

impl DataType {
    pub const MAX_PRECISION: u8 = 38;

    pub fn array(element: DataType, contains_null: bool) -> DataType {
        DataType::Array(Rc::new(Field::new("element", element, contains_null)))
    }

    pub fn map(key: DataType, value: DataType, contains_null: bool) -> DataType {
        let fields = [Field::new("key", key, false), Field::new("value", value, contains_null)];
        DataType::Map(Rc::new(fields))
    }

    /// A decimal with as many of the wanted digits as there can be.
    pub fn bounded_decimal(precision: u8, scale: u8) -> DataType {
        DataType::Decimal(precision.min(Self::MAX_PRECISION), scale.min(Self::MAX_PRECISION))
    }

    /// The parts of an array, a map or a struct.
    pub fn fields(&self) -> &[Field] {
        match self {
            DataType::Array(element) => std::slice::from_ref(element),
            DataType::Map(fields) => &fields[..],
            DataType::Struct(fields) => fields,
            _ => &[],
        }
    }

    /// The same kind of type with other parts.
    pub fn with_fields(&self, fields: Vec<Field>) -> DataType {
        match (self, &fields[..]) {
            (DataType::Array(_), [element]) => DataType::Array(Rc::new(element.clone())),
            (DataType::Map(_), [key, value]) => {
                DataType::Map(Rc::new([key.clone(), value.clone()]))
            }
            (DataType::Struct(_), _) => DataType::Struct(fields.into()),
            _ => self.clone(),
        }
    }

    pub fn is_nested(&self) -> bool {
        matches!(self, DataType::Array(_) | DataType::Map(_) | DataType::Struct(_))
    }

    pub fn has_map(&self) -> bool {
        matches!(self, DataType::Map(_)) || self.fields().iter().any(|it| it.data_type.has_map())
    }

    pub fn is_integral(&self) -> bool {
        matches!(self, DataType::Byte | DataType::Short | DataType::Int | DataType::Long)
    }

    pub fn is_floating(&self) -> bool {
        matches!(self, DataType::Float | DataType::Double)
    }

    pub fn is_decimal(&self) -> bool {
        matches!(self, DataType::Decimal(..))
    }

    pub fn is_numeric(&self) -> bool {
        self.is_integral() || self.is_floating() || self.is_decimal()
    }

    pub fn is_datetime(&self) -> bool {
        matches!(self, DataType::Date | DataType::Timestamp | DataType::TimestampNtz)
    }

    pub fn is_interval(&self) -> bool {
        matches!(self, DataType::Interval(..))
    }

    /// Whether it is `part`, or has one at any depth.
    pub fn contains(&self, part: &DataType) -> bool {
        self == part || self.fields().iter().any(|field| field.data_type.contains(part))
    }

    /// The precision and scale of the decimal that holds every value of this type.
    pub fn digits(&self) -> Option<(u8, u8)> {
        Some(match *self {
            DataType::Decimal(precision, scale) => (precision, scale),
            DataType::Byte => (3, 0),
            DataType::Short => (5, 0),
            DataType::Int => (10, 0),
            DataType::Long => (20, 0),
            _ => return None,
        })
    }

    /// Whether an integral type can hold `number`.
    pub fn holds(&self, number: i64) -> bool {
        match self {
            DataType::Byte => i8::try_from(number).is_ok(),
            DataType::Short => i16::try_from(number).is_ok(),
            DataType::Int => i32::try_from(number).is_ok(),
            _ => true,
        }
    }

    /// The bytes that the optimizer reckons with for one value.
    pub fn default_size(&self) -> u64 {
        match self {
            DataType::Null | DataType::Boolean | DataType::Byte => 1,
            DataType::Short => 2,
            DataType::Int | DataType::Float | DataType::Date => 4,
            DataType::Decimal(19.., _) => 16,
            DataType::Long | DataType::Double | DataType::Timestamp | DataType::Decimal(..) => 8,
            DataType::Interval(unit, _) if unit.counts_months() => 4,
            DataType::TimestampNtz | DataType::Interval(..) => 8,
            DataType::String => 20,
            DataType::Binary => 100,
            nested => nested.fields().iter().map(|field| field.data_type.default_size()).sum(),
        }
    }

    /// As `printSchema` spells it.
    pub fn type_name(&self) -> String {
        let name = match self {
            DataType::Byte => "byte",
            DataType::Short => "short",
            DataType::Int => "integer",
            DataType::Long => "long",
            DataType::Array(_) => "array",
            DataType::Map(_) => "map",
            DataType::Struct(_) => "struct",
            _ => return self.to_string(),
        };
        name.to_owned()
    }

    /// As SQL and error messages spell it.
    pub fn sql(&self) -> String {
        let part = |field: &Field| match self {
            DataType::Struct(_) => {
                let constraint = if field.nullable { "" } else { " NOT NULL" };
                format!("{}: {}{constraint}", field.name, field.data_type.sql())
            }
            _ => field.data_type.sql(),
        };
        if !self.is_nested() {
            return self.to_string().to_uppercase();
        }
        let parts: Vec<String> = self.fields().iter().map(part).collect();
        format!("{}<{}>", self.type_name().to_uppercase(), parts.join(", "))
    }
}

/// Spark's `simpleString`.
impl fmt::Display for DataType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            DataType::Null => "void",
            DataType::Boolean => "boolean",
            DataType::Byte => "tinyint",
            DataType::Short => "smallint",
            DataType::Int => "int",
            DataType::Long => "bigint",
            DataType::Float => "float",
            DataType::Double => "double",
            DataType::String => "string",
            DataType::Date => "date",
            DataType::Binary => "binary",
            DataType::Timestamp => "timestamp",
            DataType::TimestampNtz => "timestamp_ntz",
            DataType::Interval(from, to) if from == to => {
                return write!(out, "interval {}", to.name());
            }
            DataType::Interval(from, to) => {
                return write!(out, "interval {} to {}", from.name(), to.name());
            }
            DataType::Decimal(precision, scale) => {
                return write!(out, "decimal({precision},{scale})");
            }
            nested => {
                let part = |field: &Field| match nested {
                    DataType::Struct(_) => format!("{}:{}", field.name, field.data_type),
                    _ => field.data_type.to_string(),
                };
                let parts: Vec<String> = nested.fields().iter().map(part).collect();
                return write!(out, "{}<{}>", nested.type_name(), parts.join(","));
            }
        })
    }
}
