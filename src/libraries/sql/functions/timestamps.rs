//! Functions on timestamps and intervals. Hours and days are those of the session's time zone.

use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike};

use super::dates::{add_months, start_of};
use super::{
    Call, Function, bounded, date_patterns, function, int, legacy_date_patterns, or_null, text,
};
use crate::libraries::sql::data::time::{self, MICROS_PER_DAY, MICROS_PER_SECOND};
use crate::libraries::sql::data::{DataType, Datum, Decimal, Field, Unit, Zone};
use crate::libraries::sql::error::{ARITHMETIC, DATE_TIME, SqlError, SqlResult};
use crate::libraries::sql::expr::cast::{cast_in, may_lose};
use crate::libraries::sql::expr::{Expr, Operator, arithmetic};

pub const FUNCTIONS: &[Function] = &[
    function("hour", "timestamp -> int", |a| int(local(a, 0).hour())),
    function("minute", "timestamp -> int", |a| int(local(a, 0).minute())),
    function("second", "timestamp -> int", |a| int(local(a, 0).second())),
    function("seconds_with_fraction", "timestamp -> 0", |a| {
        Ok(Datum::Decimal(Decimal::new(a[0].int().rem_euclid(Unit::Minute.size()).into(), 6)))
    })
    .refined(|call| of_type(call, DataType::Decimal(8, 6)))
    .unwrapped(),
    function(
        "months_between",
        "date1: timestamp, date2: timestamp, roundOff: boolean=true -> double",
        months_between,
    ),
    function("date_trunc", "'format: string, timestamp: timestamp -> timestamp?", date_trunc),
    function("date_format", "date: timestamp, 'format: string -> string", |a| {
        written(a, a[0].int())
    }),
    function("to_date", "any, 'format: string? -> date", read).refined(as_cast),
    function("to_timestamp", "any, 'format: string? -> timestamp", read).refined(as_cast),
    function("to_timestamp_ltz", "timestamp: any, format: string? -> timestamp", read)
        .refined(as_cast),
    function("to_timestamp_ntz", "timestamp: any, format: string? -> timestamp_ntz", read)
        .refined(as_cast),
    function("try_to_date", "any, 'format: string? -> date?", |a| or_null(read(a))),
    function("try_to_timestamp", "any, format: string? -> timestamp?", |a| or_null(read(a))),
    function(
        "unix_timestamp",
        "timestamp: any, 'format: string=yyyy-MM-dd HH:mm:ss -> bigint",
        unix_timestamp,
    ),
    function(
        "to_unix_timestamp",
        "timestamp: any, format: string=yyyy-MM-dd HH:mm:ss -> bigint",
        unix_timestamp,
    ),
    function(
        "from_unixtime",
        "timestamp: bigint, 'format: string=yyyy-MM-dd HH:mm:ss -> string?",
        |a| written(a, a[0].int().saturating_mul(MICROS_PER_SECOND)),
    ),
    function("timestamp_seconds", "number -> timestamp", |a| {
        cast_in(a.zone(), a[0].clone(), a.type_of(0), &DataType::Timestamp)
    }),
    function("timestamp_millis", "integral -> timestamp", |a| {
        Ok(Datum::Timestamp(checked(a[0].int().checked_mul(1000))?))
    }),
    function("timestamp_micros", "integral -> timestamp", |a| Ok(Datum::Timestamp(a[0].int()))),
    function("unix_seconds", "timestamp -> bigint", |a| {
        int(a[0].int().div_euclid(MICROS_PER_SECOND))
    }),
    function("unix_millis", "timestamp -> bigint", |a| int(a[0].int().div_euclid(1000))),
    function("unix_micros", "timestamp -> bigint", |a| int(a[0].int())),
    function("from_utc_timestamp", "timestamp: timestamp, 'tz: string -> timestamp", |a| {
        Ok(Datum::Timestamp(zone(a[1].text())?.local(a[0].int())))
    }),
    function("to_utc_timestamp", "timestamp: timestamp, 'tz: string -> timestamp", |a| {
        Ok(Datum::Timestamp(zone(a[1].text())?.instant(a[0].int())))
    }),
    function(
        "make_timestamp",
        "years: int, months: int, days: int, hours: int, mins: int, secs: double, timezone: string? -> timestamp",
        make_timestamp,
    )
    .unwrapped(),
    function("timestampadd", "'unit: string, quantity: bigint, ts: timestamp -> timestamp", |a| {
        let (unit, size) = unit(a)?;
        match checked(a[1].int().checked_mul(size))? {
            amount if unit > Unit::Day => {
                Ok(Datum::Timestamp(checked(a[2].int().checked_add(amount))?))
            }
            amount => moved(&a[2], &DataType::Timestamp, amount, unit.counts_months(), a.zone()),
        }
    })
    .in_scripts("timestamp_add>timestampadd"),
    function("timestampdiff", "'unit: string, start: timestamp, end: timestamp -> bigint", |a| {
        let ((unit, size), start, end) = (unit(a)?, local(a, 1), local(a, 2));
        let (months, within) =
            (months(end) - months(start), |it: NaiveDateTime| (it.day(), it.time()));
        let is_short = within(end).cmp(&within(start)) == 0.cmp(&months);
        let whole_months = months - if is_short { months.signum() } else { 0 };
        int(if unit.counts_months() {
            whole_months
        } else {
            time::micros(end) - time::micros(start)
        } / size)
    })
    .in_scripts("timestamp_diff>timestampdiff"),
    function(
        "make_dt_interval",
        "days: int=0, hours: int=0, mins: int=0, secs: decimal(18,6)=0 -> 0",
        |a| {
            let minutes = (a[0].int() * 24 + a[1].int()) * 60 + a[2].int();
            let micros = minutes.checked_mul(Unit::Minute.size());
            int(checked(
                micros.and_then(|it| it.checked_add((a[3].double() * 1e6).round() as i64)),
            )?)
        },
    )
    .refined(|call| of_type(call, DataType::Interval(Unit::Day, Unit::Second))),
    function("make_ym_interval", "years: int=0, months: int=0 -> 0", |a| {
        int(a[0].int() * 12 + a[1].int())
    })
    .refined(|call| of_type(call, DataType::Interval(Unit::Year, Unit::Month))),
    // What the operators become when they are given these types.
    function("add_interval", "any, interval -> 0", |a| {
        let counts_months =
            matches!(a.type_of(1), DataType::Interval(unit, _) if unit.counts_months());
        moved(&a[0], a.type_of(0), a[1].int(), counts_months, a.zone())
    })
    .headed("{0} + {1}")
    .unwrapped(),
    // `extract` of an interval: its amount, a unit's size, and that of the next larger one or 0.
    function("interval_part", "interval, bigint, bigint -> int", |a| {
        int(a[0].int().checked_rem(a[2].int()).unwrap_or(a[0].int()) / a[1].int())
    })
    .unwrapped(),
    function("interval_seconds", "interval -> 0", |a| {
        Ok(Datum::Decimal(Decimal::new((a[0].int() % Unit::Minute.size()).into(), 6)))
    })
    .refined(|call| of_type(call, DataType::Decimal(8, 6)))
    .unwrapped(),
    function("subtract_dates", "date, date -> 0", |a| {
        int(checked((a[0].int() - a[1].int()).checked_mul(MICROS_PER_DAY))?)
    })
    .refined(|call| of_type(call, DataType::Interval(Unit::Day, Unit::Day)))
    .headed("({0} - {1})")
    .unwrapped(),
    function("subtract_timestamps", "timestamp, timestamp -> 0", |a| {
        int(checked(a.zone().local(a[0].int()).checked_sub(a.zone().local(a[1].int())))?)
    })
    .refined(|call| of_type(call, DataType::Interval(Unit::Day, Unit::Second)))
    .headed("({0} - {1})")
    .unwrapped(),
    function("multiply_interval", "interval, number -> 0", |a| scaled(a, Operator::Multiply))
        .refined(with_all_units)
        .headed("({0} * {1})")
        .unwrapped(),
    function("divide_interval", "interval, number -> 0", |a| scaled(a, Operator::Divide))
        .refined(with_all_units)
        .headed("({0} / {1})")
        .unwrapped(),
    // The windows that a time is in, given their length, their distance and the start of one.
    function("time_windows", "timestamp, bigint, bigint, bigint -> 0", |a| {
        let [time, length, slide, start] = [0, 1, 2, 3].map(|at| a[at].int());
        let last = time - time.saturating_sub(start).rem_euclid(slide);
        let starts = (0..=bounded(length / slide)? as i64).map(|back| last - back * slide);
        let window = |start: i64| {
            Datum::from_iter([start, start.saturating_add(length)].map(Datum::Timestamp))
        };
        Ok(starts.filter(|start| time - start < length).map(window).collect())
    })
    .refined(|call| {
        let edges = ["start", "end"].map(|name| Field::new(name, DataType::Timestamp, true));
        of_type(call, DataType::array(DataType::Struct(edges.into()), false))
    })
    .unwrapped(),
];

pub fn zone(name: &str) -> SqlResult<Zone> {
    Zone::named(name).ok_or_else(|| {
        let text = format!("The timezone: {name} is invalid. The timezone must be either a region-based zone ID or a zone offset.");
        SqlError::new(DATE_TIME, "INVALID_TIMEZONE", "22009", text)
    })
}

fn local(a: &Call, argument: usize) -> NaiveDateTime {
    time::moment(a.zone().local(a[argument].int()))
}

fn months(moment: NaiveDateTime) -> i64 {
    i64::from(moment.year()) * 12 + i64::from(moment.month())
}

fn checked<T>(result: Option<T>) -> SqlResult<T> {
    result.ok_or_else(|| {
        SqlError::new(ARITHMETIC, "DATETIME_OVERFLOW", "22008", "Datetime operation overflow.")
    })
}

fn of_type(call: &mut Expr, data_type: DataType) -> SqlResult<()> {
    call.data_type = data_type;
    Ok(())
}

fn with_all_units(call: &mut Expr) -> SqlResult<()> {
    match call.data_type {
        DataType::Interval(unit, _) if unit.counts_months() => {
            of_type(call, DataType::Interval(Unit::Year, Unit::Month))
        }
        _ => of_type(call, DataType::Interval(Unit::Day, Unit::Second)),
    }
}

/// The unit in the first argument, and its size.
fn unit(a: &Call) -> SqlResult<(Unit, i64)> {
    match &*a[0].text().to_lowercase() {
        "quarter" => Ok((Unit::Month, 3)),
        "dayofyear" => Ok((Unit::Day, MICROS_PER_DAY)),
        word => Unit::of_quantity(word).ok_or_else(|| {
            a.invalid("DATETIME_UNIT", "unit", &format!("there is no unit '{word}'"))
        }),
    }
}

/// Months and whole days move the calendar and keep the time of day, even across a change to
/// summer time. The rest is time that really passes.
pub(super) fn moved(
    start: &Datum,
    of: &DataType,
    amount: i64,
    counts_months: bool,
    zone: Zone,
) -> SqlResult<Datum> {
    let zone = if *of == DataType::Timestamp { zone } else { Zone::Utc };
    let start = cast_in(zone, start.clone(), of, &DataType::TimestampNtz)?.int();
    let (local, rest) = match counts_months {
        true => {
            let date = add_months(time::moment(start).date(), amount);
            (date.map(|date| time::micros(date.and_time(time::moment(start).time()))), 0)
        }
        false => (start.checked_add(amount - amount % MICROS_PER_DAY), amount % MICROS_PER_DAY),
    };
    let end = checked(zone.instant(checked(local)?).checked_add(rest))?;
    cast_in(zone, Datum::Timestamp(end), &DataType::Timestamp, of)
}

fn scaled(a: &Call, operator: Operator) -> SqlResult<Datum> {
    let factor = match &a[1] {
        Datum::Double(number) => checked(Decimal::from_double(*number))?,
        exact => exact.decimal(),
    };
    let [amount, factor] = [a[0].decimal(), factor].map(Datum::Decimal);
    let whole = arithmetic::apply(operator, &amount, &factor, &DataType::Decimal(38, 0))?;
    int(checked(i64::try_from(whole.decimal().unscaled).ok())?)
}

fn date_trunc(a: &mut Call) -> SqlResult<Datum> {
    let (name, now) = (a[0].text().to_lowercase(), a.zone().local(a[1].int()));
    let start = match Unit::of_quantity(if name == "dd" { "day" } else { &name }) {
        _ if name.ends_with('s') => None,
        // Within a day the offset stays, so an hour that comes twice is not mistaken.
        Some((Unit::Hour | Unit::Minute | Unit::Second, size)) => {
            Some(a[1].int() - now.rem_euclid(size))
        }
        Some((_, MICROS_PER_DAY)) => Some(a.zone().instant(now - now.rem_euclid(MICROS_PER_DAY))),
        _ => start_of(local(a, 1).date(), &name)
            .map(|day| a.zone().instant(i64::from(time::days(day)) * MICROS_PER_DAY)),
    };
    Ok(start.map_or(Datum::Null, Datum::Timestamp))
}

fn make_timestamp(a: &mut Call) -> SqlResult<Datum> {
    let [year, month, day, hour, minute] = [0, 1, 2, 3, 4].map(|at| a[at].int());
    let date = NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32);
    let start = date.and_then(|date| date.and_hms_opt(hour as u32, minute as u32, 0));
    let Some(start) = start.filter(|_| (0.0..=60.0).contains(&a[5].double())) else {
        let text =
            format!("Invalid timestamp {year}-{month}-{day} {hour}:{minute}:{}.", a[5].double());
        return Err(SqlError::new(
            DATE_TIME,
            "DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION",
            "22023",
            text,
        ));
    };
    let zone = a.values.get(6).map_or(Ok(a.zone()), |name| zone(name.text()))?;
    Ok(Datum::Timestamp(zone.instant(time::micros(start) + (a[5].double() * 1e6).round() as i64)))
}

/// Whole if both are the same day of their months, or the last. Otherwise a month has 31 days.
fn months_between(a: &mut Call) -> SqlResult<Datum> {
    let [end, start] = [local(a, 0), local(a, 1)];
    let seconds = |it: NaiveDateTime| f64::from(it.day() * 86_400 + it.num_seconds_from_midnight());
    let is_last = |it: NaiveDateTime| it.day() == u32::from(it.num_days_in_month());
    let mut between = (months(end) - months(start)) as f64;
    if end.day() != start.day() && !(is_last(end) && is_last(start)) {
        between += (seconds(end) - seconds(start)) / (31.0 * 86_400.0);
    }
    Ok(Datum::Double(if a[2].is_true() { (between * 1e8).round() / 1e8 } else { between }))
}

fn unix_timestamp(a: &mut Call) -> SqlResult<Datum> {
    int(read_as(a, &DataType::Timestamp)?.int().div_euclid(MICROS_PER_SECOND))
}

/// By the pattern in the second argument.
fn written(a: &Call, micros: i64) -> SqlResult<Datum> {
    let is_legacy = a.expr.conf.has_legacy_patterns;
    let format = if is_legacy { legacy_date_patterns::format_in } else { date_patterns::format_in };
    text(format(a.zone(), micros, a[1].text())?)
}

fn read(a: &mut Call) -> SqlResult<Datum> {
    read_as(a, &a.expr.data_type)
}

/// The first argument as a date or a timestamp: by the pattern in the second, or else by a cast.
fn read_as(a: &Call, to: &DataType) -> SqlResult<Datum> {
    let (from, pattern) = (a.type_of(0), a.values.get(1));
    if from.is_datetime() || pattern.is_none() && *to == DataType::Timestamp && from.is_numeric() {
        return cast_in(a.zone(), a[0].clone(), from, to);
    }
    let input = a[0].show(from, "");
    let Some(pattern) = pattern else {
        return cast_in(a.zone(), input.into(), &DataType::String, to);
    };
    let is_legacy = a.expr.conf.has_legacy_patterns;
    let parse = if is_legacy { legacy_date_patterns::parse_in } else { date_patterns::parse_in };
    let micros = parse(a.zone(), &input, pattern.text())?.ok_or_else(|| {
        let instead = if *to == DataType::Date { "try_to_date" } else { "try_to_timestamp" };
        let text = format!(
            "Text '{input}' could not be parsed. Use `{instead}` to tolerate invalid input string \
             and return NULL instead."
        );
        SqlError::new(DATE_TIME, "CANNOT_PARSE_TIMESTAMP", "22007", text)
    })?;
    cast_in(a.zone(), Datum::Timestamp(micros), &DataType::Timestamp, to)
}

/// Without a pattern it is a cast, and as nullable as one.
fn as_cast(call: &mut Expr) -> SqlResult<()> {
    if let [only] = &call.children[..] {
        call.nullable |= may_lose(&only.data_type, &call.data_type);
    }
    Ok(())
}
