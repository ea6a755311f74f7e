use bytemuck::{Pod, Zeroable};

use crate::Key;

/// Ranks from here up belong to entries with no count: the earlier the line, the higher.
pub const UNCOUNTED: u32 = 1 << 30;
const MAX_RANK: u32 = 2 * UNCOUNTED - 1;

/// A key, then its rank, then whether it was given as a hash, packed so that entries sort by key as plain numbers.
///
/// The rank is the count. Entries with no count outrank all others, so `--min-count` never drops them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(u128);

impl Entry {
    #[inline(always)]
    pub fn new(key: Key, count: Option<u32>, line: u64, given_as_hash: bool) -> Self {
        let entry = Self(key.0 << 32 | u128::from(given_as_hash));
        match count {
            Some(count) => entry.with_rank(count.min(UNCOUNTED - 1)),
            None => entry.with_rank(MAX_RANK).moved_down(line),
        }
    }

    #[inline(always)]
    pub fn key(self) -> Key {
        Key(self.0 >> 32)
    }

    #[inline(always)]
    pub fn rank(self) -> u32 {
        self.0 as u32 >> 1
    }

    pub fn given_as_hash(self) -> bool {
        self.0 & 1 == 1
    }

    /// The entry as it would be `lines` further down its list.
    #[inline(always)]
    pub fn moved_down(self, lines: u64) -> Self {
        let room = self.rank().saturating_sub(UNCOUNTED);
        Self(self.0 - u128::from(lines.min(u64::from(room)) << 1))
    }

    #[inline(always)]
    fn with_rank(self, rank: u32) -> Self {
        Self(self.0 & !u128::from(MAX_RANK << 1) | u128::from(rank << 1))
    }

    fn combined_with(self, other: Self) -> Self {
        let highest = self.rank().max(other.rank());
        let rank = if highest >= UNCOUNTED { highest } else { (self.rank() + other.rank()).min(UNCOUNTED - 1) };
        Self(self.0 | other.0).with_rank(rank)
    }
}

/// Leaves one of each key in sorted `entries`, adding up the counts.
pub fn combine_duplicates(entries: &mut Vec<Entry>) {
    entries.dedup_by(|later, kept| {
        let same = later.key() == kept.key();
        if same {
            *kept = kept.combined_with(*later);
        }
        same
    });
}

pub fn in_key_order(entries: &[Entry]) -> bool {
    entries.is_sorted_by_key(|entry| entry.key())
}
