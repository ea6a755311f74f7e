//! Sorts entries in linear time. Hashes are spread evenly, so a key's value nearly gives its place.

use super::entry::{Entry, in_key_order};

/// Beyond this the scratch space costs too much memory, and no longer fits a cache.
const MAX_SPREAD_ENTRIES: usize = 1 << 18;
/// More keys than this in one slot are not spread evenly, and insertion would take quadratic time.
const MAX_SLOT_ENTRIES: u32 = 24;

/// Memory that one sort leaves for the next.
#[derive(Default)]
pub struct SortSpace {
    slot_starts: Vec<u32>,
    entries: Vec<Entry>,
}

/// Entries with the same key come in any order.
pub fn sort_entries(entries: &mut [Entry], scratch: &mut SortSpace) {
    if in_key_order(entries) {
        return;
    }
    if entries.len() > MAX_SPREAD_ENTRIES {
        return entries.sort_unstable();
    }
    let is_crowded = spread(entries, scratch);
    if is_crowded {
        // The stable sort is the one that gains from order that is there already.
        entries.copy_from_slice(&scratch.entries);
        return entries.sort();
    }
    for (index, entry) in scratch.entries.iter().enumerate() {
        let mut place = index;
        while place > 0 && entries[place - 1] > *entry {
            entries[place] = entries[place - 1];
            place -= 1;
        }
        entries[place] = *entry;
    }
}

/// Copies `entries` to `scratch` in the order of their slots, which divide the span of the keys evenly. Returns whether
/// any slot is crowded.
fn spread(entries: &[Entry], scratch: &mut SortSpace) -> bool {
    let top = |entry: &Entry| (entry.key().0 >> 32) as u64;
    let (lowest, highest) =
        entries.iter().map(top).fold((u64::MAX, 0), |(low, high), top| (low.min(top), high.max(top)));
    // One to four slots for each entry, so that few share one.
    let shift = (u64::BITS - (highest - lowest).leading_zeros()).saturating_sub(entries.len().ilog2() + 2);
    let slot = |entry: &Entry| ((top(entry) - lowest) >> shift) as usize;

    let SortSpace { slot_starts, entries: spread } = scratch;
    slot_starts.clear();
    slot_starts.resize(((highest - lowest) >> shift) as usize + 1, 0);
    entries.iter().for_each(|entry| slot_starts[slot(entry)] += 1);
    let is_crowded = slot_starts.iter().fold(0, |most, count| most.max(*count)) > MAX_SLOT_ENTRIES;
    slot_starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

    spread.resize(entries.len(), entries[0]);
    for entry in entries {
        let start = &mut slot_starts[slot(entry)];
        spread[*start as usize] = *entry;
        *start += 1;
    }
    is_crowded
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;

    #[test]
    fn keys_are_sorted_however_they_are_spread() {
        let (mut random, mut scratch) = (fastrand::Rng::with_seed(1), SortSpace::default());
        for length in [0, 1, 2, 3, 100, 20_000, MAX_SPREAD_ENTRIES + 1] {
            for (low, high) in
                [(0, Key::END.0), (0, 3), (1 << 80, (1 << 80) + (1 << 40)), (Key::END.0 - 99, Key::END.0)]
            {
                let mut entries: Vec<_> =
                    (0..length).map(|_| Entry::new(Key(random.u128(low..high)), Some(1), 0, true)).collect();
                let mut expected = entries.clone();
                expected.sort_unstable();
                sort_entries(&mut entries, &mut scratch);
                assert!(entries == expected, "{length} keys from {low} to {high}");
            }
        }
    }
}
