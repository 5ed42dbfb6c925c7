//! Finding the function that a call means, and giving an expression its type.

use super::coercion::converts;
use super::{Analyzer, Scope, lacked_forms, operators, signatures, windows};
use crate::libraries::sql::data::DataType;
use crate::libraries::sql::error::{ANALYSIS, SqlError, SqlResult};
use crate::libraries::sql::expr::{CastMode, Expr, Kind, UdfKind, cast};
use crate::libraries::sql::files::FileKind;
use crate::libraries::sql::functions::{Body, Function, formats, user_aggregates};
use crate::libraries::sql::parser::spark_has;
use crate::trace::nearest;

impl Analyzer<'_> {
    /// Types an expression whose children have their types.
    pub(super) fn check(&mut self, mut expr: Expr, scope: &Scope) -> SqlResult<Expr> {
        match &mut expr.kind {
            Kind::UnresolvedFunction { name, distinct } => {
                return self.call(name, *distinct, expr.children);
            }
            Kind::Udf { function, .. } => {
                let function = *function;
                return self.udf(function, expr);
            }
            Kind::Cast(mode) => {
                let (is_try, from, to) =
                    (*mode == CastMode::Try, &expr.children[0], &expr.data_type);
                if !cast::is_allowed(&from.data_type, to) {
                    let is_by_function = from.data_type.is_numeric() && *to == DataType::Date
                        || from.data_type == DataType::Date && to.is_numeric();
                    let problem = if is_by_function {
                        "CAST_WITH_FUNC_SUGGESTION"
                    } else {
                        "CAST_WITHOUT_SUGGESTION"
                    };
                    let text =
                        format!("cannot cast \"{}\" to \"{}\".", from.data_type.sql(), to.sql());
                    return Err(expr.mismatch(problem, text));
                }
                let may_be_null = match is_try {
                    true => !cast::only_widens(&from.data_type, to),
                    false => cast::may_lose(&from.data_type, to),
                };
                expr.nullable = from.nullable || may_be_null;
                return Ok(expr);
            }
            Kind::Subquery(subquery) => {
                *subquery = self.subquery(subquery, scope)?;
                return subquery_type(expr);
            }
            Kind::Alias(name) if name.id == 0 => name.id = self.session.new_id(),
            Kind::Window { .. } => windows::check(&mut expr, self.conf.zone)?,
            Kind::Alias(_) | Kind::SortOrder { .. } | Kind::Aliases(_) | Kind::Spelled(_) => {}
            _ => return Ok(expr),
        }
        let (data_type, nullable) = (expr.children[0].data_type.clone(), expr.children[0].nullable);
        Ok(expr.typed(data_type, nullable))
    }

    /// The arguments have their types already.
    pub fn call(&mut self, name: &str, distinct: bool, arguments: Vec<Expr>) -> SqlResult<Expr> {
        let written = Expr::call(name, arguments);
        let name = &*name.to_lowercase();
        if let Some((function, name)) = self.registered(name) {
            if distinct {
                return Err(SqlError::unsupported("DISTINCT in a call of a user function"));
            }
            let kind = Kind::Udf { name, function, kind: UdfKind::default() };
            return self.udf(function, Expr { kind, ..written });
        }
        lacked_forms::refuse(name, &written.children)?;
        let special = match (name, &written.children[..]) {
            ("aggregate_filter", [call, condition]) => Some(filtered(call, condition)?),
            ("get_item", [whole, key]) => self.item(whole, key)?,
            (_, arguments) => self.time_arithmetic(name, arguments)?,
        };
        match (special, operators::named(name, written.children.len())) {
            (Some(call), _) => Ok(call),
            (_, Some(operator)) => operators::typed(operator, written.children),
            _ => self.built_in(name, distinct, &written),
        }
    }

    /// The number and the spelling of the learner's function of that name. A built-in function
    /// comes first, unless the name starts with `session.`.
    fn registered(&self, name: &str) -> Option<(u32, String)> {
        let (udfs, name) = (self.session.functions.borrow(), name.to_lowercase());
        let own = name.trim_start_matches("system.").trim_start_matches("session.");
        let at = udfs.iter().rposition(|it| it.result.name.to_lowercase() == own);
        let at = at.filter(|_| !spark_has("functions", &name))?;
        Some((at as u32, udfs[at].result.name.clone()))
    }

    /// Whether this unresolved call names an aggregate function.
    pub fn calls_aggregate(&self, call: &Expr) -> bool {
        let is_own = |number: u32| {
            self.session.functions.borrow()[number as usize].kind == UdfKind::Aggregate
        };
        match &call.kind {
            Kind::Udf { function, .. } => is_own(*function),
            Kind::UnresolvedFunction { name, .. } => match self.registered(name) {
                Some((number, _)) => is_own(number),
                None if name == "aggregate_filter" => true,
                None => Function::taking(name, call.children.len())
                    .is_some_and(|it| matches!(it.body, Body::Aggregate(_))),
            },
            _ => false,
        }
    }

    /// The first overload that fits. If none does, the error is that of the first that came close.
    fn built_in(&mut self, name: &str, distinct: bool, written: &Expr) -> SqlResult<Expr> {
        let overloads = Vec::from_iter(Function::all().filter(|it| it.1 == name).map(|it| it.0));
        let mut first_error = None;
        for &number in &overloads {
            if signatures::comes_close(&Function::at(number).signature(), &written.children) {
                match self.overload(number, distinct, written) {
                    Ok(call) => return Ok(call),
                    Err(error) => first_error = first_error.or(Some(error)),
                }
            }
        }
        Err(match (first_error, overloads.last()) {
            (Some(error), _) => error,
            (_, Some(&last)) => signatures::wrong_count(&Function::at(last).signature(), written),
            _ => unknown_function(name, written),
        })
    }

    fn overload(&mut self, number: u16, distinct: bool, written: &Expr) -> SqlResult<Expr> {
        let (function, name) = (Function::at(number), Function::name(number));
        let kind = match function.body {
            Body::Aggregate(_) => {
                Kind::Aggregate { function: name.to_owned(), distinct, filtered: false }
            }
            _ if distinct => {
                let text = format!("The function `{name}` does not support DISTINCT.");
                return Err(SqlError::analysis(
                    "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX",
                    "42000",
                    text,
                ));
            }
            Body::Window => Kind::WindowFunction(name.to_owned()),
            Body::Generator(_) => {
                Kind::Generator { function: number, is_outer: name.ends_with("_outer") }
            }
            _ => Kind::Function(number),
        };
        let mut call = Expr { kind, conf: self.conf, ..written.clone() };
        let signature = function.signature();
        signatures::apply(&signature, &mut call)?;
        if let Some((_, options)) =
            signature.kinds().zip(&call.children).find(|it| it.0 == "options")
        {
            self.check_options(name, options)?;
        }
        function.refine.map_or(Ok(()), |refine| refine(&mut call))?;
        match function.body {
            Body::Sql(meaning) => return self.expand_shorthand(meaning, &call),
            Body::Analyzed => return self.special_call(&call),
            _ if function.is_volatile => {
                call.children.push(Expr::int(self.session.new_id().into()))
            }
            _ => {}
        }
        Ok(call)
    }

    /// Those of `from_json` and its kin are those of files.
    fn check_options(&mut self, function: &str, map: &Expr) -> SqlResult<()> {
        let Some(map) = map.constant() else {
            return Err(SqlError::unsupported("Options that are not constant"));
        };
        let (options, kind) = (
            formats::options_in(&map),
            if function.ends_with("csv") { FileKind::Csv } else { FileKind::Json },
        );
        if function.starts_with("to_") {
            options.check_writing(self.vm, kind)
        } else {
            options.check_reading(self.vm, kind)
        }
    }

    fn udf(&mut self, number: u32, mut call: Expr) -> SqlResult<Expr> {
        let udf = self.session.functions.borrow()[number as usize].clone();
        if let Kind::Udf { kind, .. } = &mut call.kind {
            *kind = udf.kind;
        }
        let mut nullable = udf.result.nullable;
        if let Some(inputs) = &udf.inputs {
            if inputs.len() != call.children.len() {
                return Err(call.wrong_count(&inputs.len().to_string()));
            }
            for (at, input) in
                inputs.iter().enumerate().filter(|it| it.1.data_type != DataType::Null)
            {
                if !converts(&call.children[at].data_type, &input.data_type) {
                    return Err(call.unexpected_input(at, &input.data_type.sql()));
                }
                call.cast_child(at, &input.data_type);
                nullable |= call.children[at].nullable && !input.nullable;
            }
        }
        if udf.kind != UdfKind::Aggregate {
            return Ok(call.typed(udf.result.data_type, nullable));
        }
        let step = |function: u32| {
            let (name, result) = (
                call.function_name().unwrap_or_default().to_owned(),
                self.session.functions.borrow()[function as usize].result.clone(),
            );
            Expr::new(Kind::Udf { name, function, kind: UdfKind::Aggregate }, Vec::new())
                .typed(result.data_type, result.nullable)
        };
        let steps = Vec::from_iter((number..).take(user_aggregates::STEPS).map(step));
        let result = steps[user_aggregates::STEPS - 1].to_field();
        let kind = Kind::Aggregate {
            function: user_aggregates::NAME.to_owned(),
            distinct: false,
            filtered: false,
        };
        Ok(Expr::new(kind, [steps, call.children].concat())
            .typed(result.data_type, result.nullable))
    }
}

/// For an aggregate that is no window's function. That may well read one, as `sum(sum(x)) OVER ()` does.
fn check_nesting(call: &Expr) -> SqlResult<()> {
    if call.any(&Expr::is_window) {
        let message = "It is not allowed to use a window function inside an aggregate function. \
                       Please use the inner window function in a sub-query.";
        return Err(SqlError::Thrown { class: ANALYSIS, message: message.to_owned() });
    }
    if call.children.iter().any(Expr::has_aggregate) {
        let text = "It is not allowed to use an aggregate function in the argument of another \
                    aggregate function. Please use the inner aggregate function in a sub-query.";
        return Err(SqlError::analysis("NESTED_AGGREGATE_FUNCTION", "42607", text));
    }
    Ok(())
}

/// `sum(x) FILTER (WHERE …)`.
fn filtered(call: &Expr, condition: &Expr) -> SqlResult<Expr> {
    let mut call = call.clone();
    let Kind::Aggregate { filtered: filtered @ false, .. } = &mut call.kind else {
        return Err(SqlError::unsupported(format!("FILTER after {}", call.heading())));
    };
    *filtered = true;
    call.children.push(condition.clone().into_condition("DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN")?);
    Ok(call)
}

fn subquery_type(expr: Expr) -> SqlResult<Expr> {
    let Kind::Subquery(subquery) = &expr.kind else { return Ok(expr) };
    let (columns, wanted) = (subquery.plan.get().schema(), expr.children.len().max(1));
    match &columns[..] {
        _ if subquery.is_test && expr.children.is_empty() => {
            Ok(expr.typed(DataType::Boolean, false))
        }
        _ if columns.len() != wanted && subquery.is_test => {
            let text =
                format!("The left side has {wanted} columns, and the subquery {}.", columns.len());
            Err(expr.mismatch("IN_SUBQUERY_LENGTH_MISMATCH", text))
        }
        _ if subquery.is_test => Ok(expr.typed(DataType::Boolean, true)),
        [only] => Ok(expr.typed(only.data_type.clone(), true)),
        _ => Err(SqlError::analysis(
            "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN",
            "42823",
            format!(
                "Invalid subquery: Scalar subquery must return only one column, but got {}.",
                columns.len()
            ),
        )),
    }
}

pub(super) fn unknown_function(name: &str, written: &Expr) -> SqlError {
    if let Some(count) = (1..=2).find(|&count| operators::named(name, count).is_some()) {
        return written.wrong_count(&count.to_string());
    }
    if spark_has("functions", name) {
        return SqlError::unsupported(format!("The function `{name}`"));
    }
    let known = Function::all().map(|it| it.1);
    let text = format!(
        "Cannot resolve routine `{name}` on search path [`system`.`builtin`, `system`.`session`, \
         `spark_catalog`.`default`].{}",
        nearest(name, known).map_or(String::new(), |it| format!(" Did you mean `{it}`?"))
    );
    SqlError::analysis("UNRESOLVED_ROUTINE", "42883", text)
}

impl Expr {
    pub(super) fn check_placement(&self) -> SqlResult<()> {
        if self.is_aggregate() {
            check_nesting(self).map_err(|error| error.at(self.origin))?;
        }
        if let Kind::WindowFunction(_) = self.kind {
            let text = format!("Window function \"{}\" requires an OVER clause.", self.heading());
            return Err(SqlError::analysis("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", "42601", text)
                .at(self.origin));
        }
        if !matches!(self.kind, Kind::Alias(_) | Kind::Aliases(_))
            && self.children.iter().any(Expr::is_generator)
        {
            let text = format!(
                "The generator is not supported: nested in expressions \"{}\".",
                self.heading()
            );
            return Err(SqlError::analysis(
                "UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS",
                "42K0E",
                text,
            ));
        }
        self.operands().try_for_each(Expr::check_placement)
    }
}
