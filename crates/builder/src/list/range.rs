//! The text of one range, from a file or a response.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use leaksieve_core::range::range_line;
use leaksieve_core::{AtPath, HashKind};

use super::decode::{decode, unreadable};
use super::detect::detect;
use super::{Encoding, Format, Purpose, ReadOptions, Tally};
use crate::{Code, Result};

/// 27 times the size of a range in 2026.
pub const MAX_RANGE_BYTES: usize = 2 << 20;
const USUAL_RANGE_BYTES: usize = 128 << 10;

/// Unpacks and decodes the `bytes` of a range.
pub fn read_range_text(bytes: &[u8], encoding: Option<Encoding>, name: impl Display) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    if bytes.len() <= MAX_RANGE_BYTES {
        match inflate_at_once(bytes) {
            // Nothing more to unpack, and no byte-order mark.
            Some(inflated) if encoding.is_none() && inflated.iter().take(3).all(u8::is_ascii_hexdigit) => {
                text = inflated
            }
            inflated => {
                decode(inflated.as_deref().unwrap_or(bytes), encoding)
                    .and_then(|decoded| decoded.take(MAX_RANGE_BYTES as u64 + 1).read_to_end(&mut text))
                    .map_err(|error| unreadable(&name, error))?;
            }
        }
    }
    if bytes.len().max(text.len()) > MAX_RANGE_BYTES {
        return Err(Code::BadInput.error("over 2 MiB, which is too large to be a range").within(name));
    }
    Ok(text)
}

/// Inflating is the largest cost of a download, and libdeflate halves it. It stops after a gzip's first member, so
/// its result counts only if it is what the last member's trailer describes.
fn inflate_at_once(gzip: &[u8]) -> Option<Vec<u8>> {
    let (rest, length) = gzip.split_last_chunk()?;
    let length = Some(u32::from_le_bytes(*length) as usize).filter(|length| *length <= MAX_RANGE_BYTES)?;
    let mut text = vec![0; length];
    let written = libdeflater::Decompressor::new().gzip_decompress(gzip, &mut text).ok()?;
    (written == length && rest.ends_with(&crc32fast::hash(&text).to_le_bytes()) && length > 0).then_some(text)
}

/// Reads files of ranges, one after another, into the same buffer.
pub struct RangeReader {
    pub hash: HashKind,
    encoding: Option<Encoding>,
    text: Vec<u8>,
}

impl RangeReader {
    pub fn new(hash: HashKind, encoding: Option<Encoding>) -> Self {
        Self { hash, encoding, text: Vec::with_capacity(USUAL_RANGE_BYTES) }
    }

    /// The lines of a range's file from its first hash on, and what was above them.
    pub fn read(&mut self, path: &Path, range: u32) -> Result<(&[u8], Tally)> {
        self.text.clear();
        File::open(path).and_then(|file| file.take(MAX_RANGE_BYTES as u64 + 1).read_to_end(&mut self.text)).at(path)?;
        // Decoding and detection cost more than parsing a range, and there are a million of them.
        let is_bare = |text: &[u8]| text.len() <= MAX_RANGE_BYTES && range_line(text, self.hash, range).is_some();
        if !is_bare(&self.text) {
            self.text = read_range_text(&self.text, self.encoding, path.display())?;
        }
        if is_bare(&self.text) {
            return Ok((&self.text, Tally::default()));
        }
        let options = ReadOptions { format: Some(Format::Ranges), ..ReadOptions::default() };
        let detected = detect(&self.text, &options, Purpose::Build(self.hash), Some(range))
            .map_err(|bad| bad.error(path.display(), 0))?;
        Ok((&self.text[detected.skipped_bytes..], detected.skipped))
    }
}
