use bytemuck::{Pod, Zeroable};

use crate::Key;

/// Ranks from here up belong to entries with no count: the earlier the line, the higher.
const UNCOUNTED: u32 = (1 << 31) + LARGE_COUNT;
/// Counts from here up are very rare, so they give up the mark of a hash to make room for more counts.
const LARGE_COUNT: u32 = 1 << 28;
const MAX_COUNT: u32 = UNCOUNTED - 1;
const FIRST_UNCOUNTED_TAG: u32 = UNCOUNTED + LARGE_COUNT;
const MAX_RANK: u32 = UNCOUNTED + (u32::MAX - FIRST_UNCOUNTED_TAG) / 2;

/// A key and then a 32-bit tag, so that entries sort by key as plain numbers. The tag holds the entry's rank, and
/// whether it was given as a hash.
///
/// The rank is the count. Entries with no count outrank all others, so a minimum count never drops them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(u128);

impl Entry {
    /// A count stops at 2.4 billion.
    #[inline(always)]
    pub fn new(key: Key, count: Option<u32>, line: u64, given_as_hash: bool) -> Self {
        match count {
            Some(count) => Self::ranked(key, count.min(MAX_COUNT), given_as_hash),
            None => Self::ranked(key, MAX_RANK, given_as_hash).moved_down(line),
        }
    }

    #[inline(always)]
    fn ranked(key: Key, rank: u32, given_as_hash: bool) -> Self {
        let tag = match rank {
            ..LARGE_COUNT => 2 * rank + u32::from(given_as_hash),
            LARGE_COUNT..UNCOUNTED => rank + LARGE_COUNT,
            UNCOUNTED.. => FIRST_UNCOUNTED_TAG + 2 * (rank - UNCOUNTED) + u32::from(given_as_hash),
        };
        Self((key.0 << 32) | u128::from(tag))
    }

    #[inline(always)]
    pub fn key(self) -> Key {
        Key(self.0 >> 32)
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn rank(self) -> u32 {
        match self.tag() {
            tag if tag < 2 * LARGE_COUNT => tag / 2,
            tag if tag < FIRST_UNCOUNTED_TAG => tag - LARGE_COUNT,
            tag => UNCOUNTED + (tag - FIRST_UNCOUNTED_TAG) / 2,
        }
    }

    #[inline(always)]
    pub fn count(self) -> Option<u32> {
        (self.tag() < FIRST_UNCOUNTED_TAG).then(|| self.rank())
    }

    #[inline(always)]
    pub fn given_as_hash(self) -> bool {
        self.tag() % 2 == 1 && !(2 * LARGE_COUNT..FIRST_UNCOUNTED_TAG).contains(&self.tag())
    }

    /// The entry as it would be `lines` further down its list.
    #[inline(always)]
    pub fn moved_down(self, lines: u64) -> Self {
        let room = self.tag().saturating_sub(FIRST_UNCOUNTED_TAG) / 2;
        Self(self.0 - u128::from(2 * lines.min(u64::from(room))))
    }

    fn combined_with(self, other: Self) -> Self {
        let rank = match (self.count(), other.count()) {
            (Some(first), Some(second)) => first.saturating_add(second).min(MAX_COUNT),
            _ => self.rank().max(other.rank()),
        };
        Self::ranked(self.key(), rank, self.given_as_hash() || other.given_as_hash())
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

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: Key = Key(Key::END.0 - 1);

    #[test]
    fn counts_are_exact_past_two_billion_and_then_stop() {
        let counted = |count| Entry::new(KEY, Some(count), 7, true).moved_down(9);
        for count in [1, LARGE_COUNT - 1, LARGE_COUNT, LARGE_COUNT + 1, 1 << 31, MAX_COUNT] {
            assert_eq!((counted(count).key(), counted(count).count()), (KEY, Some(count)));
        }
        assert_eq!(counted(1 << 30).combined_with(counted(1 << 30)).count(), Some(1 << 31));
        assert_eq!(counted(u32::MAX).combined_with(counted(u32::MAX)).count(), Some(MAX_COUNT));
    }

    #[test]
    fn an_entry_with_no_count_outranks_the_counted_and_the_later() {
        let [first, second, last] = [0, 1, u64::MAX].map(|line| Entry::new(KEY, None, line, true));
        assert!(first.rank() > second.rank() && last.rank() > MAX_COUNT && last.given_as_hash());
        assert_eq!(Entry::new(KEY, Some(5), 0, false).combined_with(second), second);
    }
}
