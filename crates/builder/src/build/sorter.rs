//! An external sort, for input that is not in hash order.

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::entry::{Entry, combine_duplicates};
use super::merge::{Batches, Stream};
use super::sort::{SortSpace, sort_entries};
use super::spool::{BATCH_ENTRIES, ENTRY_BYTES, Spool};
use crate::workers::Workers;
use crate::{Key, Progress, Result};

/// The entries that all runs together hold in memory while they are merged.
const MERGE_ENTRIES: u64 = 1 << 20;
/// Enough for each bucket to fit a core's cache while it is sorted.
const BUCKET_BITS: u32 = 9;

pub struct Sorter<'a> {
    output: &'a Path,
    workers: &'a Workers,
    /// The entries in memory, by the first bits of their keys.
    buckets: Vec<Vec<Entry>>,
    capacity: usize,
    spool: Option<Spool>,
    runs: Vec<Range<u64>>,
}

impl<'a> Sorter<'a> {
    /// Entries beyond `capacity` go to disk, beside `output`.
    pub fn new(output: &'a Path, workers: &'a Workers, capacity: usize) -> Self {
        // Reserved whole, since growing leaves holes. Pages that stay untouched cost nothing.
        let buckets = (0..1 << BUCKET_BITS).map(|_| Vec::with_capacity(bucket_capacity(capacity))).collect();
        Self { output, workers, buckets, capacity, spool: None, runs: Vec::new() }
    }

    pub fn push(&mut self, entries: &[Entry]) -> Result<()> {
        // Keys that are not spread evenly take new memory, while other buckets keep theirs.
        let reserved = bucket_capacity(self.capacity);
        let overflow: usize = self.buckets.iter().map(|bucket| bucket.len().saturating_sub(reserved)).sum();
        if self.in_memory() + entries.len() > self.capacity || overflow > self.capacity / 2 {
            self.spill()?;
        }
        for entry in entries {
            self.buckets[(entry.key().0 >> (Key::BYTES as u32 * 8 - BUCKET_BITS)) as usize].push(*entry);
        }
        Ok(())
    }

    fn in_memory(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    fn spill(&mut self) -> Result<()> {
        self.sort();
        let spool = match &mut self.spool {
            Some(spool) => spool,
            none => none.insert(Spool::beside(self.output)?),
        };
        let start = spool.len;
        for bucket in &mut self.buckets {
            spool.append(bucket)?;
            bucket.clear();
            // Input that is nearly in order fills other buckets each time.
            bucket.shrink_to(bucket_capacity(self.capacity));
        }
        self.runs.push(start..spool.len);
        Ok(())
    }

    pub fn sort(&mut self) {
        self.workers.install(|| {
            self.buckets.par_iter_mut().for_each_init(SortSpace::default, |scratch, bucket| {
                sort_entries(bucket, scratch);
                combine_duplicates(bucket);
            });
        });
    }

    pub fn bytes(&self) -> u64 {
        (self.in_memory() as u64 + self.spool.as_ref().map_or(0, |spool| spool.len)) * ENTRY_BYTES
    }

    /// The sorted runs, as of the last `sort`. They can be read any number of times.
    pub fn streams<'s>(&'s self, progress: &'s Progress) -> Vec<Stream<'s>> {
        let stream = |batches: Batches<'s>| {
            let report = |batch: Vec<Entry>| progress.advance(batch.len() as u64 * ENTRY_BYTES).map(|()| batch);
            Stream::new(None, Key::default(), Box::new(batches.map(move |batch| batch.and_then(report))))
        };
        let in_memory = self.buckets.iter().flat_map(|bucket| bucket.chunks(BATCH_ENTRIES as usize));
        let mut streams = vec![stream(Box::new(in_memory.map(|batch| Ok(batch.to_vec()))))];
        if let Some(spool) = &self.spool {
            let batch_entries = (MERGE_ENTRIES / self.runs.len() as u64).clamp(1, BATCH_ENTRIES);
            streams.extend(self.runs.iter().map(|run| stream(Box::new(spool.read(run.clone(), batch_entries)))));
        }
        streams
    }
}

/// A bucket's share of `capacity`, and room for chance.
fn bucket_capacity(capacity: usize) -> usize {
    (capacity + capacity / 16) >> BUCKET_BITS
}
