use fastrand::Rng;

use super::*;
use crate::damage::mutants;
use crate::libraries::sql::data::{Datum, Decimal, Row};
use crate::libraries::sql::expr::{Env, Expr, Operator};
use crate::libraries::sql::files::{Options, nullable};
use crate::libraries::sql::settings::Settings;

fn written(schema: &[Field], rows: &[Row], options: &[(&str, &str)]) -> Bytes {
    let options = Options(options.iter().map(|&(name, it)| (name.into(), it.into())).collect());
    ParquetWriter::new(&options, &Settings::default()).unwrap().file(schema, rows).unwrap()
}

fn read(bytes: Bytes) -> SqlResult<(Schema, Vec<Row>)> {
    let file = ParquetFile::open("a.parquet", bytes.clone())?;
    let (schema, groups) = (file.schema()?, file.groups_in(&(0..bytes.len() as u64)));
    let mut source = file.rows(groups, &schema)?;
    let rows = std::iter::from_fn(|| source.next(&mut Env::default()).transpose());
    let rows = rows.collect::<SqlResult<Vec<_>>>()?;
    Ok((schema, rows))
}

fn any_type(dice: &mut Rng, depth: u32) -> DataType {
    use DataType::*;
    let plain =
        [Boolean, Int, Long, Double, String, Date, Timestamp, Decimal(7, 2), Decimal(30, 2)];
    match dice.u8(..6) {
        0 if depth > 0 => DataType::array(any_type(dice, depth - 1), true),
        1 if depth > 0 => DataType::map(Int, any_type(dice, depth - 1), true),
        2 if depth > 0 => Struct(any_schema(dice, depth - 1).into()),
        _ => dice.choice(plain).unwrap(),
    }
}

fn any_schema(dice: &mut Rng, depth: u32) -> Schema {
    let count = dice.usize(1..4);
    (0..count).map(|at| Field::new(format!("c{at}"), any_type(dice, depth), dice.bool())).collect()
}

fn any_value(dice: &mut Rng, field: &Field) -> Datum {
    let (number, count) = (dice.i64(-50..50), dice.usize(..3));
    let entry = |dice: &mut Rng| -> Datum {
        field.data_type.fields().iter().map(|part| any_value(dice, part)).collect()
    };
    match &field.data_type {
        _ if field.nullable && dice.u8(..4) == 0 => Datum::Null,
        DataType::Array(element) => (0..count).map(|_| any_value(dice, element)).collect(),
        DataType::Map(_) => (0..count).map(|_| entry(dice)).collect(),
        DataType::Struct(_) => entry(dice),
        DataType::Boolean => Datum::Bool(number > 0),
        DataType::Double => Datum::Double(number as f64 / 4.0),
        DataType::String => "é".repeat(count).into(),
        DataType::Date => Datum::Date(number as i32),
        DataType::Timestamp => Datum::Timestamp(number * 9_876_543_211),
        DataType::Decimal(_, scale) => Datum::Decimal(Decimal::new(number.into(), *scale)),
        _ => Datum::Int(number),
    }
}

fn any_table(seed: u64) -> (Schema, Vec<Row>) {
    let dice = &mut Rng::with_seed(seed);
    let (schema, count) = (any_schema(dice, 3), dice.usize(..12));
    let rows = (0..count).map(|_| schema.iter().map(|it| any_value(dice, it)).collect()).collect();
    (schema, rows)
}

#[test]
fn rows_of_any_shape_come_back() {
    let codecs = ["snappy", "none", "gzip", "lz4", "lz4_raw"];
    for (seed, codec) in (0..200).zip(codecs.iter().cycle()) {
        let (schema, rows) = any_table(seed);
        let options = [("compression", *codec), ("parquet.block.row.count.limit", "5")];
        let expected = (schema.iter().map(nullable).collect(), rows.clone());
        assert_eq!(read(written(&schema, &rows, &options)).unwrap(), expected, "seed {seed}");
    }
}

#[test]
fn a_row_group_is_skipped_just_if_its_bounds_rule_a_match_out() {
    let schema = [Field::new("id", DataType::Int, true)];
    let rows = Vec::from_iter((0..9).map(|id| vec![Datum::Int(id)]));
    let bytes = written(&schema, &rows, &[("parquet.block.row.count.limit", "3")]);
    let file = ParquetFile::open("a.parquet", bytes).unwrap();
    for (operator, value, expected) in [
        (Operator::Equal, 3, [false, true, false]),
        (Operator::Less, 3, [true, false, false]),
        (Operator::LessOrEqual, 3, [true, true, false]),
        (Operator::Greater, 5, [false, false, true]),
        (Operator::GreaterOrEqual, 5, [false, true, true]),
    ] {
        let filter =
            [Expr::predicate(operator, vec![Expr::bound(0, &schema[0]), Expr::int(value)])];
        assert_eq!([0, 1, 2].map(|at| file.may_match(at, &filter, &schema)), expected);
    }
}

#[test]
fn a_damaged_file_gives_rows_or_a_message_that_names_it() {
    let of_spark = ["kinds", "kinds-v2", "zstd", "lz4"].map(|name| {
        std::fs::read(format!("tests/conformance/data/parquet/{name}.parquet")).unwrap()
    });
    let ours = (0..8).map(any_table);
    let ours =
        ours.map(|(schema, rows)| written(&schema, &rows, &[("compression", "none")]).to_vec());
    for original in of_spark.into_iter().chain(ours) {
        // A change of length would only spoil the footer's offsets.
        let spoiled = (0..150).map(|seed| {
            let (mut dice, mut bytes) = (Rng::with_seed(seed), original.clone());
            bytes[dice.usize(..original.len())] = dice.u8(..);
            bytes
        });
        for bytes in mutants(&original, 30).chain(spoiled) {
            if let Err(error) = read(bytes.into()) {
                assert!(format!("{error:?}").contains("a.parquet"), "{error:?}");
            }
        }
    }
}
