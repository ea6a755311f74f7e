//! The published Bloom filter: SHA-256, double hashing, least significant bit first.

use crate::hash::sha256_prefix;
use crate::{Code, Result};

/// The bytes whose share of set bits stands for the whole filter's: within 1% of the number of entries.
const SAMPLE_BYTES: usize = 8192;

/// The arithmetic of one filter. The caller holds the bits, because JavaScript may write to them between calls.
pub struct Bloom {
    bit_count: u64,
    hash_count: u32,
    /// The share of bits that twice the expected entries set.
    full_density: f64,
    adds_between_checks: u32,
    adds_until_check: u32,
}

impl Bloom {
    pub fn new(bit_count: u64, hash_count: u32, expected_items: f64) -> Result<Self> {
        if bit_count == 0 || hash_count == 0 {
            return Err(Code::InvalidArgument.error("a Bloom filter needs at least one bit and one hash"));
        }
        Ok(Self {
            bit_count,
            hash_count,
            full_density: 1.0 - (-2.0 * expected_items * f64::from(hash_count) / bit_count as f64).exp(),
            adds_between_checks: (expected_items / 32.0).min(4096.0) as u32,
            adds_until_check: 0,
        })
    }

    pub fn allocate_bits(&self) -> Result<Box<[u8]>> {
        let bytes = self.bit_count.div_ceil(8);
        usize::try_from(bytes)
            .ok()
            .and_then(|bytes| bytemuck::try_zeroed_slice_box(bytes).ok())
            .ok_or_else(|| Code::InvalidArgument.error(format!("cannot allocate the filter's {bytes} bytes")))
    }

    #[inline]
    pub fn contains(&self, bits: &[u8], password: &[u8]) -> bool {
        // No early exit: the reads overlap, which beats a mispredicted branch.
        self.positions(password).fold(true, |found, (byte, mask)| found & (bits[byte] & mask != 0))
    }

    /// Refuses a new password, and changes nothing, once the filter is full.
    #[inline]
    pub fn add(&mut self, bits: &mut [u8], password: &[u8]) -> Result<()> {
        if self.adds_until_check > 0 {
            self.adds_until_check -= 1;
        } else if self.density(bits) < self.full_density {
            self.adds_until_check = self.adds_between_checks;
        } else if !self.contains(bits, password) {
            return Err(Code::FilterFull.error(
                "the filter holds about twice expectedItems passwords, and would refuse ever more good ones; \
                 create it with a larger expectedItems",
            ));
        }
        self.positions(password).for_each(|(byte, mask)| bits[byte] |= mask);
        Ok(())
    }

    /// Read from the bits rather than counted, so that it stays true when saved bits are loaded.
    fn density(&self, bits: &[u8]) -> f64 {
        let sample = &bits[..bits.len().min(SAMPLE_BYTES)];
        let ones: u32 = sample.iter().map(|byte| byte.count_ones()).sum();
        f64::from(ones) / self.bit_count.min(sample.len() as u64 * 8) as f64
    }

    /// The byte and mask of bit `(first + i * step) % bit_count`, for each hash `i`.
    #[inline]
    fn positions(&self, password: &[u8]) -> impl Iterator<Item = (usize, u8)> + use<> {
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
