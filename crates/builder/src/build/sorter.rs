//! An external sort, for input that is not in hash order.

use std::ops::Range;
use std::path::Path;

use super::entry::{Entry, combine_duplicates};
use super::merge::Stream;
use super::spool::{BATCH_ENTRIES, ENTRY_BYTES, Spool};
use crate::workers::Workers;
use crate::{Key, Progress, Result};

/// The entries that all runs together hold in memory while they are merged.
const MERGE_ENTRIES: u64 = 1 << 20;

pub struct Sorter<'a> {
    output: &'a Path,
    workers: &'a Workers,
    buffer: Vec<Entry>,
    buffer_entries: usize,
    spool: Option<Spool>,
    runs: Vec<Range<u64>>,
}

impl<'a> Sorter<'a> {
    pub fn new(output: &'a Path, workers: &'a Workers, buffer_entries: usize) -> Self {
        // Reserved whole, since growing would need it twice. Pages that stay untouched cost nothing.
        let buffer = Vec::with_capacity(buffer_entries);
        Self { output, workers, buffer, buffer_entries, spool: None, runs: Vec::new() }
    }

    pub fn push(&mut self, entries: &[Entry]) -> Result<()> {
        if self.buffer.len() + entries.len() > self.buffer_entries {
            self.sort();
            let spool = match &mut self.spool {
                Some(spool) => spool,
                none => none.insert(Spool::beside(self.output)?),
            };
            self.runs.push(spool.len..spool.len + self.buffer.len() as u64);
            spool.append(&self.buffer)?;
            self.buffer.clear();
        }
        self.buffer.extend(entries);
        Ok(())
    }

    pub fn sort(&mut self) {
        self.workers.install(|| sort_on(rayon::current_num_threads(), &mut self.buffer));
        combine_duplicates(&mut self.buffer);
    }

    pub fn bytes(&self) -> u64 {
        (self.buffer.len() as u64 + self.spool.as_ref().map_or(0, |spool| spool.len)) * ENTRY_BYTES
    }

    /// The sorted runs, as of the last `sort`. They can be read any number of times.
    pub fn streams<'s>(&'s self, progress: &'s Progress) -> Vec<Stream<'s>> {
        let stream = |batches: Box<dyn Iterator<Item = Result<Vec<Entry>>> + 's>| {
            let report = |batch: Vec<Entry>| progress.advance(batch.len() as u64 * ENTRY_BYTES).map(|()| batch);
            Stream::new(None, Key::default(), Box::new(batches.map(move |batch| batch.and_then(report))))
        };
        let in_memory = self.buffer.chunks(BATCH_ENTRIES as usize).map(|batch| Ok(batch.to_vec()));
        let mut streams = vec![stream(Box::new(in_memory))];
        if let Some(spool) = &self.spool {
            let batch_entries = (MERGE_ENTRIES / self.runs.len() as u64).clamp(1, BATCH_ENTRIES);
            streams.extend(self.runs.iter().map(|run| stream(Box::new(spool.read(run.clone(), batch_entries)))));
        }
        streams
    }
}

/// Splits `entries` by value among the threads, for the standard sort: it is nearly twice as fast as rayon's.
fn sort_on(threads: usize, entries: &mut [Entry]) {
    if threads < 2 || entries.len() < BATCH_ENTRIES as usize {
        return entries.sort_unstable();
    }
    let (lower, _, higher) = entries.select_nth_unstable(entries.len() * (threads / 2) / threads);
    rayon::join(|| sort_on(threads / 2, lower), || sort_on(threads - threads / 2, higher));
}
