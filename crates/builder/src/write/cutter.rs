//! Decides where one page ends and the next begins. The cuts depend on the keys alone, not on how they arrive.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::Key;
use leaksieve_core::format::geometry::{BLOCK_SLOTS, Geometry, MAX_PAGES, PAGE_BLOCKS, PAGE_SLOTS};
use leaksieve_core::format::index::{Group, Index, MAX_GROUP_PAGES, MAX_SPAN};

/// Leaves 1.4% of a page's slots spare. With fewer, seeds that solve grow scarce.
const PAGE_KEYS: usize = 4040;
/// How far a page may miss that number in order to end between granules.
const TOLERANCE: usize = 16;
/// The most granules that a group's first page may span, leaving room for later pages to be wider.
const FIRST_SPAN: u128 = 460;

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Cutter {
    /// The index's group records so far.
    pub groups: Vec<u8>,
    pub pages: u32,
    /// Where the next page begins, and the state of its group. `group_pages` is 0 if that page opens a group.
    boundary: Key,
    shift: u8,
    group_pages: u32,
}

pub struct Cut {
    pub keys: usize,
    pub blocks: u32,
    pub span: u16,
}

impl Cutter {
    /// Takes a page from the front of `keys`, unless the cut could depend on keys that are still to come.
    pub fn cut(&mut self, keys: &[Key]) -> Option<Cut> {
        let keys = keys.get(..=PAGE_KEYS + TOLERANCE)?;
        let ideal = keys[PAGE_KEYS];
        if self.group_pages == 0 {
            let shift = u128::BITS - ((ideal.0 - keys[0].0) / FIRST_SPAN).leading_zeros();
            self.open_group(keys[0], shift as u8);
        }
        self.pages += 1;
        self.group_pages += 1;
        let span = (ideal.0 - self.boundary.0 + ((1 << self.shift) >> 1)) >> self.shift;
        self.boundary = Key(self.boundary.0 + (span << self.shift));
        let taken = keys.partition_point(|key| *key < self.boundary);
        if self.group_pages < MAX_GROUP_PAGES && span <= u128::from(MAX_SPAN) && taken.abs_diff(PAGE_KEYS) <= TOLERANCE
        {
            return Some(Cut { keys: taken, blocks: PAGE_BLOCKS, span: span as u16 });
        }
        self.group_pages = 0;
        Some(Cut { keys: PAGE_KEYS, blocks: PAGE_BLOCKS, span: 0 })
    }

    /// Makes the file's last page of all remaining `keys`, which may be none.
    pub fn cut_last(&mut self, keys: &[Key]) -> Cut {
        if self.group_pages == 0 {
            self.open_group(keys.first().copied().unwrap_or_default(), 0);
        }
        self.pages += 1;
        Cut { keys: keys.len(), blocks: last_page_blocks(keys.len()), span: 0 }
    }

    fn open_group(&mut self, first_key: Key, shift: u8) {
        self.groups.extend(Group { first_key, first_page: self.pages, shift }.to_bytes());
        (self.boundary, self.shift) = (first_key, shift);
    }
}

fn last_page_blocks(keys: usize) -> u32 {
    ((keys * PAGE_SLOTS / PAGE_KEYS + 8).div_ceil(BLOCK_SLOTS) as u32).min(PAGE_BLOCKS)
}

fn file_bytes(entries: u64, geometry: Geometry, page_keys: usize, group_pages: u32) -> u64 {
    let full_pages = (entries / page_keys as u64).min(u64::from(MAX_PAGES)) as u32;
    let blocks = full_pages * PAGE_BLOCKS + last_page_blocks((entries % page_keys as u64) as usize);
    geometry.pages_end(blocks) + Index::bytes_for(full_pages / group_pages + 1, full_pages + 1)
}

/// The size of a filter of evenly spread keys.
pub fn estimated_file_bytes(entries: u64, geometry: Geometry) -> u64 {
    file_bytes(entries, geometry, PAGE_KEYS, MAX_GROUP_PAGES)
}

/// The most entries that fit in `max_bytes` however the cuts fall. Under 1% more might have.
pub fn capacity(max_bytes: u64, geometry: Geometry) -> u64 {
    // A binary search. 36 bits are more than any filter's number of entries has.
    (0..36).rev().fold(0, |entries, bit| {
        let more = entries | (1 << bit);
        if file_bytes(more, geometry, PAGE_KEYS - TOLERANCE, 1) <= max_bytes { more } else { entries }
    })
}
