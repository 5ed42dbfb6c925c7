//! Seeded properties: whatever works on columns gives what plain evaluation gives, row by row.

use std::rc::Rc;

use fastrand::Rng;

use super::output::{Placed, Records};
use super::sliding::Sliding;
use super::sort::{SortKey, sort_rows};
use super::*;
use crate::lang::bytecode::Program;
use crate::lang::codec::{Decoder, Encoder, Purpose};
use crate::lang::value::Value;
use crate::lang::vm::{Natives, Vm};
use crate::libraries::sql::data::*;
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::expr::Operator as Op;
use crate::libraries::sql::expr::{CastMode, Env, Expr, Kind, compare_keys};
use crate::libraries::sql::functions::aggregates::Aggregator;
use crate::libraries::sql::functions::{Function, hashing};
use crate::libraries::sql::plan::JoinType;
use crate::rdd::{Demand, RecordBatch};

fn for_each_seed(seeds: u64, check: impl Fn(&mut Rng)) {
    for seed in 0..seeds {
        // It shows only if the test fails.
        println!("seed {seed}");
        check(&mut Rng::with_seed(seed));
    }
}

fn schema() -> Schema {
    use DataType::*;
    let list = DataType::array(Int, false);
    let types = [Long, Int, Double, String, Boolean, Decimal(20, 2), Date, list];
    types.into_iter().map(|it| Field::new("c", it, true)).collect()
}

fn column(data_type: &DataType) -> Expr {
    let at = schema().iter().position(|field| field.data_type == *data_type).unwrap();
    Expr::bound(at, &schema()[at])
}

fn any_column(rng: &mut Rng) -> Expr {
    column(&rng.choice(schema()).unwrap().data_type)
}

/// Few different values, so that keys repeat. `extremes` is the share of those that overflow or round.
fn cell(rng: &mut Rng, data_type: &DataType, extremes: f64) -> Datum {
    let (small, is_extreme) = (rng.i64(-3..4), rng.f64() < extremes);
    let pick = rng.usize(..4);
    match data_type {
        _ if rng.u8(..6) == 0 => Datum::Null,
        DataType::Long if is_extreme => Datum::Int([i64::MIN, i64::MAX, 1 << 40, -1][pick]),
        DataType::Int if is_extreme => Datum::Int([i32::MIN, i32::MAX][pick % 2].into()),
        DataType::Long | DataType::Int => Datum::Int(small),
        DataType::Double if is_extreme => Datum::Double([f64::NAN, -0.0, 0.1, 1e17][pick]),
        DataType::Double => Datum::Double(small as f64 / 2.0),
        DataType::String => {
            Datum::str(&["", "é\0", "a long text", "a long té"][pick].repeat(rng.usize(1..3)))
        }
        DataType::Boolean => Datum::Bool(small > 0),
        DataType::Decimal(..) => Datum::Decimal(Decimal::new(i128::from(small) << (pick * 21), 2)),
        DataType::Date => Datum::Date(small as i32),
        _ => (0..pick).map(|_| Datum::Int(rng.i64(0..2))).collect(),
    }
}

fn rows(rng: &mut Rng, most: usize) -> Vec<Row> {
    let (schema, extremes) = (schema(), [0.0, 0.02, 0.3][rng.usize(..3)]);
    let row = |rng: &mut Rng| schema.iter().map(|it| cell(rng, &it.data_type, extremes)).collect();
    (0..rng.usize(..=most)).map(|_| row(rng)).collect()
}

/// The rows, cut into batches at random.
fn batches(rng: &mut Rng, rows: &[Row]) -> Batches {
    let batch = |rows: &[Row]| Batch::of_rows(&schema(), rows.to_vec());
    Batches::of(Vec::from_iter(rows.chunks(rng.usize(1..40)).map(batch)))
}

/// The rows and then the error. As text, so that -0.0 differs from 0.0.
fn outcome(mut batches: Batches) -> Vec<String> {
    let mut all = Vec::new();
    loop {
        match batches.next(&mut Env::default(), Demand::All) {
            Ok(Some(batch)) => all.extend(batch.rows().map(Ok)),
            Ok(None) => return plain_outcome(all),
            Err(error) => return plain_outcome(all.into_iter().chain([Err(error)])),
        }
    }
}

fn plain_outcome(rows: impl IntoIterator<Item = SqlResult<Row>>) -> Vec<String> {
    let mut shown = Vec::new();
    for row in rows {
        shown.push(format!("{row:?}"));
        if row.is_err() {
            break;
        }
    }
    shown
}

fn expr(rng: &mut Rng, data_type: &DataType, depth: u32) -> Expr {
    use Op::*;
    if depth == 0 || rng.u8(..8) == 0 {
        return match rng.u8(..4) {
            0 => Expr::literal(cell(rng, data_type, 0.1), data_type.clone()),
            _ => column(data_type),
        };
    }
    let (own, other, truth) = (data_type, &any_column(rng).data_type, &DataType::Boolean);
    // The first of each name is that on bytes.
    let function =
        |name: &str| Kind::Function(Function::all().filter(|it| it.1 == name).nth(1).unwrap().0);
    let one_of = |rng: &mut Rng, all: &[Op]| Kind::Operator(all[rng.usize(..all.len())]);
    let comparisons = [Equal, NullSafeEqual, Less, LessOrEqual, Greater, GreaterOrEqual];
    let (kind, types) = match (own, rng.u8(..8)) {
        (_, 0) => (Kind::Operator(Case), [truth, own, truth, own, own][..rng.usize(4..6)].to_vec()),
        (_, 1) => (Kind::Operator(Coalesce), vec![own; 3]),
        (DataType::Boolean, 2 | 3) => (one_of(rng, &[And, Or]), vec![truth; 2]),
        (DataType::Boolean, 4) => (one_of(rng, &[Not, IsNull, IsNotNull]), vec![truth]),
        (DataType::Boolean, 5) => (Kind::Operator(In), vec![other; 3]),
        (DataType::Boolean, _) => (one_of(rng, &comparisons), vec![other; 2]),
        (DataType::String, 2..5) => (function("concat"), vec![own; rng.usize(2..4)]),
        (DataType::String, _) => (Kind::Cast(CastMode::Explicit), vec![other]),
        (DataType::Int, 2) => (function("length"), vec![&DataType::String]),
        (DataType::Int, 3) => (Kind::Cast(CastMode::Explicit), vec![&DataType::Long]),
        (DataType::Long | DataType::Double, 2) => {
            (Kind::Cast(CastMode::Implicit), vec![&DataType::Int])
        }
        (DataType::Long, 3) => (Kind::Operator(IntegralDivide), vec![own; 2]),
        (DataType::Double, 3) => (Kind::Operator(Divide), vec![own; 2]),
        (_, 4) if own.is_numeric() => (one_of(rng, &[Negate, Try]), vec![own]),
        _ if own.is_numeric() => (one_of(rng, &[Add, Subtract, Multiply, Remainder]), vec![own; 2]),
        _ => return column(own),
    };
    let children = types.into_iter().map(|it| expr(rng, it, depth - 1)).collect();
    Expr::new(kind, children).typed(own.clone(), true)
}

fn aggregator(rng: &mut Rng, names: &[&str]) -> Aggregator {
    let name = names[rng.usize(..names.len())];
    let argument = match name {
        "sum" | "avg" => column(&[DataType::Long, DataType::Double][rng.usize(..2)]),
        _ => any_column(rng),
    };
    let result = match name {
        "count" => DataType::Long,
        "avg" => DataType::Double,
        "collect_set" => DataType::array(argument.data_type.clone(), false),
        _ => argument.data_type.clone(),
    };
    let kind = Kind::Aggregate { function: name.to_owned(), distinct: false, filtered: false };
    Aggregator::new(&Expr::new(kind, vec![argument]).typed(result, true))
}

fn plain_buffer<'a>(
    function: &Aggregator,
    rows: impl IntoIterator<Item = &'a Row>,
) -> SqlResult<Row> {
    let mut buffer = Row::new();
    rows.into_iter().try_for_each(|row| function.update(&mut buffer, row, &mut Env::default()))?;
    Ok(buffer)
}

#[test]
fn a_projection_gives_the_rows_and_the_first_error_of_plain_evaluation() {
    for_each_seed(1500, |rng| {
        let (rows, types) = (rows(rng, 30), [any_column(rng), column(&DataType::Boolean)]);
        let exprs = types.map(|it| expr(rng, &it.data_type, 3));
        let expected = plain_outcome(rows.iter().map(|row| Env::default().eval_all(&exprs, row)));
        let prepared = exprs.iter().map(|it| it.prepare(&[])).collect();
        assert_eq!(outcome(batches(rng, &rows).project(prepared)), expected);
    });
}

#[test]
fn a_guarded_division_needs_no_second_try() {
    let (number, zero) = (column(&DataType::Long), Expr::literal(Datum::Int(0), DataType::Long));
    let of = |operator, children| {
        Expr::new(Kind::Operator(operator), children).typed(DataType::Long, true)
    };
    let is_zero = Expr::predicate(Op::Equal, vec![number.clone(), zero.clone()]);
    let quotient = of(Op::IntegralDivide, vec![number.clone(), number]);
    let batch = Batch::of_rows(
        &schema()[..1],
        [Datum::Int(0), Datum::Int(7), Datum::Null].map(|it| vec![it]),
    );
    assert!(quotient.eval_batch(&batch, &mut Env::default()).is_none());
    let guarded = of(Op::Case, vec![is_zero, zero, quotient])
        .eval_batch(&batch, &mut Env::default())
        .unwrap();
    assert_eq!([0, 1, 2].map(|at| guarded.get(at)), [Datum::Int(0), Datum::Int(1), Datum::Null]);
}

#[test]
fn sorting_by_prefixes_is_a_stable_sort_by_keys() {
    for_each_seed(150, |rng| {
        let rows = rows(rng, 300);
        let orders = Vec::from_iter(
            (0..rng.usize(1..4)).map(|_| any_column(rng).sorted(rng.bool(), rng.bool())),
        );
        let keys = batches(rng, &rows).project(orders.clone()).concat(&mut Env::default());
        let keys = keys.unwrap().unwrap_or_default();
        let (plain, mut sorted) = (Vec::from_iter(keys.rows()), Vec::from_iter(0..keys.len as u32));
        let mut expected = sorted.clone();
        expected.sort_by(|&a, &b| compare_keys(&orders, &plain[a as usize], &plain[b as usize]));
        sort_rows(&mut sorted, &SortKey::all(&keys, &orders));
        assert_eq!(sorted, expected);
    });
}

#[test]
fn each_group_gets_the_buffer_of_its_rows() {
    for_each_seed(400, |rng| {
        let (rows, function) =
            (rows(rng, 100), aggregator(rng, &["count", "sum", "avg", "min", "max"]));
        let keys = Vec::from_iter((0..rng.usize(1..3)).map(|_| any_column(rng)));
        let key_of = |row: &Row| Env::default().eval_all(&keys, row).unwrap();
        let mut distinct = Vec::<Row>::new();
        for key in rows.iter().map(key_of) {
            if !distinct.contains(&key) {
                distinct.push(key);
            }
        }
        let expected = distinct.into_iter().map(|key| {
            let buffer = plain_buffer(&function, rows.iter().filter(|row| key_of(row) == key))?;
            // The key -0.0 is shown as 0.0.
            let shown = |cell: Datum| match cell {
                Datum::Double(number) => Datum::Double(number + 0.0),
                other => other,
            };
            let key: Row = key.into_iter().map(shown).collect();
            Ok([key, function.export(buffer)].concat())
        });
        let expected = match expected.collect::<SqlResult<Vec<_>>>() {
            Ok(all) => plain_outcome(all.into_iter().map(Ok)),
            Err(error) => plain_outcome([Err(error)]),
        };
        let functions = vec![(function, None)];
        let aggregation =
            Aggregation { keys, functions, results: None, order: GroupOrder::Arrival };
        let inputs = vec![(batches(rng, &rows), schema())];
        assert_eq!(outcome(Operator::Aggregate(aggregation).run(inputs, &schema(), 0)), expected);
    });
}

#[test]
fn a_pivot_gives_each_function_the_rows_of_its_value() {
    for_each_seed(60, |rng| {
        let (rows, by) = (rows(rng, 100), column(&DataType::Int));
        let values = (-4..rng.i64(-3..8)).map(Datum::Int).chain([Datum::Null]);
        let function = |value: Datum| {
            let name = ["count", "max", "first"][rng.usize(..3)].to_owned();
            let sides = vec![by.clone(), Expr::literal(value, DataType::Int)];
            let children = vec![column(&DataType::Long), Expr::predicate(Op::NullSafeEqual, sides)];
            let kind = Kind::Aggregate { function: name, distinct: false, filtered: true };
            Aggregator::new(&Expr::new(kind, children).typed(DataType::Long, true))
        };
        let mut functions = Vec::from_iter(values.map(function));
        functions.push(aggregator(rng, &["min", "last"]));
        let buffer = |it: &Aggregator| it.export(plain_buffer(it, &rows).unwrap());
        let expected = plain_outcome([Ok(functions.iter().flat_map(buffer).collect())]);
        let (keys, functions) = (Vec::new(), functions.into_iter().map(|it| (it, None)).collect());
        let aggregation =
            Aggregation { keys, functions, results: None, order: GroupOrder::Arrival };
        let inputs = vec![(batches(rng, &rows), schema())];
        assert_eq!(outcome(Operator::Aggregate(aggregation).run(inputs, &schema(), 0)), expected);
    });
}

#[test]
fn a_join_gives_the_pairs_of_two_nested_loops() {
    use JoinType::*;
    for_each_seed(300, |rng| {
        let kind = [Inner, LeftOuter, RightOuter, FullOuter, LeftSemi, LeftAnti][rng.usize(..6)];
        let (mut sides, width) = ([rows(rng, 25), rows(rng, 25)], schema().len());
        let keys = Vec::from_iter((0..rng.usize(..3)).map(|_| any_column(rng)));
        let key_of = |row: &Row| Env::default().eval_all(&keys, row).unwrap();
        let is_sorted = rng.bool() && !keys.is_empty();
        sides.iter_mut().filter(|_| is_sorted).for_each(|rows| rows.sort_by_key(key_of));
        let ints = [1, width + 1].map(|at| Expr::bound(at, &schema()[1]));
        let is_null_aware = kind == LeftAnti && keys.len() == 1 && !is_sorted;
        let condition =
            (!is_null_aware && rng.bool()).then(|| Expr::predicate(Op::Less, ints.into()));
        let pair = |left: &Row, right: &Row| [&left[..], right].concat();
        let matches = |left: &Row, right: &Row| {
            let holds =
                |it: &Expr| it.eval(&pair(left, right), &mut Env::default()).unwrap().is_true();
            let key = key_of(left);
            if is_null_aware && (key[0].is_null() || key_of(right)[0].is_null()) {
                return true;
            }
            key == key_of(right) && !key.contains(&Datum::Null) && condition.iter().all(holds)
        };
        let (mut expected, nulls) = (Vec::new(), vec![Datum::Null; width]);
        for left in &sides[0] {
            let partners = Vec::from_iter(sides[1].iter().filter(|right| matches(left, right)));
            match (kind, partners.is_empty()) {
                (LeftSemi, false) | (LeftAnti, true) => expected.push(left.clone()),
                (LeftSemi | LeftAnti, _) => {}
                (LeftOuter | FullOuter, true) => expected.push(pair(left, &nulls)),
                _ => expected.extend(partners.into_iter().map(|right| pair(left, right))),
            }
        }
        for right in sides[1].iter().filter(|_| matches!(kind, RightOuter | FullOuter)) {
            expected.extend(
                (!sides[0].iter().any(|left| matches(left, right))).then(|| pair(&nulls, right)),
            );
        }
        let built = usize::from(kind.is_filter() || rng.bool());
        let join =
            Join { kind, keys: [keys.clone(), keys], condition, built, is_sorted, is_null_aware };
        let inputs = sides.each_ref().map(|rows| batches(rng, rows));
        let mut joined = outcome(join.run(inputs, [schema(), schema()]));
        let mut expected = plain_outcome(expected.into_iter().map(Ok));
        joined.sort();
        expected.sort();
        assert_eq!(joined, expected);
    });
}

#[test]
fn a_sliding_frame_has_the_value_of_its_rows_added_in_turn() {
    for_each_seed(600, |rng| {
        let names = ["count", "sum", "avg", "min", "max", "first", "last", "collect_set"];
        let (rows, function) = (rows(rng, 50), aggregator(rng, &names));
        let (mut sliding, env) = (Sliding::new(&function, rows.clone()), &mut Env::default());
        let (mut frame, pace) = (0..rng.usize(..=rows.len()), rng.usize(..3));
        for _ in 0..40 {
            let expected = plain_buffer(&function, &rows[frame.clone()])
                .and_then(|it| function.finish(&it, env));
            assert_eq!(format!("{:?}", sliding.value(frame.clone(), env)), format!("{expected:?}"));
            if expected.is_err() {
                break;
            }
            frame.end = rows.len().min(frame.end + rng.usize(..3));
            frame.start = frame.end.min(frame.start + rng.usize(..=pace));
        }
    });
}

#[test]
fn a_shuffle_gets_the_hash_and_the_bytes_that_the_record_would_give() {
    for_each_seed(20, |rng| {
        let vm = &mut Vm::new(Rc::new(Program::default()), &Natives::default(), Box::new(()));
        // Reading an array back takes a compiled program.
        let (mut rows, schema) = (rows(rng, 30), Rc::<[Field]>::from(&schema()[..7]));
        rows.iter_mut().for_each(|row| row.truncate(schema.len()));
        let (batch, mut decoded) =
            (Batch::of_rows(&schema, rows.clone()), BatchBuilder::of(&schema));
        let columns = Vec::from_iter(schema.iter().map(|field| column(&field.data_type)));
        let hashes = hashing::hash_rows(&batch, &columns);
        let partitions = ColumnVector::of(&DataType::Int, (0..batch.len as i64).map(Datum::Int));
        let records = Records { rows: batch.clone(), schema: Rc::clone(&schema) };
        let placed = Placed { partitions: Rc::new(partitions), records };
        let (mut bytes, mut cells) = (Vec::new(), Vec::new());
        for (at, row) in rows.iter().enumerate() {
            assert_eq!(hashes[at], hashing::hash_row(row, &columns));
            unsafe_row::write_row(&mut bytes, &batch, at, &schema);
            assert_eq!(bytes, unsafe_row::nested_bytes(row, &DataType::Struct(Rc::clone(&schema))));

            let record = Value::pair(Value::Int(at as i32), encode_row(row, &schema));
            let mut encoder = Encoder::new(Purpose::Data);
            placed.write(vm, at, &mut encoder).unwrap();
            assert_eq!(encoder.bytes, Encoder::encode(vm, Purpose::Data, &record).unwrap());
            Decoder::new(&encoder.bytes).read_keyed_tuple(vm, &mut cells).unwrap();
            decoded.push_values(&cells);
            let cut = &encoder.bytes[..rng.usize(..encoder.bytes.len())];
            assert!(Decoder::new(cut).read_keyed_tuple(vm, &mut cells).is_err());
        }
        assert_eq!(
            outcome(Batches::of([decoded.finish()])),
            plain_outcome(rows.into_iter().map(Ok))
        );
    });
}
