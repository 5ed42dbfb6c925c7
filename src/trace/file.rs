//! A trace as a file: a line that names the format's version, then one step a line, all in JSON.

use serde::Deserialize;

use super::Step;

pub const VERSION: u32 = 1;
const HEADER: &str = r#"{"format":"rddscope trace","version":1}"#;

/// None if this is not the first line of a trace file.
pub fn version_in(line: &[u8]) -> Option<u32> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u32,
    }
    let header: Header = serde_json::from_slice(line).ok()?;
    (header.format == "rddscope trace").then_some(header.version)
}

pub fn to_bytes<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Vec<u8> {
    let mut bytes = format!("{HEADER}\n").into_bytes();
    for step in steps {
        serde_json::to_writer(&mut bytes, step).expect("a step is plain data");
        bytes.push(b'\n');
    }
    bytes
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    /// Whether `new` says all that `old` does. It may have gained fields.
    fn keeps(new: &Value, old: &Value) -> bool {
        match (new, old) {
            (Value::Object(new), Value::Object(old)) => {
                old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
            }
            (Value::Array(new), Value::Array(old)) => {
                new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
            }
            _ => new == old,
        }
    }

    #[test]
    fn a_version_1_trace_reads_back_whole() {
        let (header, steps) =
            include_str!("../../tests/fixtures/trace-v1.jsonl").split_once('\n').unwrap();
        assert_eq!(header, HEADER);
        for line in steps.lines() {
            let read = serde_json::to_value(serde_json::from_str::<Step>(line).unwrap()).unwrap();
            assert!(keeps(&read, &serde_json::from_str(line).unwrap()), "{line}");
        }
    }
}
