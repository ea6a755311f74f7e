//! A ribbon (Dillinger and Walzer, 2021) stores the solution of a linear system over GF(2). Each key gives one
//! equation: the XOR of some of 64 neighbouring slots equals a few bits. In a filter those are bits of the key's hash,
//! so that a stranger's equation holds by chance, once in 2^bits. They can as well be bits of a count.

use super::geometry::BLOCK_SLOTS;
use super::mix;
use crate::Key;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
/// Starts are drawn from this far beyond both ends of a ribbon and clamped, which puts the end slots to use.
const OVERHANG: u64 = 20;

/// All that an equation depends on. Keys of one page share their leading bits, hence the mixing.
#[inline(always)]
pub fn fingerprint(key: Key) -> u64 {
    let (high, low) = ((key.0 >> 32) as u64, u64::from(key.0 as u32));
    mix(high ^ low.wrapping_mul(GOLDEN_RATIO))
}

/// Turns fingerprints into the equations of one ribbon under one seed.
#[derive(Clone, Copy)]
pub struct Ribbon {
    multiplier: u64,
    last_start: u64,
}

/// The slots that a key's equation adds up.
#[derive(Clone, Copy)]
pub struct Equation {
    pub start: usize,
    /// Bit `i` selects slot `start + i`. Bit 0 is always set.
    pub coefficients: u64,
}

impl Ribbon {
    /// `slots` is at least 64.
    #[inline(always)]
    pub fn new(slots: usize, seed: u8) -> Self {
        Self { multiplier: mix(GOLDEN_RATIO + u64::from(seed)) | 1, last_start: (slots - BLOCK_SLOTS) as u64 }
    }

    #[inline(always)]
    pub fn start(self, fingerprint: u64) -> usize {
        let fraction = fingerprint.wrapping_mul(self.multiplier) >> 32;
        let drawn = (fraction * (self.last_start + 1 + 2 * OVERHANG)) >> 32;
        drawn.saturating_sub(OVERHANG).min(self.last_start) as usize
    }

    #[inline(always)]
    pub fn equation(self, fingerprint: u64) -> Equation {
        Equation { start: self.start(fingerprint), coefficients: mix(fingerprint ^ self.multiplier) | 1 }
    }
}

impl Equation {
    /// Whether the slots add up to the low bits of `result`, given the blocks of the first and the last slot. A block
    /// has a word for each bit.
    #[inline(always)]
    pub fn holds(&self, first_block: &[u8], last_block: &[u8], result: u32) -> bool {
        let masks = u128::from(self.coefficients) << (self.start % BLOCK_SLOTS);
        holds(first_block.as_chunks().0, masks as u64, last_block.as_chunks().0, (masks >> 64) as u64, result)
    }
}

/// No early exit: waiting for one cache line to decide whether to fetch the others costs more than fetching all.
/// No column depends on another, so the loop runs on vectors where they can count bits.
#[inline(always)]
fn holds(first: &[[u8; 8]], first_mask: u64, last: &[[u8; 8]], last_mask: u64, result: u32) -> bool {
    let faults = first.iter().zip(last).zip(0..32u64).fold(0u64, |faults, ((first, last), bit)| {
        let selected = (u64::from_le_bytes(*first) & first_mask) ^ (u64::from_le_bytes(*last) & last_mask);
        // Only the lowest bit matters: the sum's parity against the result's bit.
        faults | (u64::from(selected.count_ones()) ^ (u64::from(result) >> bit))
    });
    faults % 2 == 0
}
