use std::ops::Range;

use leaksieve_core::HashKind;
use leaksieve_core::format::{Geometry, Request};

use super::cutter::capacity;
use crate::{Code, Result};

const MAX_MIN_COUNT: u32 = 1_000_000_000;

/// Which entries a filter keeps, and what it keeps of them.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub geometry: Geometry,
    pub min_count: u32,
    pub max_bytes: Option<u64>,
    pub hash: HashKind,
    pub counts: bool,
}

impl Recipe {
    /// For SHA-1, without counts.
    pub fn new(false_positive_rate: f64, min_count: u32, max_bytes: Option<u64>) -> Result<Self> {
        let geometry = Geometry::for_rate(false_positive_rate)?;
        let recipe = Self { geometry, min_count, max_bytes, hash: HashKind::Sha1, counts: false };
        if !(1..=MAX_MIN_COUNT).contains(&min_count) {
            return Err(Code::InvalidArgument.error("the minimum count must be from 1 to a billion"));
        }
        if recipe.capacity() == Some(0) {
            return Err(Self::too_small());
        }
        Ok(recipe)
    }

    /// The most entries that fit the maximum size. With counts, fewer will.
    pub(crate) fn capacity(&self) -> Option<u64> {
        self.max_bytes.map(|max_bytes| capacity(max_bytes, self.geometry))
    }

    /// What the header records, for a filter of `ranges`.
    pub(crate) fn request(&self, ranges: Range<u32>) -> Request {
        let (first_range, range_count) = (ranges.start, ranges.len() as u32);
        Request { max_bytes: self.max_bytes.unwrap_or(0), min_count: self.min_count, first_range, range_count }
    }

    pub(crate) fn too_small() -> leaksieve_core::Error {
        Code::InvalidArgument.error("the maximum size is too small for even one entry").cure("try {maxSize=50MB}")
    }
}
