//! Writes a page's count record, which `leaksieve_core::format::counts` describes and reads.

use leaksieve_core::format::counts::{MAX_CODE_BITS, SLOTS_ORDER};
use leaksieve_core::format::geometry::{BLOCK_SLOTS, CHECKSUM_BYTES, PAGE_SLOTS};

use super::ladder::Ladder;
use super::solver::{Solution, Solver};
use crate::Result;

/// The bits of `code` after the first `from`, up to length `to`.
pub fn code_bits(code: u16, from: u32, to: u32) -> u64 {
    (u64::from(code) >> (MAX_CODE_BITS - to)) & ((1 << (to - from)) - 1)
}

/// The record, with its checksum blank. `solution` and `slots` are the page's, whose highest bits are the first rung.
pub fn write_record(
    Ladder { rungs, mut codes }: Ladder,
    mut fingerprints: Vec<u64>,
    mut solution: Solution,
    mut slots: usize,
    solver: &mut Solver,
) -> Result<Vec<u8>> {
    let (mut bits, mut length) = (BitWriter::default(), 0);
    bits.number(rungs.len() as u32, 0);
    for (index, rung) in rungs.iter().enumerate() {
        let width = rung.length - length;
        if index > 0 {
            keep_codes_from(rungs[index - 1].end_code, &mut codes, &mut fingerprints);
            let results: Vec<u64> = codes.iter().map(|code| code_bits(*code, length, rung.length)).collect();
            slots = slots_for(codes.len());
            let seed;
            (seed, solution) = solver.solve(&fingerprints, &results, width, slots)?;
            bits.number((slots - BLOCK_SLOTS) as u32, SLOTS_ORDER);
            bits.number(seed.into(), 0);
        }
        bits.number(width, 0);
        bits.columns(&solution, width as usize, slots);
        bits.ascending_list(&rung.counts);
        length = rung.length;
    }
    let mut record = bits.into_bytes();
    record.extend([0; CHECKSUM_BYTES]);
    Ok(record)
}

/// These ribbons are narrow, so their spare slots cost little, and more of them make solving faster.
fn slots_for(keys: usize) -> usize {
    (keys + keys / 12 + 6).clamp(BLOCK_SLOTS, PAGE_SLOTS)
}

/// Has no branch on the code, which no processor could predict.
fn keep_codes_from(first_code: u32, codes: &mut Vec<u16>, fingerprints: &mut Vec<u64>) {
    let mut kept = 0;
    for index in 0..codes.len() {
        let code = codes[index];
        (codes[kept], fingerprints[kept]) = (code, fingerprints[index]);
        kept += usize::from(u32::from(code) >= first_code);
    }
    codes.truncate(kept);
    fingerprints.truncate(kept);
}

#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    pending: u128,
    pending_bits: u32,
}

impl BitWriter {
    /// Writes the low `width` bits of `value`.
    fn bits(&mut self, value: u64, width: u32) {
        self.pending |= (u128::from(value) & ((1 << width) - 1)) << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= u64::BITS {
            self.bytes.extend((self.pending as u64).to_le_bytes());
            self.pending >>= u64::BITS;
            self.pending_bits -= u64::BITS;
        }
    }

    /// Writes an exponential Golomb code.
    fn number(&mut self, number: u32, order: u32) {
        let (zeros, width) = golomb_parts(number, order);
        self.bits(1 << zeros, zeros + 1);
        self.bits(u64::from(number) + (1 << order), width);
    }

    /// Writes the highest `width` bits of a solution, one column after another.
    fn columns(&mut self, solution: &Solution, width: usize, slots: usize) {
        for column in 0..width {
            for (first_slot, block) in (0..slots).step_by(BLOCK_SLOTS).zip(solution.blocks()) {
                self.bits(block[block.len() - width + column], (slots - first_slot).min(BLOCK_SLOTS) as u32);
            }
        }
    }

    /// Writes the gaps between `counts`, in the order of code that takes least room.
    fn ascending_list(&mut self, counts: &[u32]) {
        let gaps: Vec<u32> = [0].iter().chain(counts).zip(counts).map(|(before, count)| count - before - 1).collect();
        let size_in = |order: u32| -> u32 {
            gaps.iter().map(|gap| golomb_parts(*gap, order)).map(|(zeros, width)| zeros + width).sum()
        };
        let (mut order, mut size) = (0, size_in(0));
        while order < 31
            && let next = size_in(order + 1)
            && next < size
        {
            (order, size) = (order + 1, next);
        }
        self.number(counts.len() as u32, 0);
        self.number(order, 0);
        gaps.into_iter().for_each(|gap| self.number(gap, order));
    }

    fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }
}

/// The zeros that begin a number's code, and the bits that follow its one.
fn golomb_parts(number: u32, order: u32) -> (u32, u32) {
    let width = (u64::from(number) + (1 << order)).ilog2();
    (width - order, width)
}
