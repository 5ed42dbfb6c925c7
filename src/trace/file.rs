//! A trace as a file: a line that names the format's version, then one step a line, all in JSON.

use super::Step;

const HEADER: &str = r#"{"format":"rddscope trace","version":1}"#;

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
    use super::*;

    #[test]
    fn a_version_1_trace_reads_back_whole() {
        let frozen = include_str!("../../tests/fixtures/trace-v1.jsonl");
        let steps = frozen.lines().skip(1).map(|line| serde_json::from_str(line).unwrap());
        assert_eq!(to_bytes(&steps.collect::<Vec<Step>>()), frozen.as_bytes());
    }
}
