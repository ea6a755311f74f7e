//! Finds a key's page, in about 2.3 bytes a page.
//!
//! Pages come in groups. A group records its first key exactly, and a granule size; each page records only how many
//! granules of key space it spans. The builder opens a new group wherever that is too coarse, so any keys can be
//! indexed, however clustered.

use std::num::NonZeroU8;

use super::{Header, damaged};
use crate::hash::crc32;
use crate::{Key, Result};

pub const GROUP_BYTES: usize = Key::BYTES + 5;
pub const PAGE_BYTES: usize = 2;
pub const MAX_GROUP_PAGES: u32 = 64;
pub const SEED_BITS: u32 = 7;
pub const MAX_SPAN: u16 = u16::MAX >> SEED_BITS;
const SHORTCUT_SHIFT: u32 = 84;

#[derive(Clone, Copy)]
pub struct Group {
    pub first_key: Key,
    pub first_page: u32,
    /// A granule is 2^`shift` keys wide.
    pub shift: u8,
}

impl Group {
    pub fn to_bytes(self) -> [u8; GROUP_BYTES] {
        let mut bytes = [self.shift; GROUP_BYTES];
        bytes[..16].copy_from_slice(&(self.first_key.0 | (u128::from(self.first_page) << 96)).to_le_bytes());
        bytes
    }

    #[inline]
    fn from_bytes(bytes: &[u8; GROUP_BYTES]) -> Self {
        let [packed @ .., shift] = *bytes;
        let packed = u128::from_le_bytes(packed);
        Self { first_key: Key(packed % Key::END.0), first_page: (packed >> 96) as u32, shift }
    }
}

pub fn page_record(span: u16, seed: u8) -> [u8; PAGE_BYTES] {
    ((span << SEED_BITS) | u16::from(seed)).to_le_bytes()
}

/// It takes two bytes, even as an `Option`.
struct Shortcut {
    page: u8,
    seed_plus_one: NonZeroU8,
}

impl Shortcut {
    fn to((page, seed): (u32, u8)) -> Self {
        Self { page: page as u8, seed_plus_one: NonZeroU8::MIN.saturating_add(seed) }
    }
}

fn shortcut_count(header: &Header) -> usize {
    if header.pages() <= 1 << u8::BITS { (Key::END.0 >> SHORTCUT_SHIFT) as usize } else { 0 }
}

/// The index as it is in the file: searched in place, so that it costs no more memory than that.
pub struct Index {
    bytes: Vec<u8>,
    group_bytes: usize,
    /// In a small filter, most values of a key's leading bits lead to one page. Those skip the search, which takes
    /// as long as the SHA-1.
    shortcuts: Vec<Option<Shortcut>>,
}

impl Index {
    pub fn bytes_for(groups: u32, pages: u32) -> u64 {
        u64::from(groups) * GROUP_BYTES as u64 + u64::from(pages) * PAGE_BYTES as u64
    }

    pub fn parse(header: &Header, bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() as u64 != Self::bytes_for(header.groups, header.pages()) || crc32(&bytes) != header.index_crc {
            return Err(damaged("its index fails its checksum"));
        }
        let mut index = Self { bytes, group_bytes: header.groups as usize * GROUP_BYTES, shortcuts: Vec::new() };
        if !index.is_ordered() {
            return Err(damaged("its index is out of order"));
        }
        let cell_start = |cell: usize| index.search(Key((cell as u128) << SHORTCUT_SHIFT));
        let starts: Vec<_> = (0..=shortcut_count(header)).map(cell_start).collect();
        index.shortcuts = starts.windows(2).map(|ends| (ends[0] == ends[1]).then(|| Shortcut::to(ends[0]))).collect();
        Ok(index)
    }

    /// What `find` relies on: groups ascend, and divide all pages among them in runs of 1 to 64.
    fn is_ordered(&self) -> bool {
        let groups = self.groups().iter().map(Group::from_bytes);
        let end = Group { first_key: Key::END, first_page: self.pages().len() as u32, shift: 0 };
        Group::from_bytes(&self.groups()[0]).first_page == 0
            && groups.clone().zip(groups.skip(1).chain([end])).all(|(group, next)| {
                group.shift < 96
                    && group.first_key < next.first_key
                    && (1..=MAX_GROUP_PAGES).contains(&next.first_page.saturating_sub(group.first_page))
            })
    }

    pub fn memory_bytes(header: &Header) -> usize {
        Self::bytes_for(header.groups, header.pages()) as usize + shortcut_count(header) * size_of::<Option<Shortcut>>()
    }

    fn groups(&self) -> &[[u8; GROUP_BYTES]] {
        self.bytes[..self.group_bytes].as_chunks().0
    }

    fn pages(&self) -> &[[u8; PAGE_BYTES]] {
        self.bytes[self.group_bytes..].as_chunks().0
    }

    /// The number and seed of the only page that can hold `key`.
    #[inline(always)]
    pub fn find(&self, key: Key) -> (u32, u8) {
        match self.shortcuts.get((key.0 >> SHORTCUT_SHIFT) as usize) {
            Some(Some(shortcut)) => (shortcut.page.into(), shortcut.seed_plus_one.get() - 1),
            _ => self.search(key),
        }
    }

    fn search(&self, key: Key) -> (u32, u8) {
        let (groups, pages) = (self.groups(), self.pages());
        let next = groups_up_to(groups, key).max(1);
        let group = Group::from_bytes(&groups[next - 1]);
        let end = groups.get(next).map_or(pages.len(), |next| Group::from_bytes(next).first_page as usize);
        let mut granules = u16::try_from(key.0.saturating_sub(group.first_key.0) >> group.shift).unwrap_or(u16::MAX);
        let mut page = group.first_page as usize;
        // A group's last page reaches to the next group, whatever its span says.
        for record in &pages[page..end - 1] {
            let Some(rest) = granules.checked_sub(u16::from_le_bytes(*record) >> SEED_BITS) else { break };
            granules = rest;
            page += 1;
        }
        (page as u32, (u16::from_le_bytes(pages[page]) % (1 << SEED_BITS)) as u8)
    }
}

/// How many groups begin at or before `key`.
fn groups_up_to(groups: &[[u8; GROUP_BYTES]], key: Key) -> usize {
    let has_begun = |group: &[u8; GROUP_BYTES]| Group::from_bytes(group).first_key <= key;
    // Hashes are spread evenly, so the answer is nearly always beside this, and most of the index stays untouched.
    let guess = (((key.0 >> 64) as u64 * groups.len() as u64) >> 32) as usize;
    let near = guess.saturating_sub(2)..groups.len().min(guess + 3);
    match groups[near.clone()].iter().filter(|group| has_begun(group)).count() {
        begun if (1..near.len()).contains(&begun) => near.start + begun,
        _ => groups.partition_point(has_begun),
    }
}
