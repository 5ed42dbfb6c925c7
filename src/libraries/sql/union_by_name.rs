//! `unionByName`: a union matches by position, so both sides are first put in one order. That goes
//! for the fields of structs too, also inside arrays.

use std::rc::Rc;

use super::data::{DataType, Field};
use super::dataframe::{column_named, select};
use super::error::{SqlError, SqlResult};
use super::expr::{Expr, Kind};
use super::plan::{Node, Plan};

pub fn union_by_name(sides: [Rc<Plan>; 2], allows_missing: bool) -> SqlResult<Rc<Plan>> {
    let schemas = sides.each_ref().map(|it| it.schema());
    let arranged = |side: usize| {
        let order = Order { side, allows_missing };
        let columns =
            order.fields([&schemas[0], &schemas[1]], &|at| sides[side].output()[at].clone())?;
        let named = |(name, it): (String, Expr)| if it.is_column() { it } else { it.alias(&name) };
        Ok(select(columns.into_iter().map(named).collect(), &sides[side]))
    };
    Ok(Plan::unresolved(Node::Union, Vec::new(), (0..2).map(arranged).collect::<SqlResult<_>>()?))
}

/// Brings one side's values into the order of the left side, followed by what only the right has.
struct Order {
    side: usize,
    allows_missing: bool,
}

impl Order {
    /// `value` gives the field in that place of this side.
    fn fields(
        &self,
        both: [&[Field]; 2],
        value: &dyn Fn(usize) -> Expr,
    ) -> SqlResult<Vec<(String, Expr)>> {
        let place = |name: &str, side: usize| {
            both[side].iter().position(|it| it.name.eq_ignore_ascii_case(name))
        };
        let extra = both[1].iter().filter(|it| place(&it.name, 0).is_none());
        let mut fields = Vec::new();
        for Field { name, .. } in both[0].iter().chain(extra) {
            let places = [place(name, 0), place(name, 1)];
            let field = match (places[self.side], places) {
                (Some(at), [Some(left), Some(right)]) => {
                    self.value(value(at), [&both[0][left], &both[1][right]])?
                }
                (Some(at), _) => value(at),
                (None, _) if self.allows_missing => Expr::null(DataType::Null),
                // The union will find that the numbers differ.
                (None, _) if self.side == 0 => continue,
                (None, _) => return Err(not_among(name, both[1])),
            };
            fields.push((name.clone(), field));
        }
        Ok(fields)
    }

    fn value(&self, value: Expr, both: [&Field; 2]) -> SqlResult<Expr> {
        Ok(match both.map(|it| &it.data_type) {
            [left, right] if have_same_names(left, right) => value,
            [DataType::Struct(left), DataType::Struct(right)] => {
                let own = both[self.side].data_type.fields();
                let field = |at: usize| {
                    Expr::call("get_item", vec![value.clone(), Expr::string(&own[at].name)])
                };
                let pairs = self.fields([&left[..], &right[..]], &field)?.into_iter();
                let record = pairs.flat_map(|(name, it)| [Expr::string(&name), it]).collect();
                let record = Expr::call("named_struct", record);
                match both[self.side].nullable {
                    true => Expr::call("when", vec![Expr::call("isnotnull", vec![value]), record]),
                    false => record,
                }
            }
            [DataType::Array(left), DataType::Array(right)] => {
                let body = self.value(column_named("element"), [&**left, &**right])?;
                let each =
                    Expr::new(Kind::UnresolvedLambda(vec!["element".to_owned()]), vec![body]);
                Expr::call("transform", vec![value, each])
            }
            _ => value,
        })
    }
}

fn have_same_names(a: &DataType, b: &DataType) -> bool {
    let is_same = |(a, b): (&Field, &Field)| {
        a.name.eq_ignore_ascii_case(&b.name) && have_same_names(&a.data_type, &b.data_type)
    };
    a.fields().len() == b.fields().len() && a.fields().iter().zip(b.fields()).all(is_same)
}

pub fn not_among(name: &str, fields: &[Field]) -> SqlError {
    let names = Vec::from_iter(fields.iter().map(|it| &*it.name)).join(", ");
    let text = format!("Cannot resolve column name \"{name}\" among ({names}).");
    SqlError::analysis("UNRESOLVED_COLUMN_AMONG_FIELD_NAMES", "42703", text)
}
