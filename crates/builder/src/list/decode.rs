//! From bytes as they were saved to UTF-8.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Code, Error, Result};

/// The decompressors' own buffers are too small for their fastest loops.
const PACKED_BUFFER_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            Code::InvalidArgument.error("unknown encoding; use a name such as latin1, windows-1251 or utf-16le")
        })
    }
}

impl Encoding {
    /// Decodes a password that is not UTF-8, if it is whole in this encoding.
    pub(super) fn decode_legacy(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        str::from_utf8(bytes).err()?;
        self.0.output_encoding().decode_without_bom_handling_and_without_replacement(bytes)
    }
}

/// Unpacks gzip and bzip2, known by their first bytes, and transcodes to UTF-8. A byte-order mark outranks `encoding`.
pub fn decode<'a>(mut saved: impl Read + Send + 'a, encoding: Option<Encoding>) -> io::Result<impl Read + Send + 'a> {
    let mut magic = Vec::new();
    saved.by_ref().take(10).read_to_end(&mut magic)?;
    let is_gzip = magic.starts_with(b"\x1f\x8b");
    let is_bzip2 = magic.starts_with(b"BZh") && magic.ends_with(b"1AY&SY");
    let is_utf16 = magic.starts_with(b"\xff\xfe");
    let saved = Cursor::new(magic).chain(saved);
    let buffered = |packed| BufReader::with_capacity(PACKED_BUFFER_BYTES, packed);
    let unpacked: Box<dyn Read + Send> = match (is_gzip, is_bzip2) {
        (true, _) => Box::new(flate2::bufread::MultiGzDecoder::new(buffered(saved))),
        (_, true) => Box::new(bzip2::bufread::MultiBzDecoder::new(buffered(saved))),
        _ if is_utf16 => Box::new(OnlyUtf16 { saved, latest: [0; 3] }),
        _ => Box::new(saved),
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
            .build(unpacked),
    ))
}

/// Fails at a line end of single bytes. Text that was appended in UTF-8 would be decoded as one line of Chinese.
struct OnlyUtf16<R> {
    saved: R,
    latest: [u8; 3],
}

impl<R: Read> Read for OnlyUtf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.saved.read(buffer)?;
        // The exceptions are real UTF-16: the letters of Gujarati hold the byte of LF, and those of Malayalam that of CR.
        let mut is_mixed = read == 0 && !buffer.is_empty() && matches!(self.latest, [1..=9 | 11..=255, 1..=255, b'\n']);
        for &byte in &buffer[..read] {
            self.latest = [self.latest[1], self.latest[2], byte];
            is_mixed |= self.latest.starts_with(b"\r\n") && byte != b'\r';
        }
        if is_mixed { Err(io::ErrorKind::Unsupported.into()) } else { Ok(read) }
    }
}

/// Lists are collected from many sites, and mix UTF-8 with a code page. Decoding all of one would garble the former.
pub fn decode_legacy_lines(text: Vec<u8>, encoding: Option<Encoding>) -> Vec<u8> {
    let Some(Encoding(code_page)) = encoding.filter(|named| named.0.is_single_byte()) else { return text };
    let decode = |line| str::from_utf8(line).map_or_else(|_| code_page.decode_without_bom_handling(line).0, Cow::from);
    text.split_inclusive(|byte| b"\r\n".contains(byte)).map(decode).collect::<String>().into_bytes()
}

/// An error that is not the system's comes from `OnlyUtf16` or a decompressor.
pub fn unreadable(name: impl Display, error: io::Error) -> Error {
    match error.raw_os_error() {
        Some(_) => Error::from(error),
        None if error.kind() == io::ErrorKind::Unsupported => Code::BadInput
            .error("the text begins as UTF-16, but lines in another encoding were appended")
            .cure("save each part as a file of its own"),
        None => Code::BadInput.error(format!("the compressed data is cut or damaged ({error}); download it again")),
    }
    .within(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cut_utf16_reads_the_same_a_byte_at_a_time() -> io::Result<()> {
        let (mut text, mut bytes) = (decode(&b"\xff\xfea\0b"[..], None)?, Vec::new());
        while text.by_ref().take(1).read_to_end(&mut bytes)? > 0 {}
        assert_eq!(bytes, "a\u{fffd}".as_bytes());
        Ok(())
    }
}
