//! From a file or a pipe to chunks of whole lines of UTF-8.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::rows::MAX_LINE_BYTES;
use crate::{Code, Error, Result};

/// Small enough to stay in a core's cache from reading to parsing.
const CHUNK_BYTES: usize = if cfg!(fuzzing) { 200 } else { 256 << 10 };

#[derive(Clone, Debug)]
pub enum Input {
    Stdin,
    Path(PathBuf),
}

impl Input {
    /// The size of a regular file. Anything else can be read only once.
    pub(crate) fn file_bytes(&self) -> Option<u64> {
        let Self::Path(path) = self else { return None };
        path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    }
}

impl Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => formatter.write_str("standard input"),
            Self::Path(path) => path.display().fmt(formatter),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            Code::InvalidArgument.error("unknown encoding; use a name such as latin1, windows-1251 or utf-16le")
        })
    }
}

/// Unpacks gzip and bzip2, known by their first bytes, and transcodes to UTF-8. A byte-order mark outranks `encoding`.
pub fn decompress<'a>(
    mut source: impl Read + Send + 'a,
    encoding: Option<Encoding>,
) -> io::Result<impl Read + Send + 'a> {
    let mut magic = Vec::new();
    source.by_ref().take(10).read_to_end(&mut magic)?;
    let is_gzip = magic.starts_with(b"\x1f\x8b");
    let is_bzip2 = magic.starts_with(b"BZh") && magic.ends_with(b"1AY&SY");
    let source = Cursor::new(magic).chain(source);
    let plain: Box<dyn Read + Send> = match (is_gzip, is_bzip2) {
        (true, _) => Box::new(flate2::read::MultiGzDecoder::new(source)),
        (_, true) => Box::new(bzip2::read::MultiBzDecoder::new(source)),
        _ => Box::new(source),
    };
    // Decoding UTF-8 would replace the invalid bytes that old lists hold. Code pages are decoded line by line.
    let encoding =
        encoding.map(|named| named.0).filter(|named| *named != encoding_rs::UTF_8 && !named.is_single_byte());
    // The decoder loses the end of a damaged last character if it is asked for under four bytes.
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(encoding.is_none())
            .build(plain),
    ))
}

/// Lists are collected from many sites, and mix UTF-8 with a code page. Decoding all of one would garble the former.
pub fn decode_legacy_lines(text: Vec<u8>, encoding: Option<Encoding>) -> Vec<u8> {
    let Some(Encoding(code_page)) = encoding.filter(|named| named.0.is_single_byte()) else { return text };
    let decode = |line| str::from_utf8(line).map_or_else(|_| code_page.decode_without_bom_handling(line).0, Cow::from);
    text.split_inclusive(|byte| b"\r\n".contains(byte)).map(decode).collect::<String>().into_bytes()
}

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
    pub fn open(input: &Input, encoding: Option<Encoding>) -> io::Result<Self> {
        match input {
            Input::Stdin => Self::new(Box::new(io::stdin()), encoding),
            Input::Path(path) => {
                let mut file = File::open(path)?;
                // On macOS, each opening of /dev/stdin shares one position.
                if file.metadata()?.is_file() {
                    file.rewind()?;
                }
                Self::new(Box::new(file), encoding)
            }
        }
    }

    pub fn new(source: Box<dyn Read + Send>, encoding: Option<Encoding>) -> io::Result<Self> {
        let unreported_bytes = Arc::default();
        let text = Box::new(decompress(Counting(source, Arc::clone(&unreported_bytes)), encoding)?);
        Ok(Self { text, unreported_bytes, unfinished_line: Vec::new(), encoding })
    }

    /// Reads into `text`, which may be a used buffer: a new one has to be faulted in and zeroed.
    pub fn read(&mut self, mut text: Vec<u8>) -> io::Result<Chunk> {
        let mut filled = self.unfinished_line.len();
        text.resize(filled + CHUNK_BYTES, 0);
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
        loop {
            match self.0.read(buffer) {
                // Node.js makes standard input non-blocking once a program touches `process.stdin`.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => thread::sleep(Duration::from_millis(1)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|read| _ = self.1.fetch_add(*read as u64, Relaxed)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cut_utf16_reads_the_same_a_byte_at_a_time() -> io::Result<()> {
        let (mut text, mut bytes) = (decompress(&b"\xff\xfea\0b"[..], None)?, Vec::new());
        while text.by_ref().take(1).read_to_end(&mut bytes)? > 0 {}
        assert_eq!(bytes, "a\u{fffd}".as_bytes());
        Ok(())
    }
}
