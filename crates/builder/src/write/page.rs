//! Turns the keys of pages into their bytes. It runs on the workers.

use sieve::format::geometry::{BLOCK_SLOTS, CHECKSUM_BYTES, Geometry};
use sieve::format::index::page_record;

use super::cutter::Cut;
use super::ladder::Ladder;
use super::record::{code_bits, write_record};
use super::solver::Solver;
use crate::Result;

/// Above the filter's own bits in a result, there is room for the first rung of the counts.
const FIRST_RUNG_BIT: u32 = 32;

pub struct Page {
    pub cut: Cut,
    pub fingerprints: Vec<u64>,
    pub counts: Option<Vec<u32>>,
}

/// Checksums are blank.
#[derive(Default)]
pub struct SolvedPages {
    pub sectors: Vec<u8>,
    pub blocks: u32,
    pub entries: u64,
    pub index_records: Vec<u8>,
    pub count_records: Vec<Vec<u8>>,
}

pub fn solve_pages(pages: Vec<Page>, geometry: Geometry) -> Result<SolvedPages> {
    let (mut solver, mut solved) = (Solver::new(), SolvedPages::default());
    let result_bits = u32::from(geometry.result_bits());
    for Page { cut, fingerprints, counts } in pages {
        let slots = cut.blocks as usize * BLOCK_SLOTS;
        let ladder = counts.as_deref().map(Ladder::new);
        let mut results: Vec<u64> = fingerprints.iter().map(|fingerprint| fingerprint % (1 << result_bits)).collect();
        if let Some(Ladder { rungs, codes }) = &ladder
            && let Some(first) = rungs.first()
        {
            for (result, code) in results.iter_mut().zip(codes) {
                *result |= code_bits(*code, 0, first.length) << FIRST_RUNG_BIT;
            }
        }

        let seed = solver.solve(&fingerprints, &results, slots)?;
        for payload in solver.solution(0, result_bits).chunks(geometry.sector_payload_bytes() / size_of::<u64>()) {
            solved.sectors.extend(payload.iter().flat_map(|word| word.to_le_bytes()));
            solved.sectors.extend([0; CHECKSUM_BYTES]);
        }
        solved.index_records.extend(page_record(cut.span, seed));
        solved.blocks += cut.blocks;
        solved.entries += cut.keys as u64;
        if let Some(ladder) = ladder {
            solved.count_records.push(write_record(ladder, fingerprints, slots, &mut solver, FIRST_RUNG_BIT)?);
        }
    }
    Ok(solved)
}
