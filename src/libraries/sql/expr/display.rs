//! Expressions as text: the heading of a column that has no alias, and the form in a plan.

use std::fmt;

use super::{CastMode, Expr, Frame, Kind, Offsets, Operator};
use crate::libraries::sql::data::{DataType, Datum, interval};
use crate::libraries::sql::functions::{Function, TUPLE, user_aggregates};

/// What Spark calls every parameter of a lambda in a heading.
pub const VARIABLE: &str = "namedlambdavariable()";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Heading,
    /// With the ids of columns, and with implicit casts.
    Plan,
}

pub fn list(exprs: &[Expr]) -> String {
    join(exprs, Style::Plan, ", ")
}

fn join(exprs: &[Expr], style: Style, separator: &str) -> String {
    Vec::from_iter(exprs.iter().map(|expr| expr.write(style))).join(separator)
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.write(Style::Plan))
    }
}

impl Expr {
    pub fn heading(&self) -> String {
        self.write(Style::Heading)
    }

    fn write(&self, style: Style) -> String {
        let is_plan = style == Style::Plan;
        let child = |at: usize| self.children[at].write(style);
        let tick = if is_plan { "'" } else { "" };
        let suffix = if self.data_type == DataType::Long { "L" } else { "" };
        match &self.kind {
            Kind::UnresolvedColumn(parts) => format!("{tick}{}", parts.join(".")),
            Kind::Star(parts) => {
                parts.iter().map(|part| format!("{part}.")).collect::<String>() + "*"
            }
            Kind::Ordinal(position) => position.to_string(),
            Kind::Spelled(heading) if !is_plan => heading.clone(),
            Kind::Of(_) | Kind::Spelled(_) => child(0),
            Kind::Aliases(names) => format!("{} AS ({})", child(0), names.join(", ")),
            Kind::Literal(Datum::Decimal(number)) => number.to_java_string(),
            Kind::Literal(datum) => {
                let datum = datum.in_zone(&self.data_type, self.conf.zone);
                match !is_plan
                    && (self.data_type.is_datetime() || self.data_type == DataType::Binary)
                {
                    true => datum.sql(&self.data_type),
                    false => datum.show(&self.data_type, if is_plan { "null" } else { "NULL" }),
                }
            }
            Kind::UnresolvedLambda(names) => format!("{} -> {}", names.join(", "), child(0)),
            Kind::Lambda { parameters, body } => {
                let shown = body.replace(&mut |part| {
                    let Kind::Bound(at) = part.kind else { return None };
                    let text = at.checked_sub(*parameters).map_or(format!("lambda x_{at}"), child);
                    Some(Expr::string(&text))
                });
                format!("lambdafunction({})", shown.write(style))
            }
            Kind::Column(name) if is_plan => format!("{}#{}{suffix}", name.text, name.id),
            Kind::Column(name) => name.text.to_string(),
            Kind::Bound(index) => format!("input[{index}]"),
            Kind::InSet(_) => format!("{} INSET", child(0)),
            Kind::Alias(name) if is_plan && name.id > 0 => {
                format!("{} AS {}#{}{suffix}", child(0), name.text, name.id)
            }
            Kind::Alias(name) => format!("{} AS {}", child(0), name.text),
            Kind::Cast(CastMode::Implicit) if !is_plan => child(0),
            Kind::Cast(_) if !is_plan && self.data_type.is_nested() => child(0),
            Kind::Cast(mode) => {
                let start = if *mode == CastMode::Try { "try_cast" } else { "cast" };
                match style {
                    Style::Plan => format!("{start}({} as {})", child(0), self.data_type),
                    Style::Heading => format!(
                        "{}({} AS {})",
                        start.to_uppercase(),
                        child(0),
                        self.data_type.sql()
                    ),
                }
            }
            Kind::Operator(operator) => self.operation(*operator, style),
            Kind::SortOrder { ascending, nulls_first } => {
                let direction = if *ascending { "ASC" } else { "DESC" };
                format!(
                    "{} {direction} NULLS {}",
                    child(0),
                    if *nulls_first { "FIRST" } else { "LAST" }
                )
            }
            Kind::Window { keys, frame } => {
                let (keys, order) = self.children[1..].split_at(*keys);
                let clause = |start: &str, exprs: &[Expr]| match exprs {
                    [] => String::new(),
                    _ => format!("{start} BY {} ", join(exprs, style, ", ")),
                };
                let frame = frame.unwrap_or(self.default_frame());
                format!(
                    "{} OVER ({}{}{frame})",
                    child(0),
                    clause("PARTITION", keys),
                    clause("ORDER", order)
                )
            }
            Kind::Subquery(subquery) => match (subquery.is_test, self.children.len()) {
                (false, _) if is_plan => format!("scalar-subquery#{}", subquery.id),
                (false, _) => "scalarsubquery()".to_owned(),
                (true, 0) if !is_plan => "exists()".to_owned(),
                (true, _) if !is_plan => {
                    format!("({} IN (listquery()))", join(&self.children, style, ", "))
                }
                (true, 0) => format!("exists#{}", subquery.id),
                (true, _) => {
                    format!("{} IN (list#{})", join(&self.children, style, ", "), subquery.id)
                }
            },
            Kind::UnresolvedFunction { name, .. } if !name.starts_with(char::is_alphabetic) => {
                let sign =
                    if self.children.len() == 1 { format!("{name} ") } else { String::new() };
                format!("({sign}{})", join(&self.children, style, &format!(" {name} ")))
            }
            Kind::UnresolvedFunction { .. } => format!("{tick}{}", self.invocation(style)),
            _ => self.invocation(style),
        }
    }

    fn operation(&self, operator: Operator, style: Style) -> String {
        use Operator::*;
        let child = |at: usize| self.children[at].write(style);
        let symbol = match (operator, style) {
            (Negate, Style::Plan) => return format!("-{}", child(0)),
            (Negate, _) => return format!("(- {})", child(0)),
            (Not, Style::Plan) => return format!("NOT {}", child(0)),
            (Not, _) => return format!("(NOT {})", child(0)),
            (IsNull, Style::Plan) => return format!("isnull({})", child(0)),
            (IsNull, _) => return format!("({} IS NULL)", child(0)),
            (IsNotNull, Style::Plan) => return format!("isnotnull({})", child(0)),
            (IsNotNull, _) => return format!("({} IS NOT NULL)", child(0)),
            (In, Style::Plan) => {
                return format!("{} IN ({})", child(0), join(&self.children[1..], style, ","));
            }
            (In, _) => {
                return format!("({} IN ({}))", child(0), join(&self.children[1..], style, ", "));
            }
            (Coalesce, _) => return format!("coalesce({})", join(&self.children, style, ", ")),
            (Try, _) => return format!("tryeval({})", child(0)),
            (Case, _) => {
                let branch = |branch: &[Expr]| match branch {
                    [test, value] => {
                        format!(" WHEN {} THEN {}", test.write(style), value.write(style))
                    }
                    _ => format!(" ELSE {}", branch[0].write(style)),
                };
                return format!(
                    "CASE{} END",
                    String::from_iter(self.children.chunks(2).map(branch))
                );
            }
            (Add, _) => "+",
            (Subtract, _) => "-",
            (Multiply, _) => "*",
            (Divide, _) => "/",
            (IntegralDivide, _) => "div",
            (Remainder, _) => "%",
            (Equal, _) => "=",
            (NullSafeEqual, _) => "<=>",
            (Less, _) => "<",
            (LessOrEqual, _) => "<=",
            (Greater, _) => ">",
            (GreaterOrEqual, _) => ">=",
            (And, _) => "AND",
            (Or, _) => "OR",
        };
        format!("({} {symbol} {})", child(0), child(1))
    }

    fn invocation(&self, style: Style) -> String {
        let name = self.function_name().unwrap_or_default();
        let (mut arguments, mut before, mut after) = (&self.children[..], "", String::new());
        match self.kind {
            Kind::Aggregate { distinct, filtered, .. } => {
                before = match style {
                    _ if !distinct => "",
                    Style::Heading => "DISTINCT ",
                    Style::Plan => "distinct ",
                };
                if let (true, [rest @ .., filter]) = (filtered, arguments) {
                    (arguments, after) = (rest, format!(" FILTER (WHERE {})", filter.write(style)));
                }
            }
            Kind::Function(number) if Function::at(number).is_volatile => {
                arguments = &arguments[..arguments.len() - 1];
            }
            _ => {}
        }
        let written = Vec::from_iter(arguments.iter().map(|it| it.write(style)));
        let (all, is_true) = (format!("{before}{}", written.join(", ")), |at: usize| {
            arguments[at].constant().is_some_and(|it| it.is_true())
        });
        let template = match self.kind {
            Kind::Function(function) | Kind::Generator { function, .. } => {
                Function::at(function).heading
            }
            Kind::Aggregate { .. } | Kind::WindowFunction(_) => {
                Function::taking(name, written.len()).and_then(|it| it.heading)
            }
            _ => None,
        };
        let call = match (name, &written[..]) {
            _ if self.is_udf() => format!("{name}({all})"),
            (user_aggregates::NAME, _) => {
                let own = arguments[0].function_name().unwrap_or_default();
                format!("{own}({})", written[user_aggregates::STEPS..].join(", "))
            }
            ("get_field", [whole, _]) => {
                format!("{whole}.{}", self.field_name().unwrap_or_default())
            }
            (TUPLE, _) => {
                let pairs = self.data_type.fields().iter().zip(&written);
                let pairs = pairs.map(|(field, value)| format!("{}, {value}", field.name));
                format!("named_struct({})", Vec::from_iter(pairs).join(", "))
            }
            ("like", [text, pattern, escape]) if escape != "\\" => {
                format!("{text} LIKE {pattern} ESCAPE '{escape}'")
            }
            ("ilike", [text, pattern, _]) => format!("ilike({text}, {pattern})"),
            ("get_item", [whole, key]) => format!("{whole}[{key}]"),
            ("array_sort", [array]) => format!("array_sort({array}, {})", default_comparator()),
            ("aggregate" | "reduce", [_, _, _]) => {
                format!("{name}({all}, lambdafunction({VARIABLE}, {VARIABLE}))")
            }
            ("lag" | "lead", [shown @ .., _]) if shown.len() == 3 => {
                format!("{name}({})", shown.join(", "))
            }
            ("lag" | "lead", [_, _]) | ("mask", [_, _, _, _]) => format!("{name}({all}, NULL)"),
            ("mode", [value, _]) if is_true(1) => {
                format!("mode() WITHIN GROUP (ORDER BY {value} DESC)")
            }
            ("mode", [value, _]) => format!("mode({value})"),
            ("nth_value", [value, offset, _]) => format!(
                "nth_value({value}, {offset}){}",
                if is_true(2) { " ignore nulls" } else { "" }
            ),
            _ => filled(template.unwrap_or("{name}({*})"), name, &written, &all),
        };
        call + &after
    }

    /// The frame of a window that names none.
    pub fn default_frame(&self) -> Frame {
        let function = &self.children[0];
        let is_ordered = self.children.iter().any(|it| matches!(it.kind, Kind::SortOrder { .. }));
        let offset = function.children.get(1).and_then(Expr::constant).map(|it| it.int());
        let (counts_rows, start, end) = match function.function_name() {
            Some("lead") => (true, offset, offset),
            Some("lag") => (true, offset.map(|it| -it), offset.map(|it| -it)),
            _ if !is_ordered => (true, None, None),
            Some("cume_dist" | "nth_value") => (false, None, Some(0)),
            _ => (matches!(function.kind, Kind::WindowFunction(_)), None, Some(0)),
        };
        Frame { counts_rows, start, end, offsets: Offsets::Long }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bound = |offset: Option<i64>, unbounded: &str| match offset {
            None => format!("UNBOUNDED {unbounded}"),
            Some(0) => "CURRENT ROW".to_owned(),
            Some(offset) => {
                let direction = if offset < 0 { "PRECEDING" } else { "FOLLOWING" };
                match self.offsets {
                    Offsets::Interval(from, to) => {
                        format!("{} {direction}", interval::format(offset.abs(), from, to))
                    }
                    Offsets::Int => format!("{} {direction}", offset.unsigned_abs()),
                    Offsets::Cast if offset < 0 => {
                        format!("(- {}) FOLLOWING", offset.unsigned_abs())
                    }
                    Offsets::Cast | Offsets::Long => format!("{offset} FOLLOWING"),
                }
            }
        };
        let unit = if self.counts_rows { "ROWS" } else { "RANGE" };
        write!(
            out,
            "{unit} BETWEEN {} AND {}",
            bound(self.start, "PRECEDING"),
            bound(self.end, "FOLLOWING")
        )
    }
}

/// The function that `array_sort` uses when given none, which Spark spells out in the heading.
fn default_comparator() -> String {
    let x = VARIABLE;
    let is_null = format!("({x} IS NULL)");
    let cases = [
        (format!("({is_null} AND {is_null})"), 0),
        (is_null.clone(), 1),
        (is_null, -1),
        (format!("({x} < {x})"), -1),
        (format!("({x} > {x})"), 1),
    ];
    let nest =
        |rest: String, (test, order): &(String, i32)| format!("(IF({test}, {order}, {rest}))");
    format!("lambdafunction({}, {x}, {x})", cases.iter().rev().fold("0".to_owned(), nest))
}

/// A function's `heading`, with what its braces stand for.
fn filled(template: &str, name: &str, arguments: &[String], all: &str) -> String {
    let piece = |piece: &str| match piece.split_once('}') {
        Some(("name", rest)) => format!("{name}{rest}"),
        Some(("NAME", rest)) => format!("{}{rest}", name.to_uppercase()),
        Some((place, rest)) => {
            format!("{}{rest}", place.parse().map_or(all, |at: usize| arguments[at].as_str()))
        }
        None => piece.to_owned(),
    };
    template.split('{').map(piece).collect()
}
