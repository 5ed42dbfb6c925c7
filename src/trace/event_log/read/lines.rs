//! A log's lines, one at a time, so that the text is never in memory as a whole.

use std::io::{self, BufRead, ErrorKind, Read};

use super::codecs::decompressed;
use super::files::Part;
use super::{Cause, Limit, Refusal};
use crate::trace::LogNotice;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Hands `take` each line that is not blank, and `progress` the share of the stored bytes that has
/// been read. Gives a notice if the log is cut off.
pub fn read_lines(
    parts: &[Part],
    progress: &dyn Fn(f64),
    mut take: impl FnMut(&[u8]) -> Result<(), Cause>,
) -> Result<Option<LogNotice>, Refusal> {
    let total: u64 = parts.iter().map(|part| part.stored_size).sum();
    let size = parts.iter().fold(0, |size: u64, part| size.saturating_add(part.size));
    Limit::UnpackedBytes.check(size).map_err(|cause| Refusal::of(parts[0].name(), cause))?;
    let (mut stored, mut unpacked, mut text) = (0, 0, Vec::new());
    for part in parts {
        let refusal = |line, cause| Refusal { line: Some(line), ..Refusal::of(part.name(), cause) };
        let report = |bytes| {
            stored += bytes as u64;
            progress(stored as f64 / total.max(1) as f64);
        };
        let file = part.open(|inner| Watched { inner, report });
        let mut input = decompressed(file).map_err(|error| refusal(1, error.into()))?;
        let mut line = 1;
        loop {
            text.clear();
            let read = skip_blank_lines(&mut input, &mut line, &mut unpacked).and_then(|()| {
                input.by_ref().take(Limit::LineBytes.most() + 1).read_until(b'\n', &mut text)
            });
            unpacked += text.len() as u64;
            Limit::UnpackedBytes
                .check(unpacked)
                .map_err(|cause| Refusal::of(part.name(), cause))?;
            let cut_off = || Ok(Some(LogNotice::CutOff { file: part.name().into(), line }));
            match read {
                Ok(0) => break,
                Ok(length) => {
                    Limit::LineBytes.check(length as u64).map_err(|it| refusal(line, it))?
                }
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return cut_off(),
                Err(error) => return Err(refusal(line, error.into())),
            }
            match take(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text)) {
                Ok(()) => line += 1,
                Err(Cause::Incomplete) if is_at_end(&mut input) => return cut_off(),
                Err(cause) => return Err(refusal(line, cause)),
            }
        }
    }
    Ok(None)
}

/// A buffer at a time, so that a file of nothing else reaches the size limit quickly.
fn skip_blank_lines(input: &mut dyn BufRead, line: &mut u64, unpacked: &mut u64) -> io::Result<()> {
    while *unpacked <= Limit::UnpackedBytes.most() {
        let buffer = input.fill_buf()?;
        let blank = &buffer[..buffer.len() - buffer.trim_ascii_start().len()];
        if blank.is_empty() {
            break;
        }
        *line += blank.iter().filter(|byte| **byte == b'\n').count() as u64;
        *unpacked += blank.len() as u64;
        let length = blank.len();
        input.consume(length);
    }
    Ok(())
}

fn is_at_end(input: &mut dyn BufRead) -> bool {
    input.fill_buf().is_ok_and(|rest| rest.trim_ascii().is_empty())
}

struct Watched<Report> {
    inner: Box<dyn Read>,
    report: Report,
}

impl<Report: FnMut(usize)> Read for Watched<Report> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|bytes| (self.report)(*bytes))
    }
}
