use leaksieve_core::HashKind;
use leaksieve_core::range::check_md5;

use super::plausibility::Shape;
use crate::build::{Entry, combine_duplicates, range_entries};
use crate::list::read_range_text;
use crate::{Code, Error, Result};

/// The checked entries of one response from the range API.
pub struct RangeBody {
    pub(super) range: u32,
    pub(super) entries: Vec<Entry>,
    /// None if the range is left out.
    pub(super) shape: Option<Shape>,
}

impl RangeBody {
    /// `body` is as it was sent, gzipped or not.
    pub fn parse(range: u32, hash: HashKind, body: &[u8], content_md5: Option<&[u8]>) -> Result<Self> {
        const NAME: &str = "the response";
        // The cures are for users' own files.
        let without_cure = |error| Error { cure: None, ..error };
        let text = read_range_text(body, None, NAME).map_err(without_cure)?;
        // The service digests the text. A mirror that follows RFC 1864 digests what it sends.
        check_md5(&text, content_md5).or_else(|_| check_md5(body, content_md5))?;
        let mut entries = range_entries(&text, range, hash, NAME).map_err(without_cure)?;
        combine_duplicates(&mut entries);
        entries.shrink_to_fit();
        let shape = Shape::of(&entries).ok_or_else(|| Code::BadInput.error("the response has no rows"))?;
        Ok(Self { range, entries, shape: Some(shape) })
    }

    /// Stands for a range that the user has chosen to go without.
    pub fn left_out(range: u32) -> Self {
        Self { range, entries: Vec::new(), shape: None }
    }

    pub(super) fn digest(&self) -> u32 {
        crc32fast::hash(bytemuck::cast_slice(&self.entries))
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }
}
