//! Window functions: what may stand before and after `OVER`, and the operators that compute them.

use std::rc::Rc;

use super::Analyzer;
use crate::libraries::sql::data::{DataType, Unit, Zone};
use crate::libraries::sql::error::{ANALYSIS, SqlError, SqlResult};
use crate::libraries::sql::expr::{Expr, Frame, Kind, Offsets};
use crate::libraries::sql::plan::{Node, Plan};

impl Analyzer<'_> {
    /// Moves each window function into a `Window` over `child`, one for each way to partition and
    /// sort. One that reads another's result goes above that.
    pub(super) fn add_windows(&mut self, exprs: &mut [Expr], mut child: Rc<Plan>) -> Rc<Plan> {
        let mut count = 0;
        while exprs.iter().any(|it| it.any(&Expr::is_window)) {
            let mut groups: Vec<Vec<Expr>> = Vec::new();
            let mut extract = |part: &Expr| {
                if !part.is_window() || part.children.iter().any(|it| it.any(&Expr::is_window)) {
                    return None;
                }
                let named = part.clone().named(self.session.new_name(&format!("_we{count}")));
                let column = named.to_column();
                let is_alike = |it: &Expr| it.children[0].children[1..] == part.children[1..];
                match groups.iter_mut().find(|group| is_alike(&group[0])) {
                    Some(group) => group.push(named),
                    None => groups.push(vec![named]),
                }
                count += 1;
                Some(column)
            };
            exprs.iter_mut().for_each(|expr| *expr = expr.replace(&mut extract));
            for group in groups {
                child = Plan::new(Node::Window, group, vec![child]);
            }
        }
        child
    }
}

pub(super) fn check(window: &mut Expr, zone: Zone) -> SqlResult<()> {
    check_function(window)?;
    match window.kind {
        Kind::Window { keys, frame: Some(frame) } => check_frame(window, keys, frame, zone),
        _ => Ok(()),
    }
}

fn check_function(window: &Expr) -> SqlResult<()> {
    let written = &window.children[0];
    let function = if let Kind::Spelled(_) = written.kind { &written.children[0] } else { written };
    let is_ordered = window.children.iter().any(|it| matches!(it.kind, Kind::SortOrder { .. }));
    let (condition, text) = match function.kind {
        Kind::Aggregate { distinct: true, .. } => {
            ("DISTINCT_WINDOW_FUNCTION_UNSUPPORTED", "cannot have DISTINCT within a window")
        }
        Kind::Aggregate { .. } => return Ok(()),
        Kind::WindowFunction(_) if is_ordered => return Ok(()),
        Kind::WindowFunction(_) => {
            ("WINDOW_FUNCTION_FRAME_NOT_ORDERED", "requires the window to be ordered")
        }
        _ => ("UNSUPPORTED_EXPR_FOR_WINDOW", "is not supported within a window function"),
    };
    let text = format!("Expression \"{}\" {text}.", written.heading());
    Err(SqlError::analysis(condition, "42P20", text))
}

fn check_frame(window: &mut Expr, keys: usize, frame: Frame, zone: Zone) -> SqlResult<()> {
    let own = Frame { offsets: frame.offsets, ..window.default_frame() };
    if let Kind::WindowFunction(name) = &window.children[0].kind
        && name != "nth_value"
        && frame != own
    {
        let message = format!("Cannot specify the window frame {frame} for the {name} function.");
        return Err(SqlError::Thrown { class: ANALYSIS, message });
    }
    let offsets = Vec::from_iter([frame.start, frame.end].into_iter().flatten());
    let orders = &window.children[1 + keys..];
    let (problem, text) = match (orders, frame.offsets) {
        _ if frame.start.zip(frame.end).is_some_and(|(start, end)| start > end) => {
            ("SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON", "The frame starts after its end.")
        }
        (_, Offsets::Interval(..)) if frame.counts_rows => {
            ("SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE", "A frame of rows needs whole numbers.")
        }
        _ if frame.counts_rows || offsets.is_empty() => return Ok(()),
        ([], _) => ("RANGE_FRAME_WITHOUT_ORDER", "A range frame needs an ordered window."),
        _ if offsets.iter().all(|it| *it == 0) => return Ok(()),
        ([_, _, ..], _) => {
            ("RANGE_FRAME_MULTI_ORDER", "A range frame with offsets needs one key to order by.")
        }
        ([key], Offsets::Int) if key.data_type.is_numeric() && key.data_type != DataType::Int => {
            window.kind =
                Kind::Window { keys, frame: Some(Frame { offsets: Offsets::Cast, ..frame }) };
            return Ok(());
        }
        ([key], Offsets::Int | Offsets::Long | Offsets::Cast) if key.data_type.is_numeric() => {
            return Ok(());
        }
        ([key], _) if key.data_type == DataType::String => {
            ("SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE", "A range frame cannot be one of text.")
        }
        ([key], Offsets::Int) if key.data_type == DataType::Date => return Ok(()),
        ([key], Offsets::Interval(..)) if key.data_type.is_datetime() => {
            // Spark counts whole days on the clock, and the rest in hours that really pass.
            let has_days = offsets.iter().any(|it| it.abs() >= Unit::Day.size());
            if key.data_type == DataType::Timestamp && has_days && !matches!(zone, Zone::Utc) {
                return Err(SqlError::unsupported("A frame of days in another time zone than UTC"));
            }
            if key.data_type == DataType::Date {
                let key = &mut window.children[1 + keys];
                key.cast_child(0, &DataType::TimestampNtz);
                key.data_type = DataType::TimestampNtz;
            }
            return Ok(());
        }
        _ => ("RANGE_FRAME_INVALID_TYPE", "The offsets do not suit the type of the sort key."),
    };
    Err(window.mismatch(problem, text.to_owned()))
}
