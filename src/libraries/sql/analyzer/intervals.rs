//! Arithmetic on dates, timestamps and intervals. Each pair of types has a function of its own.

use super::{Analyzer, wider};
use crate::libraries::sql::data::{DataType, Unit};
use crate::libraries::sql::error::{SqlError, SqlResult};
use crate::libraries::sql::expr::{Expr, Kind, Operator};

impl Analyzer<'_> {
    /// `None` unless the operator has to do with time.
    pub(super) fn time_arithmetic(
        &mut self,
        symbol: &str,
        arguments: &[Expr],
    ) -> SqlResult<Option<Expr>> {
        let is_interval = |it: &Expr| it.data_type.is_interval();
        let is_time = |it: &Expr| it.data_type.is_datetime();
        let is_date = |it: &Expr| it.data_type == DataType::Date;
        let is_text = |it: &Expr| it.data_type == DataType::String;
        let is_months =
            |it: &Expr| matches!(it.data_type, DataType::Interval(unit, _) if unit.counts_months());
        let (function, a, b) = match (symbol, arguments) {
            ("-", [a]) if is_interval(a) => return Ok(Some(negated(a))),
            ("+" | "-", [a, b]) if is_interval(a) && is_interval(b) => {
                return Ok(sum(symbol, a, b));
            }
            ("+" | "-", [start, by]) | ("+", [by, start])
                if is_interval(by) && (is_time(start) || is_text(start) && !is_months(by)) =>
            {
                return self.shifted(start, symbol, by).map(Some);
            }
            ("+", [date, days] | [days, date]) if is_date(date) => ("date_add", date, days),
            ("-", [a, b])
                if is_date(a) && (is_date(b) || is_text(b)) || is_text(a) && is_date(b) =>
            {
                ("subtract_dates", a, b)
            }
            ("-", [a, b])
                if is_time(a) && (is_time(b) || is_text(b)) || is_text(a) && is_time(b) =>
            {
                ("subtract_timestamps", a, b)
            }
            ("-", [date, days]) if is_date(date) => ("date_sub", date, days),
            ("*", [a, b] | [b, a]) if is_interval(a) => ("multiply_interval", a, b),
            ("/", [a, b]) if is_interval(a) => ("divide_interval", a, b),
            _ => return Ok(None),
        };
        self.call(function, false, vec![a.clone(), b.clone()]).map(Some)
    }

    /// A date stays one under whole days or months. Text is read as a timestamp, and written again.
    fn shifted(&mut self, start: &Expr, symbol: &str, by: &Expr) -> SqlResult<Expr> {
        let DataType::Interval(_, last) = by.data_type else { return Ok(start.clone()) };
        let is_date = start.data_type == DataType::Date;
        let from = match start.data_type == DataType::String || is_date && last > Unit::Day {
            true => start.clone().cast_to(&DataType::Timestamp),
            false => start.clone(),
        };
        let (is_back, days) = (symbol == "-", format!("extractansiintervaldays({})", by.heading()));
        let heading = match is_date && last == Unit::Day {
            true if is_back => format!("date_add({}, (- {days}))", start.heading()),
            true => format!("date_add({}, {days})", start.heading()),
            false => format!("{} {symbol} {}", start.heading(), by.heading()),
        };
        let end = self.call(
            "add_interval",
            false,
            vec![from, if is_back { negated(by) } else { by.clone() }],
        )?;
        Ok(if start.data_type == DataType::String { end.cast_to(&DataType::String) } else { end }
            .spelled(heading))
    }

    /// `extract(MINUTE FROM moment)`.
    pub(super) fn extract(&mut self, field: &Expr, source: &Expr) -> SqlResult<Expr> {
        let word = field.constant().unwrap_or_default().text().to_lowercase();
        let function = match &*word {
            "year" | "y" | "years" | "yr" | "yrs" => "year",
            "quarter" | "qtr" => "quarter",
            "month" | "mon" | "mons" | "months" => "month",
            "week" | "w" | "weeks" => "weekofyear",
            "day" | "d" | "days" => "day",
            "dayofweek" | "dow" => "dayofweek",
            "yearofweek" => "yearofweek",
            "doy" => "dayofyear",
            "hour" | "h" | "hours" | "hr" | "hrs" => "hour",
            "minute" | "m" | "min" | "mins" | "minutes" => "minute",
            "second" | "s" | "sec" | "seconds" | "secs" => "seconds_with_fraction",
            _ => return Err(SqlError::unsupported(format!("Extracting the {word}"))),
        };
        match source.data_type {
            DataType::Interval(first, _) => self.interval_part(function, source, first),
            _ => self.call(function, false, vec![source.clone()]),
        }
    }

    /// `function` gives that field of a timestamp.
    fn interval_part(&mut self, function: &str, source: &Expr, first: Unit) -> SqlResult<Expr> {
        let unit = Unit::named(function.trim_end_matches("s_with_fraction"));
        let Some(unit) = unit.filter(|it| it.counts_months() == first.counts_months()) else {
            let text = format!("Cannot extract `{function}` from \"{}\".", source.heading());
            return Err(SqlError::analysis("INVALID_EXTRACT_FIELD", "42601", text));
        };
        let (larger, data_type) = match unit {
            Unit::Second => return self.call("interval_seconds", false, vec![source.clone()]),
            Unit::Year | Unit::Day => (0, DataType::Int),
            Unit::Month => (Unit::Year.size(), DataType::Byte),
            Unit::Hour => (Unit::Day.size(), DataType::Byte),
            Unit::Minute => (Unit::Hour.size(), DataType::Byte),
        };
        let arguments = vec![source.clone(), Expr::int(unit.size()), Expr::int(larger)];
        Ok(self.call("interval_part", false, arguments)?.typed(data_type, source.nullable))
    }
}

fn negated(interval: &Expr) -> Expr {
    Expr::new(Kind::Operator(Operator::Negate), vec![interval.clone()])
        .typed(interval.data_type.clone(), interval.nullable)
}

fn sum(symbol: &str, a: &Expr, b: &Expr) -> Option<Expr> {
    let operator = if symbol == "+" { Operator::Add } else { Operator::Subtract };
    let common = wider(&a.data_type, &b.data_type)?;
    Some(
        Expr::new(Kind::Operator(operator), vec![a.clone(), b.clone()])
            .typed(common, a.nullable || b.nullable),
    )
}
