//! Turns the keys of pages into their bytes. It runs on the workers.

use leaksieve_core::format::geometry::{BLOCK_SLOTS, CHECKSUM_BYTES, Geometry};
use leaksieve_core::format::index::page_record;

use super::cutter::Cut;
use super::ladder::Ladder;
use super::record::{code_bits, write_record};
use super::solver::Solver;
use crate::Result;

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
        // The first rung of the counts has the same equations, so it is solved as more bits of the same results.
        let first_length = ladder.as_ref().and_then(|ladder| ladder.rungs.first()).map_or(0, |rung| rung.length);
        for (result, code) in results.iter_mut().zip(ladder.as_ref().map_or(&[][..], |ladder| &ladder.codes)) {
            *result |= code_bits(*code, 0, first_length) << result_bits;
        }

        let (seed, solution) = solver.solve(&fingerprints, &results, result_bits + first_length, slots)?;
        for (number, block) in (0..).zip(solution.blocks()) {
            solved.sectors.extend(block[..result_bits as usize].iter().flat_map(|word| word.to_le_bytes()));
            if number + 1 == cut.blocks || geometry.sector_of(number + 1) > geometry.sector_of(number) {
                solved.sectors.extend([0; CHECKSUM_BYTES]);
            }
        }
        solved.index_records.extend(page_record(cut.span, seed));
        solved.blocks += cut.blocks;
        solved.entries += cut.keys as u64;
        if let Some(ladder) = ladder {
            solved.count_records.push(write_record(ladder, fingerprints, solution, slots, &mut solver)?);
        }
    }
    Ok(solved)
}
