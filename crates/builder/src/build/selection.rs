//! Keeps the highest-ranked entries that fit a size. Which they are is known only at the end, so candidates wait on
//! disk.

use borsh::{BorshDeserialize, BorshSerialize};

use super::entry::Entry;
use super::spool::{BATCH_ENTRIES, ENTRY_BYTES, Spool};
use crate::{Code, Phase, Progress, Result};

/// The cut-off rank is found in two passes, half of its 32 bits in each.
const DIGIT_BITS: u32 = 16;
const DIGITS: usize = 1 << DIGIT_BITS;

#[derive(Clone, Copy, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Spooled {
    entries: u64,
    crc: u32,
}

pub struct Selection {
    capacity: u64,
    candidates: Spool,
    crc: u32,
    /// The candidates of each rank, with all high ranks in the last place.
    by_rank: Vec<u64>,
    /// The candidates from this rank up overflow the capacity, unless it is 0.
    floor: u32,
    above_floor: u64,
    has_counts: bool,
}

impl Selection {
    pub fn new(capacity: u64, candidates: Spool) -> Self {
        Self { capacity, candidates, crc: 0, by_rank: vec![0; DIGITS], floor: 0, above_floor: 0, has_counts: false }
    }

    /// Carries on from `spooled`. Fails if the file holds something else.
    pub fn rewind(&mut self, spooled: Spooled) -> Result<()> {
        (self.candidates.len, self.crc, self.floor, self.above_floor) = (spooled.entries, 0, 0, 0);
        self.by_rank.fill(0);
        for batch in self.candidates.read(0..spooled.entries, BATCH_ENTRIES) {
            let batch = batch?;
            self.crc = extend_crc(self.crc, &batch);
            tally(&batch, &mut self.by_rank, &mut self.above_floor);
        }
        self.raise_floor();
        if self.crc == spooled.crc { Ok(()) } else { Err(Code::Corrupt.error("the saved entries changed on disk")) }
    }

    /// Ties go to the earlier entry, so one that does not beat the floor can never be chosen.
    pub fn push(&mut self, entries: &[Entry]) -> Result<()> {
        let entries = entries.iter().copied().inspect(|entry| self.has_counts |= entry.count().is_some());
        let candidates: Vec<Entry> = entries.filter(|entry| entry.rank() > self.floor).collect();
        tally(&candidates, &mut self.by_rank, &mut self.above_floor);
        self.raise_floor();
        self.crc = extend_crc(self.crc, &candidates);
        self.candidates.append(&candidates)
    }

    fn raise_floor(&mut self) {
        while self.above_floor > self.capacity && (self.floor as usize) < DIGITS - 2 {
            self.floor += 1;
            self.above_floor -= self.by_rank[self.floor as usize];
        }
    }

    pub fn has_counts(&self) -> bool {
        self.has_counts
    }

    pub fn sync(&self) -> Result<Spooled> {
        self.candidates.sync()?;
        Ok(Spooled { entries: self.candidates.len, crc: self.crc })
    }

    /// The most entries that `choose` can give.
    pub fn most(&self) -> u64 {
        self.capacity.min(self.candidates.len)
    }

    /// Gives `keep` the `wanted` best entries in key order. Returns the best that was dropped, if any was.
    pub fn choose(
        &self,
        wanted: u64,
        progress: &Progress,
        mut keep: impl FnMut(&[Entry]) -> Result<()>,
    ) -> Result<Option<Entry>> {
        progress.begin(Phase::Building, Some(3 * self.candidates.len * ENTRY_BYTES));
        let (high, room) = self.cutoff_digit(wanted, progress, |rank| Some(rank >> DIGIT_BITS))?;
        let low_digit = |rank: u32| (rank >> DIGIT_BITS == high).then_some(rank % DIGITS as u32);
        let (low, mut room) = self.cutoff_digit(room, progress, low_digit)?;
        let cutoff = (high << DIGIT_BITS) | low;
        let mut best_dropped = None;
        self.scan(progress, |mut batch| {
            batch.retain(|entry| match (entry.rank() == cutoff, room) {
                (false, _) => entry.rank() > cutoff,
                (true, 0) => {
                    best_dropped.get_or_insert(*entry);
                    false
                }
                (true, _) => {
                    room -= 1;
                    true
                }
            });
            keep(&batch)
        })?;
        Ok(best_dropped)
    }

    /// One round of a radix select: the highest digit whose entries overflow `room`, and the room left for them.
    fn cutoff_digit(
        &self,
        mut room: u64,
        progress: &Progress,
        digit: impl Fn(u32) -> Option<u32>,
    ) -> Result<(u32, u64)> {
        let mut counts = vec![0u64; DIGITS];
        self.scan(progress, |batch| {
            batch.iter().filter_map(|entry| digit(entry.rank())).for_each(|digit| counts[digit as usize] += 1);
            Ok(())
        })?;
        let mut cutoff = DIGITS - 1;
        while cutoff > 0 && counts[cutoff] <= room {
            room -= counts[cutoff];
            cutoff -= 1;
        }
        Ok((cutoff as u32, room))
    }

    fn scan(&self, progress: &Progress, mut visit: impl FnMut(Vec<Entry>) -> Result<()>) -> Result<()> {
        self.candidates.read(0..self.candidates.len, BATCH_ENTRIES).try_for_each(|batch| {
            let batch = batch?;
            progress.advance(batch.len() as u64 * ENTRY_BYTES)?;
            visit(batch)
        })
    }
}

fn tally(candidates: &[Entry], by_rank: &mut [u64], above_floor: &mut u64) {
    candidates.iter().for_each(|entry| by_rank[(entry.rank() as usize).min(DIGITS - 1)] += 1);
    *above_floor += candidates.len() as u64;
}

fn extend_crc(crc: u32, entries: &[Entry]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(crc);
    hasher.update(bytemuck::cast_slice(entries));
    hasher.finalize()
}
