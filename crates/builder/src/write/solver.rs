//! Solves the equations of one ribbon.

use bytemuck::{Pod, Zeroable, cast};
use leaksieve_core::format::geometry::{BLOCK_SLOTS, PAGE_SLOTS};
use leaksieve_core::format::index::SEED_BITS;
use leaksieve_core::format::ribbon::Ribbon;
use multiversion::multiversion;
use wide::u64x2;

use crate::{Code, Result};

/// Of the seeds that pass this limit, about 97% solve.
const MAX_BACKLOG: i32 = 55;
const BUCKET_SLOTS: usize = 8;
const SLOT_BITS: u32 = 16;
/// Rows that are read before any of them is written back, so that the processor need not wait to learn where.
const ROWS_AT_ONCE: usize = 4;

/// An equation on its way to being solved.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(16))]
struct MatrixRow {
    coefficients: u64,
    /// The result above, the first slot below: one XOR and one addition then reduce a row by a pivot.
    result_and_slot: u64,
}

type Matrix = [MatrixRow; PAGE_SLOTS];

/// A solved ribbon: for each block of 64 slots, a word for each bit of the results.
pub struct Solution {
    words: Vec<u64>,
    width: usize,
}

impl Solution {
    pub fn blocks(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.width)
    }
}

/// Room to solve one ribbon after another.
pub struct Solver {
    unplaced: Box<Matrix>,
    pivots: Box<Matrix>,
}

impl Solver {
    pub fn new() -> Self {
        let matrix = || Box::new([MatrixRow::default(); PAGE_SLOTS]);
        Self { unplaced: matrix(), pivots: matrix() }
    }

    /// Finds a seed under which a ribbon of `slots` gives each fingerprint its result, of 1 to 48 bits.
    pub fn solve(&mut self, fingerprints: &[u64], results: &[u64], width: u32, slots: usize) -> Result<(u8, Solution)> {
        let seed = find_seed(fingerprints, results, slots, &mut self.unplaced, &mut self.pivots)
            .ok_or_else(|| Code::Internal.error("no seed solves a page: the input seems crafted to collide"))?;
        Ok((seed, substitute(&self.pivots[..slots.next_multiple_of(BLOCK_SLOTS)], width as usize)))
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512dq+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn find_seed(
    fingerprints: &[u64],
    results: &[u64],
    slots: usize,
    rows: &mut Matrix,
    pivots: &mut Matrix,
) -> Option<u8> {
    let is_crowded = fingerprints.len() * 16 > slots * 15;
    // The second round is for tiny ribbons, which can solve without ever looking promising.
    for screened in [true, false] {
        for seed in 0..1 << SEED_BITS {
            let ribbon = Ribbon::new(slots, seed);
            if screened && is_crowded && !is_promising(fingerprints, ribbon, slots) {
                continue;
            }
            for ((row, &fingerprint), result) in rows.iter_mut().zip(fingerprints).zip(results) {
                let equation = ribbon.equation(fingerprint);
                let result_and_slot = (result << SLOT_BITS) | equation.start as u64;
                *row = MatrixRow { coefficients: equation.coefficients, result_and_slot };
            }
            pivots[..slots.next_multiple_of(BLOCK_SLOTS)].fill(MatrixRow::default());
            if eliminate(rows, fingerprints.len(), pivots) {
                return Some(seed);
            }
        }
    }
    None
}

/// Rows that start close together queue for slots, and the system fails when the queue nears a row's width. Counting
/// starts shows that at a twentieth of the cost of finding out.
#[inline(always)]
fn is_promising(fingerprints: &[u64], ribbon: Ribbon, slots: usize) -> bool {
    let mut starts = [0u16; PAGE_SLOTS / BUCKET_SLOTS];
    // Apart from the counting, this loop runs in vectors.
    let mut buckets = [0u16; PAGE_SLOTS];
    for (bucket, &fingerprint) in buckets.iter_mut().zip(fingerprints) {
        *bucket = (ribbon.start(fingerprint) / BUCKET_SLOTS) as u16;
    }
    for &bucket in &buckets[..fingerprints.len()] {
        starts[usize::from(bucket) % (PAGE_SLOTS / BUCKET_SLOTS)] += 1;
    }
    let last_bucket = (slots - BLOCK_SLOTS) / BUCKET_SLOTS;
    let (mut backlog, mut longest) = (0, 0);
    for &count in &starts[..last_bucket] {
        backlog = (backlog + i32::from(count) - BUCKET_SLOTS as i32).max(0);
        longest = longest.max(backlog);
    }
    longest.max(backlog + i32::from(starts[last_bucket]) - 1) <= MAX_BACKLOG
}

/// Gaussian elimination. Each sweep takes every unplaced row one step, so the steps are independent and free of
/// branches, and the processor overlaps them. Returns false on a contradiction.
#[inline(always)]
fn eliminate(rows: &mut Matrix, mut unplaced: usize, pivots: &mut Matrix) -> bool {
    while unplaced > 0 {
        let mut kept = 0;
        let whole_batches = unplaced - unplaced % ROWS_AT_ONCE;
        for first in (0..whole_batches).step_by(ROWS_AT_ONCE) {
            meet_pivots::<ROWS_AT_ONCE>(rows, first, &mut kept, pivots);
        }
        for first in whole_batches..unplaced {
            meet_pivots::<1>(rows, first, &mut kept, pivots);
        }
        unplaced = kept;
        if move_to_next_slots(&mut rows[..kept]) {
            // A row that others add up to says nothing new, or contradicts them.
            unplaced = 0;
            for index in 0..kept {
                let row = rows[index];
                if row.coefficients == 0 && row.result_and_slot >> SLOT_BITS != 0 {
                    return false;
                }
                rows[unplaced] = row;
                unplaced += usize::from(row.coefficients != 0);
            }
        }
    }
    true
}

/// Makes each of `COUNT` rows the pivot of its slot. Where the slot had one, the sum of the two is `kept` to go on:
/// either row can be the pivot, and always taking the new one saves choosing.
#[inline(always)]
fn meet_pivots<const COUNT: usize>(rows: &mut Matrix, first: usize, kept: &mut usize, pivots: &mut Matrix) {
    let all_but_slot: u64x2 = cast(MatrixRow { coefficients: u64::MAX, result_and_slot: u64::MAX << SLOT_BITS });
    let (mut arriving, mut displaced) = ([MatrixRow::default(); COUNT], [MatrixRow::default(); COUNT]);
    arriving.copy_from_slice(&rows[first..first + COUNT]);
    for index in 0..COUNT {
        let slot = arriving[index].result_and_slot as usize % PAGE_SLOTS;
        displaced[index] = std::mem::replace(&mut pivots[slot], arriving[index]);
    }
    for index in 0..COUNT {
        let (row, pivot) = (arriving[index], displaced[index]);
        rows[*kept % PAGE_SLOTS] = cast(cast::<_, u64x2>(row) ^ (cast::<_, u64x2>(pivot) & all_but_slot));
        // A pivot's first coefficient is set, and an empty slot's is not.
        *kept += (pivot.coefficients & 1) as usize;
    }
}

/// Moves each row on to the first slot that it still selects. Returns whether some row selects none.
#[inline(always)]
fn move_to_next_slots(rows: &mut [MatrixRow]) -> bool {
    let mut some_are_empty = false;
    for row in rows {
        some_are_empty |= row.coefficients == 0;
        let skip = row.coefficients.trailing_zeros() % u64::BITS;
        row.coefficients >>= skip;
        row.result_and_slot += u64::from(skip);
    }
    some_are_empty
}

#[multiversion(targets(
    "x86_64+avx512f+avx512dq+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn substitute(pivots: &[MatrixRow], width: usize) -> Solution {
    let mut solution = Solution { words: vec![0; pivots.len() / BLOCK_SLOTS * width], width };
    for first_bit in (0..width).step_by(16) {
        match width - first_bit {
            ..=2 => substitute_bits::<2>(pivots, first_bit, &mut solution),
            3..=4 => substitute_bits::<4>(pivots, first_bit, &mut solution),
            5..=8 => substitute_bits::<8>(pivots, first_bit, &mut solution),
            _ => substitute_bits::<16>(pivots, first_bit, &mut solution),
        }
    }
    solution
}

/// Back-substitution, from the last slot to the first, of `LANES` bits side by side: in vector registers where there
/// are some. A slot with no pivot comes out as zero.
#[inline(always)]
fn substitute_bits<const LANES: usize>(pivots: &[MatrixRow], first_bit: usize, solution: &mut Solution) {
    // For each bit, the 64 slots solved last.
    let mut windows = [0u64; LANES];
    for (pivots, block) in pivots.chunks_exact(BLOCK_SLOTS).zip(solution.words.chunks_exact_mut(solution.width)).rev() {
        for pivot in pivots.iter().rev() {
            let result = pivot.result_and_slot >> (SLOT_BITS as usize + first_bit);
            let later_slots = pivot.coefficients >> 1;
            for (lane, window) in windows.iter_mut().enumerate() {
                let sum = u64::from((*window & later_slots).count_ones());
                *window = (*window << 1) | ((sum ^ (result >> lane)) & 1);
            }
        }
        for (word, window) in block[first_bit..].iter_mut().zip(windows) {
            *word = window;
        }
    }
}
