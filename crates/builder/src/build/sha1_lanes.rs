//! SHA-1 of sixteen passwords at once, one in each lane of a vector.
//!
//! One hash is a chain of 80 steps that each wait for the last, even with the processor's own SHA instructions. Side by
//! side they take a fraction of the time. No library offers this for SHA-1.

use std::array::from_fn;
use std::ops::Range;

use multiversion::multiversion;

use crate::Key;

const LANES: usize = 16;
const BLOCK_BYTES: usize = 64;
/// What is left of a block after the end mark and the length.
const MAX_PASSWORD_BYTES: usize = BLOCK_BYTES - 9;
const START: [u32; 5] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0];

type Lanes = [u32; LANES];

/// A vector that straddles two cache lines is slow to read back.
#[repr(align(64))]
struct Aligned<T>(T);

/// Collects passwords, each with a label of type `L`, and gives their keys back in batches.
pub struct Sha1Lanes<L> {
    blocks: [[u8; BLOCK_BYTES]; LANES],
    labels: [L; LANES],
    filled: usize,
}

impl<L: Default + Copy> Default for Sha1Lanes<L> {
    fn default() -> Self {
        Self { blocks: [[0; BLOCK_BYTES]; LANES], labels: [L::default(); LANES], filled: 0 }
    }
}

impl<L: Copy> Sha1Lanes<L> {
    #[inline(always)]
    pub fn push(&mut self, password: &[u8], label: L, mut emit: impl FnMut(Key, L)) {
        if password.len() > MAX_PASSWORD_BYTES {
            return emit(Key::of_password(password), label);
        }
        let block = &mut self.blocks[self.filled];
        *block = [0; BLOCK_BYTES];
        block[..password.len()].copy_from_slice(password);
        block[password.len()] = 0x80;
        block[BLOCK_BYTES - 2..].copy_from_slice(&(password.len() as u16 * 8).to_be_bytes());
        self.labels[self.filled] = label;
        self.filled += 1;
        if self.filled == LANES {
            self.flush(emit);
        }
    }

    #[inline(never)]
    pub fn flush(&mut self, mut emit: impl FnMut(Key, L)) {
        if self.filled == 0 {
            return;
        }
        let digests = digest_starts(&self.blocks);
        for lane in 0..std::mem::take(&mut self.filled) {
            emit(Key(digests.iter().fold(0, |key, word| (key << 32) | u128::from(word[lane]))), self.labels[lane]);
        }
    }
}

/// The first three words of each block's digest.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn digest_starts(blocks: &[[u8; BLOCK_BYTES]; LANES]) -> [Lanes; 3] {
    let Aligned(words) = &mut Aligned([[0; LANES]; 16]);
    for (lane, block) in blocks.iter().enumerate() {
        for (word, bytes) in words.iter_mut().zip(block.as_chunks().0) {
            word[lane] = u32::from_ne_bytes(*bytes);
        }
    }
    for word in words.as_flattened_mut() {
        *word = u32::from_be(*word);
    }
    let mut state = START.map(|word| [word; LANES]);
    rounds(&mut state, words, 0..20, 0x5a82_7999, |b, c, d| d ^ (b & (c ^ d)));
    rounds(&mut state, words, 20..40, 0x6ed9_eba1, |b, c, d| b ^ c ^ d);
    rounds(&mut state, words, 40..60, 0x8f1b_bcdc, |b, c, d| (b & c) | (d & (b | c)));
    rounds(&mut state, words, 60..80, 0xca62_c1d6, |b, c, d| b ^ c ^ d);
    from_fn(|index| state[index].map(|word| word.wrapping_add(START[index])))
}

/// `words` is a ring, in which each round replaces its word with the one for 16 rounds later.
#[inline(always)]
fn rounds(
    state: &mut [Lanes; 5],
    words: &mut [Lanes; 16],
    numbers: Range<usize>,
    constant: u32,
    mix: impl Fn(u32, u32, u32) -> u32,
) {
    let [a, b, c, d, e] = state;
    for round in numbers {
        let ahead = |rounds: usize| words[(round + rounds) % 16];
        let (word, others, mut later) = (ahead(0), [ahead(2), ahead(8), ahead(13)], [0; LANES]);
        for lane in 0..LANES {
            later[lane] = (word[lane] ^ others[0][lane] ^ others[1][lane] ^ others[2][lane]).rotate_left(1);
            let sum =
                e[lane].wrapping_add(constant).wrapping_add(word[lane]).wrapping_add(mix(b[lane], c[lane], d[lane]));
            (e[lane], d[lane], c[lane], b[lane]) = (d[lane], c[lane], b[lane].rotate_left(30), a[lane]);
            a[lane] = sum.wrapping_add(a[lane].rotate_left(5));
        }
        words[round % 16] = later;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_in_every_lane_agrees_with_one_at_a_time() {
        let bytes: Vec<u8> = (0..=255).rev().collect();
        let (mut lanes, mut checked) = (Sha1Lanes::default(), 0);
        let mut check = |key, (start, length): (usize, usize)| {
            assert_eq!(key, Key::of_password(&bytes[start..][..length]));
            checked += 1;
        };
        for start in 0..67 {
            (0..70).rev().for_each(|length| lanes.push(&bytes[start..][..length], (start, length), &mut check));
            lanes.push(&bytes[..start], (0, start), &mut check);
        }
        lanes.flush(&mut check);
        assert_eq!(checked, 67 * 71);
    }
}
