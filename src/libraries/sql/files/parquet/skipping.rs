//! Row-group skipping. The footer says between which values each column of a group lies, and a
//! group in which a filter cannot hold is never unpacked. The rows of the others are still filtered.

use parquet::file::statistics::{Statistics, ValueStatistics};

use super::ParquetFile;
use super::columns::Shape;
use crate::libraries::sql::data::{DataType, Datum, Field};
use crate::libraries::sql::expr::{Expr, Kind, Operator};

/// What a footer knows of a column in a row group.
#[derive(Default)]
struct Bounds {
    least: Option<Datum>,
    greatest: Option<Datum>,
    has_no_nulls: bool,
    has_only_nulls: bool,
}

impl ParquetFile {
    /// `filters` refer to the columns of `schema` by position.
    pub fn may_match(&self, group: usize, filters: &[Expr], schema: &[Field]) -> bool {
        let bounds = |at: usize| self.bounds(group, &schema[at]).unwrap_or_default();
        filters.iter().all(|filter| may_hold(filter, &bounds))
    }

    fn bounds(&self, group: usize, field: &Field) -> Option<Bounds> {
        let column = self.column(&field.name).filter(|it| it.field.data_type == field.data_type)?;
        let Shape::Leaf(leaf) = &column.shape else { return None };
        let group = self.footer.row_group(group);
        let statistics = group.columns().get(column.leaves[0])?.statistics()?;
        let [least, greatest] = match statistics {
            _ if leaf.is_unsigned => [None, None],
            Statistics::Boolean(it) => ends(it, |it| Some(Datum::Bool(*it))),
            Statistics::Int32(it) => ends(it, |it| Some(leaf.int(*it))),
            Statistics::Int64(it) => ends(it, |it| Some(leaf.long(*it))),
            Statistics::Float(it) => ends(it, |it| number((*it).into())),
            Statistics::Double(it) => ends(it, |it| number(*it)),
            // Old writers compared text as signed bytes.
            Statistics::ByteArray(it)
                if field.data_type == DataType::String && !statistics.is_min_max_deprecated() =>
            {
                ends(it, |it| it.as_utf8().ok().map(Datum::str))
            }
            _ => [None, None],
        };
        // To Spark NaN is the greatest number, but a footer leaves it out.
        let may_have_nan = field.data_type.is_floating() && statistics.nan_count_opt() != Some(0);
        Some(Bounds {
            least,
            greatest: greatest.filter(|_| !may_have_nan),
            has_no_nulls: statistics.null_count_opt() == Some(0),
            has_only_nulls: statistics.null_count_opt() == Some(group.num_rows() as u64),
        })
    }
}

fn ends<T>(known: &ValueStatistics<T>, datum: impl Fn(&T) -> Option<Datum>) -> [Option<Datum>; 2] {
    [known.min_opt(), known.max_opt()].map(|end| end.and_then(&datum))
}

fn number(value: f64) -> Option<Datum> {
    (!value.is_nan()).then_some(Datum::Double(value))
}

/// False only if no row within the bounds can pass. Each comparison has its column on the left.
fn may_hold(filter: &Expr, bounds: &dyn Fn(usize) -> Bounds) -> bool {
    let (Kind::Operator(operator), [first, rest @ ..]) = (&filter.kind, &filter.children[..])
    else {
        return true;
    };
    let known = match (operator, &first.kind) {
        (Operator::And, _) => return filter.children.iter().all(|it| may_hold(it, bounds)),
        (Operator::Or, _) => return filter.children.iter().any(|it| may_hold(it, bounds)),
        (_, Kind::Bound(at)) => bounds(*at),
        _ => return true,
    };
    let (least, greatest) = (known.least.as_ref(), known.greatest.as_ref());
    let compares = |other: &Expr| {
        let Some(value) = other.as_literal().filter(|_| other.data_type == first.data_type) else {
            return true;
        };
        let below = |or_equal| least.is_none_or(|it| it < value || or_equal && it == value);
        let above = |or_equal| greatest.is_none_or(|it| it > value || or_equal && it == value);
        match operator {
            Operator::Equal | Operator::In => below(true) && above(true),
            Operator::Less => below(false),
            Operator::LessOrEqual => below(true),
            Operator::Greater => above(false),
            Operator::GreaterOrEqual => above(true),
            _ => true,
        }
    };
    match operator {
        Operator::IsNull => !known.has_no_nulls,
        Operator::IsNotNull => !known.has_only_nulls,
        Operator::Not | Operator::NullSafeEqual => true,
        _ => rest.iter().any(compares),
    }
}
