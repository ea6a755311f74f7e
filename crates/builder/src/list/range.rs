//! The text of one range, from a file or a response.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::chunks::decompress;
use super::detect::detect;
use super::reader::unreadable;
use super::rows::split_line;
use super::{Encoding, Format, ReadOptions, Tally};
use crate::{Code, Result};
use sieve::AtPath;

/// 27 times the size of a range in 2026.
pub const MAX_RANGE_BYTES: usize = 2 << 20;
const USUAL_RANGE_BYTES: usize = 96 << 10;

/// Unpacks and decodes the `bytes` of a range.
pub fn read_range_text(bytes: &[u8], encoding: Option<Encoding>, name: impl Display) -> Result<Vec<u8>> {
    let inflated = inflate_at_once(bytes);
    let source = inflated.as_deref().unwrap_or(bytes);
    let mut text = Vec::with_capacity(source.len());
    if bytes.len() <= MAX_RANGE_BYTES {
        decompress(source, encoding)
            .and_then(|source| source.take(MAX_RANGE_BYTES as u64 + 1).read_to_end(&mut text))
            .map_err(|error| unreadable(&name, error))?;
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

/// The rows of a range's file, and the lines above them.
pub fn read_range_file(path: &Path, range: u32, encoding: Option<Encoding>) -> Result<(Vec<u8>, Tally)> {
    let mut bytes = Vec::with_capacity(USUAL_RANGE_BYTES);
    File::open(path).and_then(|file| file.take(MAX_RANGE_BYTES as u64 + 1).read_to_end(&mut bytes)).at(path)?;
    let mut text = read_range_text(&bytes, encoding, path.display())?;
    // Detection costs more than parsing a range, and there are a million of them.
    if super::rows::range_row(split_line(&text).0, range).is_some() {
        return Ok((text, Tally::default()));
    }
    let options = ReadOptions { format: Some(Format::Ranges), ..ReadOptions::default() };
    let detected = detect(&text, options, Some(range)).map_err(|bad| bad.error(path.display(), 0))?;
    text.drain(..detected.skipped_bytes);
    Ok((text, detected.skipped))
}
