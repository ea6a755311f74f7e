//! Solves the equations of one ribbon.

use multiversion::multiversion;
use sieve::format::geometry::{BLOCK_SLOTS, PAGE_SLOTS};
use sieve::format::index::SEED_BITS;
use sieve::format::ribbon::Ribbon;

use crate::{Code, Result};

/// Of the seeds that pass this limit, about 97% solve.
const MAX_BACKLOG: i32 = 55;
const BUCKET_SLOTS: usize = 8;
const SLOT_BITS: u32 = 16;

/// An equation on its way to being solved.
#[derive(Clone, Copy, Default)]
struct MatrixRow {
    coefficients: u64,
    /// The result above, the first slot below: one XOR and one addition then reduce a row by a pivot.
    result_and_slot: u64,
}

type Matrix = [MatrixRow; PAGE_SLOTS];

/// Room to solve one ribbon after another.
pub struct Solver {
    unplaced: Box<Matrix>,
    pivots: Box<Matrix>,
    slots: usize,
}

impl Solver {
    pub fn new() -> Self {
        let matrix = || Box::new([MatrixRow::default(); PAGE_SLOTS]);
        Self { unplaced: matrix(), pivots: matrix(), slots: 0 }
    }

    /// Finds a seed under which a ribbon of `slots` gives each fingerprint its result, of up to 48 bits.
    pub fn solve(&mut self, fingerprints: &[u64], results: &[u64], slots: usize) -> Result<u8> {
        self.slots = slots;
        find_seed(fingerprints, results, slots, &mut self.unplaced, &mut self.pivots)
            .ok_or_else(|| Code::Internal.error("no seed solves a page: the input seems crafted to collide"))
    }

    /// The last solution for `width` bits of the results, from `first_bit` up: for each block of 64 slots, a word for
    /// each bit.
    pub fn solution(&self, first_bit: u32, width: u32) -> Vec<u64> {
        let pivots = &self.pivots[..self.slots.next_multiple_of(BLOCK_SLOTS)];
        substitute(pivots, first_bit, width as usize)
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
    // The second round is for tiny ribbons, which can solve without ever looking promising.
    for screened in [true, false] {
        for seed in 0..1 << SEED_BITS {
            let ribbon = Ribbon::new(slots, seed);
            if screened && !is_promising(fingerprints, ribbon, slots) {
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
        for index in 0..unplaced.min(PAGE_SLOTS) {
            let row = rows[index];
            // Either row can be the slot's pivot. Always taking the new one saves choosing.
            let pivot = std::mem::replace(
                &mut pivots[row.result_and_slot as usize % PAGE_SLOTS],
                MatrixRow { result_and_slot: (row.result_and_slot >> SLOT_BITS) << SLOT_BITS, ..row },
            );
            let coefficients = row.coefficients ^ pivot.coefficients;
            let result_and_slot = row.result_and_slot ^ pivot.result_and_slot;
            if coefficients == 0 {
                if result_and_slot >> SLOT_BITS != 0 {
                    return false;
                }
                continue;
            }
            let skip = coefficients.trailing_zeros();
            rows[kept % PAGE_SLOTS] =
                MatrixRow { coefficients: coefficients >> skip, result_and_slot: result_and_slot + u64::from(skip) };
            kept += usize::from(pivot.coefficients != 0);
        }
        unplaced = kept;
    }
    true
}

#[multiversion(targets(
    "x86_64+avx512f+avx512dq+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn substitute(pivots: &[MatrixRow], first_bit: u32, width: usize) -> Vec<u64> {
    if width <= 4 {
        substitute_in_lanes::<4>(pivots, first_bit, width)
    } else {
        substitute_in_lanes::<16>(pivots, first_bit, width)
    }
}

/// Back-substitution, from the last slot to the first, of `LANES` bits side by side: in vector registers where there
/// are some. A slot with no pivot comes out as zero.
#[inline(always)]
fn substitute_in_lanes<const LANES: usize>(pivots: &[MatrixRow], first_bit: u32, width: usize) -> Vec<u64> {
    let mut solution = vec![0; pivots.len() / BLOCK_SLOTS * width];
    for first_column in (0..width).step_by(LANES) {
        // For each column, the 64 slots solved last.
        let mut windows = [0u64; LANES];
        for (pivots, block) in pivots.chunks_exact(BLOCK_SLOTS).zip(solution.chunks_exact_mut(width)).rev() {
            for pivot in pivots.iter().rev() {
                let result = pivot.result_and_slot >> (SLOT_BITS + first_bit + first_column as u32);
                for (lane, window) in windows.iter_mut().enumerate() {
                    let later = *window << 1;
                    *window = later | ((u64::from((later & pivot.coefficients).count_ones()) ^ (result >> lane)) & 1);
                }
            }
            for (word, window) in block[first_column..].iter_mut().zip(windows) {
                *word = window;
            }
        }
    }
    solution
}
