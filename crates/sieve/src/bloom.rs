//! The published Bloom filter: SHA-256, double hashing, least significant bit first.

use std::cell::Cell;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::hash::sha256_prefix;
use crate::{Code, Place, Result, Sighting, Source, Subject, Traits};

/// The bytes whose share of set bits stands for the whole filter's: within 1% of the number of entries.
const SAMPLE_BYTES: usize = 8192;

/// The host holds the bits, because JavaScript may write to them too.
pub trait Bits {
    fn byte(&self, index: usize) -> u8;
    fn set_byte(&self, index: usize, byte: u8);
}

/// Atomic, since a call such as `crypto.randomFill` writes to a Buffer from another thread.
impl Bits for Box<[AtomicU8]> {
    #[inline]
    fn byte(&self, index: usize) -> u8 {
        self[index].load(Relaxed)
    }

    #[inline]
    fn set_byte(&self, index: usize, byte: u8) {
        self[index].store(byte, Relaxed);
    }
}

/// A filter that can grow.
pub struct Bloom<B> {
    bits: B,
    expected_items: f64,
    bit_count: u64,
    hash_count: u32,
    /// The share of bits that twice the expected entries set.
    full_density: f64,
    adds_between_checks: u32,
    adds_until_check: Cell<u32>,
}

impl<B: Bits> Bloom<B> {
    /// `bits` must have room for `bit_count`.
    pub fn new(bits: B, bit_count: u64, hash_count: u32, expected_items: f64) -> Result<Self> {
        if bit_count == 0 || hash_count == 0 {
            return Err(Code::InvalidArgument.error("a Bloom filter needs at least one bit and one hash"));
        }
        Ok(Self {
            bits,
            expected_items,
            bit_count,
            hash_count,
            full_density: 1.0 - (-2.0 * expected_items * f64::from(hash_count) / bit_count as f64).exp(),
            adds_between_checks: (expected_items / 32.0).min(4096.0) as u32,
            adds_until_check: 0.into(),
        })
    }

    pub fn bits(&self) -> &B {
        &self.bits
    }

    #[inline]
    pub fn contains(&self, password: &[u8]) -> bool {
        // No early exit: the reads overlap, which beats a mispredicted branch.
        self.positions(password).fold(true, |found, (byte, mask)| found & (self.bits.byte(byte) & mask != 0))
    }

    /// Refuses a new password, and changes nothing, once the filter is full.
    #[inline]
    pub fn add(&self, password: &[u8]) -> Result<()> {
        if let Some(adds) = self.adds_until_check.get().checked_sub(1) {
            self.adds_until_check.set(adds);
        } else if self.density() < self.full_density {
            self.adds_until_check.set(self.adds_between_checks);
        } else if !self.contains(password) {
            return Err(Code::FilterFull.error(
                "the filter holds about twice expectedItems passwords, and would refuse ever more good ones; \
                 create it with a larger expectedItems",
            ));
        }
        self.positions(password).for_each(|(byte, mask)| self.bits.set_byte(byte, self.bits.byte(byte) | mask));
        Ok(())
    }

    /// Read from the bits rather than counted, so that it stays true when saved bits are loaded.
    fn density(&self) -> f64 {
        let sample_bits = self.bit_count.min(SAMPLE_BYTES as u64 * 8);
        let word = |first: usize| {
            let bytes = first..(first + 8).min(sample_bits.div_ceil(8) as usize);
            bytes.fold(0u64, |word, index| word << 8 | u64::from(self.bits.byte(index)))
        };
        let ones: u32 = (0..sample_bits.div_ceil(8) as usize).step_by(8).map(|first| word(first).count_ones()).sum();
        f64::from(ones) / sample_bits as f64
    }

    /// The byte and mask of bit `(first + i * step) % bit_count`, for each hash `i`.
    #[inline]
    fn positions(&self, password: &[u8]) -> impl Iterator<Item = (usize, u8)> + use<B> {
        let digest = sha256_prefix(password);
        let (head, next) = ((digest >> 64) as u64, digest as u64);
        let bit_count = self.bit_count;
        // The published 32-bit hashes cannot spread evenly over more than 2^32 bits.
        let (first, step) = if bit_count > 1 << 32 { (head, next) } else { (head >> 32, head & 0xffff_ffff) };
        let (mut position, step) = (first % bit_count, step % bit_count);
        (0..self.hash_count).map(move |_| {
            let bit = ((position / 8) as usize, 1 << (position % 8));
            position += step;
            position = position.min(position.wrapping_sub(bit_count));
            bit
        })
    }
}

impl<B: Bits> Source for Bloom<B> {
    fn traits(&self) -> Result<Traits> {
        Ok(Traits {
            hash: None,
            has_counts: false,
            min_count: 1,
            entries: self.expected_items as u64,
            place: Place::Local,
        })
    }

    fn sight(&self, subject: Subject, _: bool) -> Result<Option<Sighting>> {
        Ok(Some(self.contains(subject.bytes()).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filter(bit_count: u64, hash_count: u32, expected_items: f64) -> Result<Bloom<Box<[AtomicU8]>>> {
        let bits = (0..bit_count.div_ceil(8)).map(|_| AtomicU8::new(0)).collect();
        Bloom::new(bits, bit_count, hash_count, expected_items)
    }

    #[test]
    fn the_positions_are_the_published_ones() {
        // The SHA-256 of "password" begins 5e884898 da280471.
        let expected = (0..7u64).map(|round| (0x5e88_4898 + round * 0xda28_0471) % 9586);
        let found = filter(9586, 7, 1000.0).unwrap().positions(b"password");
        assert!(found.eq(expected.map(|bit| (bit as usize / 8, 1 << (bit % 8)))));
    }

    #[test]
    fn it_fills_at_about_twice_the_expected_items_and_keeps_what_it_holds() {
        let bloom = filter(9586, 7, 1000.0).unwrap();
        let added = (0..4000u32).take_while(|number| bloom.add(&number.to_le_bytes()).is_ok()).count() as u32;
        assert!((1800..2200).contains(&added), "{added}");
        assert!((0..added).all(|number| bloom.contains(&number.to_le_bytes())));
        assert_eq!(bloom.add(&added.to_le_bytes()).unwrap_err().code, Code::FilterFull);
    }

    #[test]
    fn a_filter_that_could_hold_nothing_is_refused() {
        assert!(filter(0, 7, 1.0).is_err() && filter(8, 0, 1.0).is_err());
    }
}
