//! Expressions: what `$"salary" * 12` and `salary * 12` both stand for.
//!
//! The function given to `rdd.filter` can only be called. An expression is a tree, so it can also
//! be looked into: which columns does it read, and may it move below a join or into a database?

pub mod arithmetic;
pub mod cast;
mod columnar;
mod conf;
mod display;
mod eval;
mod inspect;
pub mod random;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::data::{DataType, Datum, Field, Unit};
use super::error::{Origin, SqlResult};
use super::plan::PlanRef;
pub use conf::{Conf, TIME_PARSER, TIME_ZONE};
pub use display::{VARIABLE, list};
pub use eval::{Env, TaskState, compare_keys};
pub use inspect::{Columns, all_of, columns_of, position_of};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expr {
    pub kind: Kind,
    pub children: Vec<Expr>,
    /// The analyzer fills in these three.
    pub data_type: DataType,
    pub nullable: bool,
    pub conf: Conf,
    #[serde(skip)]
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    // The analyzer replaces these.
    /// A name in its parts, such as `staff.salary`.
    UnresolvedColumn(Vec<String>),
    UnresolvedFunction {
        name: String,
        distinct: bool,
    },
    /// The names of its parameters. Its child is the body.
    UnresolvedLambda(Vec<String>),
    /// `*` or `staff.*`.
    Star(Vec<String>),
    /// The 2 in `ORDER BY 2`.
    Ordinal(i64),
    /// `staff("name")` or `staff("*")`: its first child, which was taken from that DataFrame. If a
    /// join has changed that child's id, a second child is the column as it was taken.
    Of(PlanRef),
    /// Names for the several columns of a generator.
    Aliases(Vec<String>),
    /// Its child does the work of a shorthand such as `nvl`, and this is the column's heading.
    Spelled(String),

    Literal(Datum),
    Column(Name),
    /// A column by its position in the row, as tasks need it.
    Bound(usize),
    /// Gives its child a name, and so makes a new column.
    Alias(Name),
    Cast(CastMode),
    Operator(Operator),
    /// An `IN` whose list is these constants, in order. Only what is about to run has it.
    InSet(Rc<[Datum]>),
    /// A built-in function of one row, by its place in the list of them.
    Function(u16),
    /// If it is `filtered`, the last child says which rows count.
    Aggregate {
        function: String,
        distinct: bool,
        filtered: bool,
    },
    /// The learner's own function, by its place in the session's list.
    Udf {
        name: String,
        function: u32,
        kind: UdfKind,
    },
    SortOrder {
        ascending: bool,
        nulls_first: bool,
    },
    /// Its children are the function, that many keys to partition by, and the order.
    Window {
        keys: usize,
        frame: Option<Frame>,
    },
    /// One that needs a window, such as `rank`.
    WindowFunction(String),
    /// One that gives several rows, such as `explode`.
    Generator {
        function: u16,
        is_outer: bool,
    },
    /// Its children are what it captures. The body reads a row of the parameters and then of those.
    Lambda {
        parameters: usize,
        body: Box<Expr>,
    },
    Subquery(Subquery),
}

/// What may be done with the calls of a function of the learner's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum UdfKind {
    /// It gives the same for the same arguments, so a call may be moved, repeated or shared.
    #[default]
    Deterministic,
    Nondeterministic,
    /// It is given to a Dataset's `filter`, `map` or the like, and always runs in a task.
    OnObjects,
    /// It and the next two are the steps of an `Aggregator`; see `functions/user_aggregates.rs`.
    Aggregate,
}

/// The rows that a window function sees, as offsets from the current one. `None` is unbounded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Whether the offsets count rows, or are differences of the sort key.
    pub counts_rows: bool,
    pub start: Option<i64>,
    pub end: Option<i64>,
    pub offsets: Offsets,
}

/// The type of a frame's offsets. SQL's numbers are ints, and those of `rangeBetween` are longs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offsets {
    Int,
    Long,
    /// SQL's numbers, cast to another type of sort key.
    Cast,
    /// Microseconds, written in these units.
    Interval(Unit, Unit),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subquery {
    pub id: ColumnId,
    /// Whether it is an `EXISTS`, or with children an `IN`. Otherwise it stands for one value.
    pub is_test: bool,
    pub plan: PlanRef,
}

/// Two columns of a join may be spelled alike, so each has a number too: the `#3` in a plan.
pub type ColumnId = u32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Name {
    pub id: ColumnId,
    pub text: Rc<str>,
    /// The table that it can be prefixed with.
    pub qualifier: Rc<[String]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CastMode {
    Explicit,
    /// Put in by the analyzer. Column headings do not show it.
    Implicit,
    /// Gives null instead of an error.
    Try,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    IntegralDivide,
    Remainder,
    Negate,
    Equal,
    NullSafeEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Not,
    IsNull,
    IsNotNull,
    /// The value, then the list.
    In,
    /// Conditions and values in turn, then perhaps the value for `ELSE`.
    Case,
    Coalesce,
    /// Null where its child fails, as in `try_divide`.
    Try,
}

impl Expr {
    pub fn new(kind: Kind, children: Vec<Expr>) -> Expr {
        Expr {
            kind,
            children,
            data_type: DataType::Null,
            nullable: true,
            conf: Conf::default(),
            origin: None,
        }
    }

    /// A call of a function or an operator, for the analyzer to look up.
    pub fn call(name: &str, arguments: Vec<Expr>) -> Expr {
        Expr::new(Kind::UnresolvedFunction { name: name.to_owned(), distinct: false }, arguments)
    }

    pub fn column(name: Name, data_type: DataType, nullable: bool) -> Expr {
        Expr::new(Kind::Column(name), Vec::new()).typed(data_type, nullable)
    }

    pub fn named(self, name: Name) -> Expr {
        let (data_type, nullable) = (self.data_type.clone(), self.nullable);
        Expr::new(Kind::Alias(name), vec![self]).typed(data_type, nullable)
    }

    /// An alias whose id the analyzer will choose.
    pub fn alias(self, text: &str) -> Expr {
        self.named(Name { id: 0, text: text.into(), qualifier: Rc::default() })
    }

    /// The same under another heading.
    pub fn spelled(self, heading: String) -> Expr {
        let (data_type, nullable) = (self.data_type.clone(), self.nullable);
        Expr::new(Kind::Spelled(heading), vec![self]).typed(data_type, nullable)
    }

    pub fn sorted(self, ascending: bool, nulls_first: bool) -> Expr {
        let (data_type, nullable) = (self.data_type.clone(), self.nullable);
        Expr::new(Kind::SortOrder { ascending, nulls_first }, vec![self]).typed(data_type, nullable)
    }

    pub fn int(number: i64) -> Expr {
        let data_type = if DataType::Int.holds(number) { DataType::Int } else { DataType::Long };
        Expr::literal(Datum::Int(number), data_type)
    }

    pub fn string(text: &str) -> Expr {
        Expr::literal(Datum::str(text), DataType::String)
    }

    pub fn boolean(truth: bool) -> Expr {
        Expr::literal(Datum::Bool(truth), DataType::Boolean)
    }

    pub fn null(data_type: DataType) -> Expr {
        Expr::literal(Datum::Null, data_type)
    }

    pub fn typed(self, data_type: DataType, nullable: bool) -> Expr {
        Expr { data_type, nullable, ..self }
    }

    pub fn literal(datum: Datum, data_type: DataType) -> Expr {
        let nullable = datum.is_null();
        Expr::new(Kind::Literal(datum), Vec::new()).typed(data_type, nullable)
    }

    pub fn bound(index: usize, field: &Field) -> Expr {
        Expr::new(Kind::Bound(index), Vec::new()).typed(field.data_type.clone(), field.nullable)
    }

    /// An operator whose result is a truth value.
    pub fn predicate(operator: Operator, children: Vec<Expr>) -> Expr {
        use Operator::{IsNotNull, IsNull, NullSafeEqual};
        let nullable = !matches!(operator, IsNull | IsNotNull | NullSafeEqual)
            && children.iter().any(|child| child.nullable);
        Expr::new(Kind::Operator(operator), children).typed(DataType::Boolean, nullable)
    }

    pub fn as_literal(&self) -> Option<&Datum> {
        if let Kind::Literal(datum) = &self.kind { Some(datum) } else { None }
    }

    pub fn is(&self, operator: Operator) -> bool {
        self.kind == Kind::Operator(operator)
    }

    /// Whether `test` holds for this expression or for any part of it.
    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }

    pub fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Expr)) {
        see(self);
        self.children.iter().for_each(|child| child.visit(see));
    }

    pub fn with_children(&self, children: Vec<Expr>) -> Expr {
        Expr { kind: self.kind.clone(), children, data_type: self.data_type.clone(), ..*self }
    }

    /// Replaces the outermost parts for which `with` has an answer.
    pub fn replace(&self, with: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Expr {
        with(self).unwrap_or_else(|| {
            self.with_children(self.children.iter().map(|child| child.replace(with)).collect())
        })
    }

    /// Rebuilds the tree from the leaves upwards.
    pub fn transform(&self, rule: &mut dyn FnMut(Expr) -> SqlResult<Expr>) -> SqlResult<Expr> {
        let children = self.children.iter().map(|child| child.transform(rule));
        let children = children.collect::<SqlResult<_>>()?;
        rule(self.with_children(children))
    }
}

/// Two expressions are equal if they compute the same, however their columns were spelled.
impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        self.data_type == other.data_type
            && self.kind == other.kind
            && self.children == other.children
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.id == other.id
    }
}
