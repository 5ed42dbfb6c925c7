//! How large a map task's output would be in Spark, which is what an adaptive query goes by.
//!
//! There a bucket is a stream of `UnsafeRow`s, each after its length, in blocks that LZ4 has
//! compressed. The driver is told each size in one byte, so it is rounded up by as much as a tenth.

use std::rc::Rc;

use lz4_flex::block::{compress_into, get_maximum_output_size};

use super::Batches;
use crate::lang::value::Value;
use crate::libraries::sql::data::{Batch, Field, unsafe_row};
use crate::rdd::TaskContext;

const BLOCK_BYTES: usize = 32 << 10;
/// Each block has one, and an empty block ends the stream.
const HEADER_BYTES: u64 = 21;
const ROUNDING: f64 = 1.1;

#[derive(Default)]
struct Measure {
    rows: u64,
    /// Before compression.
    bytes: u64,
    buckets: Vec<Stream>,
    /// Where a block is compressed to.
    room: Vec<u8>,
}

#[derive(Clone, Default)]
struct Stream {
    written: u64,
    block: Vec<u8>,
}

/// Passes on rows whose last column is their bucket. At their end it tells the task the sizes.
pub fn measured(
    mut placed: Batches,
    schema: Rc<[Field]>,
    buckets: u32,
    task: Rc<dyn TaskContext>,
) -> Batches {
    let buckets = vec![Stream::default(); buckets as usize];
    let mut measure = Measure { buckets, ..Measure::default() };
    Batches::new(move |env, demand| {
        let next = placed.next(env, demand)?;
        match &next {
            Some(batch) => measure.add(batch, &schema),
            None => task.describe_output(measure.report()),
        }
        Ok(next)
    })
}

impl Measure {
    fn add(&mut self, batch: &Batch, schema: &[Field]) {
        let (buckets, mut bytes) = (&batch.columns[schema.len()], Vec::new());
        self.rows += batch.len as u64;
        for at in 0..batch.len {
            unsafe_row::write_row(&mut bytes, batch, at, schema);
            self.bytes += bytes.len() as u64;
            let stream = &mut self.buckets[buckets.word(at) as usize];
            stream.block.extend((bytes.len() as u32).to_be_bytes());
            stream.block.extend_from_slice(&bytes);
            if stream.block.len() >= BLOCK_BYTES {
                stream.write_full_blocks(&mut self.room);
            }
        }
    }

    /// The rows, their bytes, and then the size of each bucket.
    fn report(&mut self) -> Value {
        let sizes = self.buckets.iter().map(|stream| stream.size(&mut self.room));
        let numbers = [self.rows, self.bytes].into_iter().chain(sizes);
        Value::array(numbers.map(|number| Value::Long(number as i64)).collect())
    }
}

impl Stream {
    fn write_full_blocks(&mut self, room: &mut Vec<u8>) {
        let blocks = self.block.chunks_exact(BLOCK_BYTES);
        self.written += blocks.map(|block| compressed(block, room)).sum::<u64>();
        self.block.drain(..self.block.len() / BLOCK_BYTES * BLOCK_BYTES);
    }

    fn size(&self, room: &mut Vec<u8>) -> u64 {
        match self.written + compressed(&self.block, room) {
            0 => 0,
            size => {
                let steps = libm::log((size + HEADER_BYTES) as f64) / libm::log(ROUNDING);
                libm::pow(ROUNDING, libm::ceil(steps)) as u64
            }
        }
    }
}

fn compressed(block: &[u8], room: &mut Vec<u8>) -> u64 {
    if block.is_empty() {
        return 0;
    }
    room.resize(room.len().max(get_maximum_output_size(block.len())), 0);
    let size = compress_into(block, room).expect("there is room for the worst case");
    HEADER_BYTES + size.min(block.len()) as u64
}
