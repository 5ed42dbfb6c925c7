//! `HadoopRDD`: text files, cut into splits by bytes. Its records are (byte offset, line).
//!
//! The cuts take no notice of lines. A split skips the line that it starts in and reads on past
//! its end to finish its last, so each line is read exactly once.

use std::ops::Range;
use std::rc::Rc;

use bytes::Bytes;

use super::common::*;
use crate::rdd::is_splittable;

/// The block size of Hadoop's local file system.
const BLOCK_BYTES: usize = 32 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HadoopRdd {
    /// Where each split's first line starts in its file.
    offsets: Vec<u64>,
    /// The whole lines of each split.
    #[serde(skip)]
    lines: Rc<[Bytes]>,
    /// Made through Hadoop's newer API, as a file stream's are. Only the name differs.
    is_new: bool,
}

impl HadoopRdd {
    /// Each file comes with its path.
    pub fn define(
        files: Result<Vec<(String, Bytes)>, Defect>,
        min_partitions: u32,
    ) -> RddDefinition {
        match files {
            Ok(files) => HadoopRdd::over(&files, min_partitions).into_definition(),
            Err(defect) => RddDefinition::source(HadoopRdd::default(), Err(defect)),
        }
    }

    /// `NewHadoopRDD`, over one file.
    pub fn define_new_api(file: Bytes) -> RddDefinition {
        HadoopRdd { is_new: true, ..HadoopRdd::over(&[(String::new(), file)], 1) }.into_definition()
    }

    fn over(files: &[(String, Bytes)], min_partitions: u32) -> HadoopRdd {
        let total: usize = files.iter().map(|(_, file)| file.len()).sum();
        let split_bytes = (total / min_partitions.max(1) as usize).clamp(1, BLOCK_BYTES);

        let (mut offsets, mut lines) = (Vec::new(), Vec::new());
        for (path, file) in files {
            let size = if is_splittable(path) { split_bytes } else { file.len().max(1) };
            for split in splits(file.len(), size) {
                let start = if split.start == 0 { 0 } else { end_of_line(file, split.start) };
                offsets.push(start as u64);
                lines.push(file.slice(start..end_of_line(file, split.end).max(start)));
            }
        }
        HadoopRdd { offsets, lines: lines.into(), is_new: false }
    }

    fn into_definition(self) -> RddDefinition {
        let partitions = self.offsets.len() as u32;
        RddDefinition::source(self, Ok(partitions))
    }
}

/// The last split may be a tenth larger than the others, to spare a tiny one after it.
fn splits(length: usize, size: usize) -> Vec<Range<usize>> {
    let (mut splits, mut start) = (Vec::new(), 0);
    while (length - start) as f64 / size as f64 > 1.1 {
        splits.push(start..start + size);
        start += size;
    }
    splits.push(start..length);
    splits
}

/// Just past the first LF, CR or CRLF at or after `from`.
fn end_of_line(text: &[u8], from: usize) -> usize {
    match text[from..].iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(distance) if text[from + distance..].starts_with(b"\r\n") => from + distance + 2,
        Some(distance) => from + distance + 1,
        None => text.len(),
    }
}

impl RddClass for HadoopRdd {
    fn name(&self) -> String {
        if self.is_new { "NewHadoopRDD" } else { "HadoopRDD" }.into()
    }

    fn compute(&self, _: &mut Vm, split: Split) -> Outcome<RecordIterator> {
        let reader = LineRecordReader {
            text: split.input(),
            offset: self.offsets[split.index as usize],
            read: 0,
        };
        Ok(RecordIterator::of(reader))
    }

    fn input(&self, _: &mut Vm, partition: PartitionIndex) -> Outcome<Option<Bytes>> {
        Ok(Some(self.lines[partition as usize].clone()))
    }
}

/// The lines of one split, each with its offset in the file.
struct LineRecordReader {
    text: Bytes,
    /// Where `text` starts in the file.
    offset: u64,
    /// How many bytes of `text` have been read.
    read: usize,
}

impl Iterator for LineRecordReader {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let position = self.offset + self.read as u64;
        if position == 0 && self.text.starts_with(BYTE_ORDER_MARK) {
            self.read = BYTE_ORDER_MARK.len();
        }
        if self.read == self.text.len() {
            return None;
        }
        let start = self.read;
        self.read = end_of_line(&self.text, start);
        let line = String::from_utf8_lossy(&self.text[start..self.read]);
        let line = Value::str(line.trim_end_matches(['\r', '\n']));
        Some(Value::pair(Value::Long(position as i64), line))
    }
}
