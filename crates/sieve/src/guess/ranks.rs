//! The ranks of the commonest passwords, which the costs of their pieces tell only roughly.
//!
//! A password's CRC-32 picks a bucket and a fingerprint. The section holds the number of buckets, then where each
//! bucket's entries start and where the last ends, and then the entries: a fingerprint and a level in three bytes.
//! About one other password in 16,000 matches an entry by chance.

use super::tables::{BIT, Cost, one_of};

/// A level is log2 of a rank, in half bits.
const LEVEL_BITS: u32 = 5;
const LEVEL: Cost = BIT / 2;
const FINGERPRINT_BITS: u32 = 24 - LEVEL_BITS;
const ENTRIES_A_BUCKET: usize = 32;
/// The last rank that a level can hold.
pub const MOST_RANKS: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Ranks<'a> {
    starts: &'a [[u8; 2]],
    entries: &'a [[u8; 3]],
}

fn bucket_and_fingerprint(password: &str, buckets: usize) -> (usize, u32) {
    let hash = crate::hash::crc32(password.as_bytes());
    ((hash >> FINGERPRINT_BITS) as usize % buckets, hash % (1 << FINGERPRINT_BITS))
}

impl<'a> Ranks<'a> {
    /// A model in training has no ranks yet.
    pub fn new(section: &'a [u8]) -> Option<Self> {
        let (&buckets, rest) = section.split_first_chunk()?;
        let (starts, entries) = rest.split_at_checked(2 * (usize::from(u16::from_le_bytes(buckets)) + 1))?;
        (starts.len() > 2).then_some(Self { starts: starts.as_chunks().0, entries: entries.as_chunks().0 })
    }

    pub fn count(self) -> usize {
        self.entries.len()
    }

    /// The password's rank, written like a cost: 8 log2 of it.
    pub fn of(self, password: &str) -> Option<Cost> {
        let (bucket, fingerprint) = bucket_and_fingerprint(password, self.starts.len() - 1);
        let [start, end] = [bucket, bucket + 1].map(|bucket| usize::from(u16::from_le_bytes(self.starts[bucket])));
        let mut entries = self.entries.get(start..end)?.iter().map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
        let entry = entries.find(|entry| entry >> LEVEL_BITS == fingerprint)?;
        Some((entry % (1 << LEVEL_BITS)) as Cost * LEVEL)
    }
}

/// Takes distinct passwords, commonest first, and keeps up to [`MOST_RANKS`].
pub fn encode(passwords: &[&str]) -> Vec<u8> {
    let passwords = &passwords[..passwords.len().min(MOST_RANKS)];
    let mut buckets = vec![Vec::new(); passwords.len().div_ceil(ENTRIES_A_BUCKET).max(1)];
    for (rank, password) in (1..).zip(passwords) {
        let (bucket, fingerprint) = bucket_and_fingerprint(password, buckets.len());
        let level = (one_of(rank) + LEVEL / 2) / LEVEL;
        buckets[bucket].extend_from_slice(&(fingerprint << LEVEL_BITS | level as u32).to_le_bytes()[..3]);
    }
    let mut section = [buckets.len() as u16, 0].map(u16::to_le_bytes).concat();
    let mut end = 0;
    for bucket in &buckets {
        end += bucket.len() / 3;
        section.extend((end as u16).to_le_bytes());
    }
    [section, buckets.concat()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_are_kept_to_half_a_bit_and_others_seldom_match() {
        let passwords: Vec<String> = (0..200_000).map(|index| format!("password{index}")).collect();
        let section = encode(&passwords.iter().map(String::as_str).collect::<Vec<_>>());
        let ranks = Ranks::new(&section).unwrap();
        let is_right = |(rank, password): &(u32, &String)| {
            ranks.of(password).is_some_and(|found| (f64::from(found) / 8.0 - f64::from(*rank).log2()).abs() < 0.5)
        };
        assert!((1..).zip(&passwords[..MOST_RANKS]).filter(|pair| !is_right(pair)).count() < 10);
        assert!(passwords[MOST_RANKS..].iter().filter(|password| ranks.of(password).is_some()).count() < 30);
        assert!(Ranks::new(&[]).is_none());
    }
}
