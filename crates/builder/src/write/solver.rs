//! Solves one page's equations.

use multiversion::multiversion;

use crate::{Code, Result};
use sieve::format::geometry::{BLOCK_SLOTS, CHECKSUM_BYTES, Geometry, PAGE_SLOTS};
use sieve::format::index::SEED_BITS;
use sieve::format::ribbon::Ribbon;

/// Of the seeds that pass this limit, about 97% solve.
const MAX_BACKLOG: i32 = 55;
const BUCKET_SLOTS: usize = 8;
/// Result bits solved side by side, in vector registers where there are some.
const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
struct Row {
    coefficients: u64,
    /// The result above, the first slot below: one XOR and one addition then reduce a row by a pivot.
    result_and_slot: u64,
}

type Rows = [Row; PAGE_SLOTS];

/// Appends the page for `fingerprints` to `output`, its checksums blank, and returns its seed.
pub fn solve_page(fingerprints: &[u64], blocks: u32, geometry: Geometry, output: &mut Vec<u8>) -> Result<u8> {
    let (seed, solution) = solve(fingerprints, blocks, geometry)
        .ok_or_else(|| Code::Internal.error("no seed solves a page: the input seems crafted to collide"))?;
    for payload in solution.chunks(geometry.sector_payload_bytes()) {
        output.extend(payload);
        output.extend([0; CHECKSUM_BYTES]);
    }
    Ok(seed)
}

#[multiversion(targets(
    "x86_64+avx512f+avx512dq+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn solve(fingerprints: &[u64], blocks: u32, geometry: Geometry) -> Option<(u8, Vec<u8>)> {
    let mut rows = [Row::default(); PAGE_SLOTS];
    // The second round is for tiny pages, which can solve without ever looking promising.
    for screened in [true, false] {
        for seed in 0..1 << SEED_BITS {
            let ribbon = Ribbon::new(blocks, seed);
            if screened && !is_promising(fingerprints, ribbon, blocks) {
                continue;
            }
            for (row, &fingerprint) in rows.iter_mut().zip(fingerprints) {
                let equation = ribbon.equation(fingerprint);
                let result = u64::from(equation.result) % (1 << geometry.result_bits());
                *row =
                    Row { coefficients: equation.coefficients, result_and_slot: result << 32 | equation.start as u64 };
            }
            let mut pivots = [Row::default(); PAGE_SLOTS];
            if eliminate(&mut rows, fingerprints.len(), &mut pivots) {
                return Some((seed, substitute(&pivots[..blocks as usize * BLOCK_SLOTS], geometry)));
            }
        }
    }
    None
}

/// Rows that start close together queue for slots, and the system fails when the queue nears a row's width. Counting
/// starts shows that at a twentieth of the cost of finding out.
#[inline(always)]
fn is_promising(fingerprints: &[u64], ribbon: Ribbon, blocks: u32) -> bool {
    let mut starts = [0u16; PAGE_SLOTS / BUCKET_SLOTS];
    // Apart from the counting, this loop runs in vectors.
    let mut buckets = [0u16; PAGE_SLOTS];
    for (bucket, &fingerprint) in buckets.iter_mut().zip(fingerprints) {
        *bucket = (ribbon.start(fingerprint) / BUCKET_SLOTS) as u16;
    }
    for &bucket in &buckets[..fingerprints.len()] {
        starts[usize::from(bucket) % (PAGE_SLOTS / BUCKET_SLOTS)] += 1;
    }
    let last_bucket = (blocks as usize - 1) * BLOCK_SLOTS / BUCKET_SLOTS;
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
fn eliminate(rows: &mut Rows, mut unplaced: usize, pivots: &mut Rows) -> bool {
    while unplaced > 0 {
        let mut kept = 0;
        for index in 0..unplaced.min(PAGE_SLOTS) {
            let row = rows[index];
            // Either row can be the slot's pivot. Always taking the new one saves choosing.
            let pivot = std::mem::replace(
                &mut pivots[row.result_and_slot as usize % PAGE_SLOTS],
                Row { result_and_slot: row.result_and_slot >> 32 << 32, ..row },
            );
            let coefficients = row.coefficients ^ pivot.coefficients;
            let result_and_slot = row.result_and_slot ^ pivot.result_and_slot;
            if coefficients == 0 {
                if result_and_slot >> 32 != 0 {
                    return false;
                }
                continue;
            }
            let skip = coefficients.trailing_zeros();
            rows[kept % PAGE_SLOTS] =
                Row { coefficients: coefficients >> skip, result_and_slot: result_and_slot + u64::from(skip) };
            kept += usize::from(pivot.coefficients != 0);
        }
        unplaced = kept;
    }
    true
}

/// Back-substitution, from the last slot to the first. A slot with no pivot comes out as zero.
#[inline(always)]
fn substitute(pivots: &[Row], geometry: Geometry) -> Vec<u8> {
    let mut solution = vec![0; pivots.len() / BLOCK_SLOTS * geometry.block_bytes()];
    for first_column in (0..usize::from(geometry.result_bits())).step_by(LANES) {
        // For each column, the 64 slots solved last.
        let mut windows = [0u64; LANES];
        let blocks = pivots.chunks_exact(BLOCK_SLOTS).zip(solution.chunks_exact_mut(geometry.block_bytes()));
        for (pivots, block) in blocks.rev() {
            for pivot in pivots.iter().rev() {
                let result = pivot.result_and_slot >> (32 + first_column);
                for (lane, window) in windows.iter_mut().enumerate() {
                    let later = *window << 1;
                    *window = later | (u64::from((later & pivot.coefficients).count_ones()) ^ result >> lane) & 1;
                }
            }
            for (word, window) in block.as_chunks_mut().0[first_column..].iter_mut().zip(windows) {
                *word = window.to_le_bytes();
            }
        }
    }
    solution
}
