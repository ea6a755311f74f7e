//! Cuts a list into chunks of whole lines, which can be parsed side by side.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::decode::{Encoding, decode, decode_legacy_lines};
use super::lines::MAX_LINE_BYTES;

/// Small enough to stay in a core's cache from reading to parsing.
pub const CHUNK_BYTES: usize = if cfg!(fuzzing) { 200 } else { 256 << 10 };

pub struct Chunk {
    pub text: Vec<u8>,
    /// The bytes of the input that it took, before decompression.
    pub input_bytes: u64,
    pub is_last: bool,
}

pub struct Chunks {
    text: Box<dyn Read + Send>,
    unreported_bytes: Arc<AtomicU64>,
    unfinished_line: Vec<u8>,
    encoding: Option<Encoding>,
}

impl Chunks {
    pub fn new(saved: Box<dyn Read + Send>, encoding: Option<Encoding>) -> io::Result<Self> {
        let unreported_bytes = Arc::default();
        let text = Box::new(decode(Counting(saved, Arc::clone(&unreported_bytes)), encoding)?);
        Ok(Self { text, unreported_bytes, unfinished_line: Vec::new(), encoding })
    }

    /// Reads about `bytes` into `text`, which may be a used buffer: a new one has to be faulted in and zeroed.
    pub fn read(&mut self, mut text: Vec<u8>, bytes: usize) -> io::Result<Chunk> {
        let mut filled = self.unfinished_line.len();
        text.resize(filled + bytes, 0);
        text[..filled].copy_from_slice(&self.unfinished_line);
        let is_last = loop {
            match self.text.read(&mut text[filled..])? {
                0 => break true,
                read => filled += read,
            }
            if filled < text.len() {
                continue;
            }
            // The last byte is left out, as it may be the first half of a CRLF.
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', &text[..text.len() - 1]) {
                let end = end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
                self.unfinished_line = text[end..].to_vec();
                filled = end;
                break false;
            }
            // Parsing refuses such a line, and knows its number.
            if text.len() > MAX_LINE_BYTES + CHUNK_BYTES {
                break true;
            }
            text.resize(filled + CHUNK_BYTES, 0);
        };
        text.truncate(filled);
        let text = decode_legacy_lines(text, self.encoding);
        Ok(Chunk { text, input_bytes: self.unreported_bytes.swap(0, Relaxed), is_last })
    }
}

struct Counting<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|read| _ = self.1.fetch_add(*read as u64, Relaxed))
    }
}
