//! Spark's compression codecs, as streams.
//!
//! Three of the four come from Java libraries with framings of their own, which differ from the
//! standard ones. The framings are read here, and the crates decode the blocks inside them.
//! A stream that ends inside a block gives all the whole blocks, then `UnexpectedEof`.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use twox_hash::XxHash32;

pub const BUFFER_BYTES: usize = 1 << 20;
/// lz4-java's largest block. Spark's are 32 KiB unless configured.
const MOST_BLOCK_BYTES: u32 = 1 << 25;

const LZ4_MAGIC: &[u8] = b"LZ4Block";
const SNAPPY_MAGIC: &[u8] = b"\x82SNAPPY\0";
const LZF_MAGIC: &[u8] = b"ZV";
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

type Input<'a> = Box<dyn BufRead + 'a>;
/// Reads the next block of a stream that has not ended.
type Decode = Box<dyn FnMut(&mut Input) -> io::Result<Vec<u8>>>;

/// The codec goes by the first bytes, since downloads and `.inprogress` hide the extension.
pub fn decompressed<'a>(mut file: impl Read + 'a) -> io::Result<Input<'a>> {
    let mut start = Vec::new();
    file.by_ref().take(LZ4_MAGIC.len() as u64).read_to_end(&mut start)?;
    let input = BufReader::with_capacity(BUFFER_BYTES, Cursor::new(start.clone()).chain(file));
    let blocks = |input, decode: Decode| Blocks { input, decode, block: Cursor::default() };
    Ok(match &start {
        it if it.starts_with(LZ4_MAGIC) => Box::new(blocks(Box::new(input), Box::new(lz4))),
        it if it.starts_with(SNAPPY_MAGIC) => Box::new(blocks(Box::new(input), Box::new(snappy))),
        it if it.starts_with(LZF_MAGIC) => Box::new(blocks(Box::new(input), Box::new(lzf))),
        it if it.starts_with(ZSTD_MAGIC) => {
            Box::new(BufReader::with_capacity(BUFFER_BYTES, Zstd::new(Box::new(input))))
        }
        it if it.starts_with(GZIP_MAGIC) => {
            Box::new(BufReader::with_capacity(BUFFER_BYTES, MultiGzDecoder::new(input)))
        }
        _ => Box::new(input),
    })
}

struct Blocks<'a> {
    input: Input<'a>,
    decode: Decode,
    block: Cursor<Vec<u8>>,
}

impl BufRead for Blocks<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.block.fill_buf()?.is_empty() && !self.input.fill_buf()?.is_empty() {
            self.block = Cursor::new((self.decode)(&mut self.input)?);
        }
        self.block.fill_buf()
    }

    fn consume(&mut self, bytes: usize) {
        self.block.consume(bytes);
    }
}

impl Read for Blocks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.block.read(buffer)
    }
}

/// lz4-java: the magic, a method, both lengths and a checksum, then the block.
fn lz4(input: &mut Input) -> io::Result<Vec<u8>> {
    const STORED: u8 = 0x10;
    const CHECKSUM_SEED: u32 = 0x9747_b28c;
    if array::<8>(input)? != LZ4_MAGIC {
        return Err(damaged("lz4", "no block starts here"));
    }
    let [method] = array(input)?;
    let mut number = || array(input).map(u32::from_le_bytes);
    let (packed, unpacked, checksum) = (number()?, number()?, number()?);
    let mut block = bytes(input, packed)?;
    if method & 0xf0 != STORED {
        let mut output = vec![0; block_length(unpacked)?];
        lz4_flex::block::decompress_into(&block, &mut output)
            .map_err(|error| damaged("lz4", error))?;
        block = output;
    }
    // The stream keeps 28 bits of the hash, and ends with an empty block that has none.
    if !block.is_empty() && XxHash32::oneshot(CHECKSUM_SEED, &block) & 0x0fff_ffff != checksum {
        return Err(damaged("lz4", "wrong checksum"));
    }
    Ok(block)
}

/// xerial's snappy-java: a header of 16 bytes, then each block after its length.
fn snappy(input: &mut Input) -> io::Result<Vec<u8>> {
    let length = array::<4>(input)?;
    if SNAPPY_MAGIC.starts_with(&length) {
        return array::<12>(input).map(|_| Vec::new());
    }
    let block = bytes(input, u32::from_be_bytes(length))?;
    let unpacked = snap::raw::decompress_len(&block).map_err(|error| damaged("snappy", error))?;
    block_length(unpacked.try_into().unwrap_or(u32::MAX))?;
    snap::raw::Decoder::new().decompress_vec(&block).map_err(|error| damaged("snappy", error))
}

/// Ning's compress-lzf: the magic, whether the block is compressed, and its lengths.
fn lzf(input: &mut Input) -> io::Result<Vec<u8>> {
    let [b'Z', b'V', compressed @ (0 | 1)] = array(input)? else {
        return Err(damaged("lzf", "no block starts here"));
    };
    let packed = u16::from_be_bytes(array(input)?).into();
    if compressed == 0 {
        return bytes(input, packed);
    }
    let unpacked = u16::from_be_bytes(array(input)?).into();
    lzf::decompress(&bytes(input, packed)?, unpacked).map_err(|error| damaged("lzf", error))
}

/// Standard zstd, with a new frame at every flush.
struct Zstd<'a> {
    input: Input<'a>,
    frame: FrameDecoder,
    cut_off: bool,
}

impl<'a> Zstd<'a> {
    fn new(input: Input<'a>) -> Self {
        Self { input, frame: FrameDecoder::new(), cut_off: false }
    }

    fn advance(&mut self) -> Result<(), FrameDecoderError> {
        if !self.frame.is_finished() {
            let one = BlockDecodingStrategy::UptoBlocks(1);
            return self.frame.decode_blocks(&mut self.input, one).map(drop);
        }
        match self.frame.reset(&mut self.input) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                _ = io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink());
                Ok(())
            }
            result => result,
        }
    }
}

impl Read for Zstd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// An empty last block, and room for a checksum.
        const END_OF_FRAME: &[u8] = &[1, 0, 0, 0, 0, 0, 0];
        while self.frame.can_collect() == 0 {
            if self.cut_off {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            if self.frame.is_finished() && self.input.fill_buf()?.is_empty() {
                return Ok(0);
            }
            if let Err(error) = self.advance() {
                if !self.input.fill_buf()?.is_empty() {
                    return Err(damaged("zstd", error));
                }
                // The decoder holds back its whole window until the frame ends.
                self.cut_off = true;
                if !self.frame.is_finished() {
                    _ = self.frame.decode_blocks(END_OF_FRAME, BlockDecodingStrategy::All);
                }
            }
        }
        self.frame.read(buffer)
    }
}

fn array<const N: usize>(input: &mut Input) -> io::Result<[u8; N]> {
    let mut array = [0; N];
    input.read_exact(&mut array).map(|()| array)
}

fn bytes(input: &mut Input, length: u32) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; block_length(length)?];
    input.read_exact(&mut bytes).map(|()| bytes)
}

fn block_length(length: u32) -> io::Result<usize> {
    match length {
        ..=MOST_BLOCK_BYTES => Ok(length as usize),
        _ => Err(io::Error::new(ErrorKind::InvalidData, format!("a block claims {length} bytes"))),
    }
}

fn damaged(codec: &str, cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("{codec}: {cause}"))
}
