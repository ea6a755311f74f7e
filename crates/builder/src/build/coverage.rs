//! Notices a download of Have I Been Pwned that stopped early or lacks ranges.

use std::ops::RangeInclusive;

use super::entry::Entry;
use crate::list::RANGE_COUNT;
use crate::{Code, Error, Key};

/// A list with fewer hashes than the smallest real range is not a download, so its gaps are no fault.
const MIN_DOWNLOAD_HASHES: u64 = 256;
/// Hashes are spread evenly, so a stretch that should hold this many is empty by chance in under one list in 10^9.
const MIN_MISSING_HASHES: f64 = 40.0;
/// A range with under one in this many of its share holds only strays from some other list.
const STRAY_SHARE: f64 = 16.0;
const MAX_NAMED_GAPS: usize = 5;

/// The number of distinct hashes in each range. Entries that were given as passwords are not counted.
pub struct Coverage(Vec<u32>);

/// Stretches of ranges that are missing.
pub struct Gaps(Vec<RangeInclusive<u32>>);

/// How closely one ordered list's hashes lie, between its first and its last.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    ends: Option<(Key, Key)>,
    hashes: u64,
    is_unordered: bool,
}

impl Spread {
    pub fn extended(mut self, entries: &[Entry]) -> Self {
        let Some(next) = entries.first().filter(|_| !self.is_unordered) else { return self };
        let (first, mut last) = self.ends.unwrap_or((next.key(), next.key()));
        for key in entries.iter().map(|entry| entry.key()) {
            self.hashes += u64::from(key > last);
            self.is_unordered |= key < last;
            last = key;
        }
        Self { ends: Some((first, last)), ..self }
    }

    fn hashes_per_range(self) -> Option<f64> {
        let (first, last) = self.ends.filter(|_| !self.is_unordered && self.hashes >= MIN_DOWNLOAD_HASHES)?;
        Some(self.hashes as f64 / f64::from(last.range() - first.range() + 1))
    }
}

impl Coverage {
    pub fn new() -> Self {
        Self(vec![0; RANGE_COUNT as usize])
    }

    pub fn add(&mut self, entries: &[Entry]) {
        for range in entries.chunk_by(|a, b| a.key().range() == b.key().range()) {
            let count = &mut self.0[range[0].key().range() as usize];
            *count = count.saturating_add(range.iter().filter(|entry| entry.given_as_hash()).count() as u32);
        }
    }

    /// The densest of `lists` sets what a range should hold, so that a sparser one cannot hide its gaps.
    pub fn gaps(&self, lists: impl Iterator<Item = Spread>) -> Option<Gaps> {
        let hashes: u64 = self.0.iter().copied().map(u64::from).sum();
        if hashes < MIN_DOWNLOAD_HASHES {
            return None;
        }
        let share = lists.filter_map(Spread::hashes_per_range).fold(hashes as f64 / f64::from(RANGE_COUNT), f64::max);
        let filled = (0..RANGE_COUNT).filter(|range| f64::from(self.0[*range as usize]) * STRAY_SHARE > share);
        Gaps::between(filled, (MIN_MISSING_HASHES / share).ceil() as u32)
    }
}

impl Gaps {
    /// The stretches of at least `min_ranges` that ascending `present` leaves out.
    pub fn between(present: impl Iterator<Item = u32>, min_ranges: u32) -> Option<Self> {
        let (mut gaps, mut next) = (Vec::new(), 0);
        for range in present.chain([RANGE_COUNT]) {
            if range >= next + min_ranges {
                gaps.push(next..=range - 1);
            }
            next = range + 1;
        }
        (!gaps.is_empty()).then_some(Self(gaps))
    }

    pub fn of_range(range: u32) -> Self {
        Self(vec![range..=range])
    }

    pub fn error(&self) -> Error {
        let missing: u32 = self.0.iter().map(|gap| gap.end() - gap.start() + 1).sum();
        let name = |gap: &RangeInclusive<u32>| match (gap.start(), gap.end()) {
            (first, last) if first == last => format!("{first:05X}"),
            (first, last) => format!("{first:05X}-{last:05X}"),
        };
        let names: Vec<String> = self.0.iter().take(MAX_NAMED_GAPS).map(name).collect();
        let more = if self.0.len() > MAX_NAMED_GAPS { " and more" } else { "" };
        let cause = format!(
            "the download is incomplete: {missing} of {RANGE_COUNT} ranges are missing ({}{more}), and their \
             passwords would pass",
            names.join(", ")
        );
        Code::PartialInput.error(cause).cure("finish the download, or give {allowPartial=true}")
    }
}
