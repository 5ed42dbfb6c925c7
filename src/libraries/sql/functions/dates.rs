//! Functions on dates. A timestamp that is given to one is cast to the day that it is in the session's zone.

use chrono::{Datelike, Months, NaiveDate};

use super::date_patterns::{MONTHS, WEEKDAYS};
use super::{Function, function, int, text};
use crate::libraries::sql::data::{DataType, Datum, time};
use crate::libraries::sql::error::{DATE_TIME, SqlError, SqlResult};
use crate::libraries::sql::expr::Expr;

pub const FUNCTIONS: &[Function] = &[
    function("year", "date -> int", |a| int(date(&a[0]).year())),
    function("quarter", "date -> int", |a| int(date(&a[0]).quarter())),
    function("month", "date -> int", |a| int(date(&a[0]).month())),
    function("dayofmonth day", "date -> int", |a| int(date(&a[0]).day())),
    function("dayofweek", "date -> int", |a| int(date(&a[0]).weekday().number_from_sunday())),
    function("weekday", "date -> int", |a| int(weekday(date(&a[0])))),
    function("dayofyear", "date -> int", |a| int(date(&a[0]).ordinal())),
    function("weekofyear", "date -> int", |a| int(date(&a[0]).iso_week().week())),
    function("monthname", "date -> string", |a| text(&MONTHS[date(&a[0]).month0() as usize][..3])),
    function("dayname", "date -> string", |a| text(&WEEKDAYS[weekday(date(&a[0])) as usize][..3])),
    function("date_add dateadd", "start: date, days: integral -> date", |a| {
        day(a[0].int().saturating_add(a[1].int()))
    })
    .refined(whole_days)
    .headed("date_add({*})"),
    function("date_sub", "start: date, days: integral -> date", |a| {
        day(a[0].int().saturating_sub(a[1].int()))
    })
    .refined(whole_days),
    function("yearofweek", "date -> int", |a| int(date(&a[0]).iso_week().year())).unwrapped(),
    function("datediff date_diff", "end: date, start: date -> int", |a| {
        int(a[0].int() - a[1].int())
    }),
    function("add_months", "start: date, months: int -> date", |a| {
        Ok(of_date(add_months(date(&a[0]), a[1].int())))
    }),
    function("last_day", "date: date -> date", |a| {
        Ok(of_date(date(&a[0]).with_day(date(&a[0]).num_days_in_month().into())))
    }),
    function("next_day", "date: date, 'dayOfWeek: string -> date?", |a| {
        let wanted = a[1].text().to_lowercase();
        let is_meant = |name: &&str| wanted.len() >= 2 && name.to_lowercase().starts_with(&wanted);
        let Some(index) = WEEKDAYS.iter().position(is_meant) else { return Ok(Datum::Null) };
        day(a[0].int() + 1 + (index as i64 - weekday(date(&a[0])) - 1).rem_euclid(7))
    }),
    function("trunc", "date: date, 'format: string -> date?", |a| {
        Ok(of_date(start_of(date(&a[0]), a[1].text())))
    }),
    function("make_date", "year: int, month: int, day: int -> date", |a| {
        let [year, month, day] = [0, 1, 2].map(|at| a[at].int());
        let text = format!("Invalid date {year}-{month}-{day}.");
        match of_date(NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)) {
            Datum::Null => Err(SqlError::new(
                DATE_TIME,
                "DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION",
                "22023",
                text,
            )),
            date => Ok(date),
        }
    }),
    function("unix_date", "date -> int", |a| int(a[0].int())),
    function("date_from_unix_date", "days: int -> date", |a| day(a[0].int())),
];

fn date(days: &Datum) -> NaiveDate {
    time::date(days.int() as i32)
}

fn day(days: i64) -> SqlResult<Datum> {
    Ok(of_date(i32::try_from(days).ok().and_then(NaiveDate::from_epoch_days)))
}

fn of_date(date: Option<NaiveDate>) -> Datum {
    date.map_or(Datum::Null, |date| Datum::Date(time::days(date)))
}

/// Monday is 0.
fn weekday(date: NaiveDate) -> i64 {
    date.weekday().num_days_from_monday().into()
}

/// A day that the new month lacks becomes its last.
pub(super) fn add_months(date: NaiveDate, months: i64) -> Option<NaiveDate> {
    let amount = Months::new(months.unsigned_abs().try_into().ok()?);
    if months < 0 { date.checked_sub_months(amount) } else { date.checked_add_months(amount) }
}

pub(super) fn start_of(date: NaiveDate, unit: &str) -> Option<NaiveDate> {
    let month = match unit.to_uppercase().as_str() {
        "YEAR" | "YYYY" | "YY" => 1,
        "QUARTER" => date.quarter() * 3 - 2,
        "MONTH" | "MM" | "MON" => date.month(),
        "WEEK" => return NaiveDate::from_epoch_days(time::days(date) - weekday(date) as i32),
        _ => return None,
    };
    NaiveDate::from_ymd_opt(date.year(), month, 1)
}

fn whole_days(call: &mut Expr) -> SqlResult<()> {
    call.children[1].require(|it| *it != DataType::Long, "INT\" or \"SMALLINT\" or \"TINYINT", call)
}
