//! Merges ordered streams of entries, a batch at a time.

use super::entry::{Entry, combine_duplicates, in_key_order};
use super::sort::{SortSpace, sort_entries};
use crate::{Key, Result};

/// Each input being read costs a thread and its chunks.
const MAX_OPEN_INPUTS: usize = 4;

pub type Batches<'a> = Box<dyn Iterator<Item = Result<Vec<Entry>>> + 'a>;

pub struct Stream<'a> {
    /// The input's place in the list, or None for one of the sorter's runs.
    input: Option<usize>,
    batches: Batches<'a>,
    /// No lower key is still to come. A stream is not read until the merge gets here, so files that follow one
    /// another are open one at a time.
    floor: Key,
    is_open: bool,
    held: Vec<Entry>,
    released: usize,
}

impl<'a> Stream<'a> {
    pub fn new(input: Option<usize>, floor: Key, batches: Batches<'a>) -> Self {
        Self { input, batches, floor, is_open: false, held: Vec::new(), released: 0 }
    }

    /// Reads a batch. Returns false if it breaks the order.
    fn refill(&mut self) -> Result<bool> {
        let Some(batch) = self.batches.next().transpose()? else {
            (self.floor, self.is_open, self.batches) = (Key::END, false, Box::new(std::iter::empty()));
            return Ok(true);
        };
        self.is_open = self.input.is_some();
        let (Some(first), Some(last)) = (batch.first(), batch.last()) else { return Ok(true) };
        if first.key() < self.floor || !in_key_order(&batch) {
            return Ok(false);
        }
        self.floor = last.key();
        self.held.drain(..std::mem::take(&mut self.released));
        self.held.extend(batch);
        combine_duplicates(&mut self.held);
        Ok(true)
    }

    fn release_below(&mut self, bound: Key) -> &[Entry] {
        let held = &self.held[self.released..];
        let count = held.partition_point(|entry| entry.key() < bound);
        self.released += count;
        &held[..count]
    }
}

/// Gives `emit` every key once, ascending. Stops early, and returns the inputs that have to be sorted instead, if one
/// is out of order or too many overlap.
pub fn merge(mut streams: Vec<Stream>, mut emit: impl FnMut(&[Entry]) -> Result<()>) -> Result<Vec<usize>> {
    let (mut merged, mut scratch) = (Vec::new(), SortSpace::default());
    while let Some(lowest) = streams.iter_mut().min_by_key(|stream| stream.floor) {
        if !lowest.refill()? {
            return Ok(vec![lowest.input.ok_or_else(crate::Error::internal)?]);
        }
        if streams.iter().filter(|stream| stream.is_open).count() > MAX_OPEN_INPUTS {
            return Ok(streams.iter().filter_map(|stream| stream.input).collect());
        }
        let bound = streams.iter().map(|stream| stream.floor).min().unwrap_or(Key::END);
        let parts: Vec<&[Entry]> =
            streams.iter_mut().map(|stream| stream.release_below(bound)).filter(|part| !part.is_empty()).collect();
        if let [only] = parts[..] {
            emit(only)?;
        } else {
            merged.clear();
            parts.iter().for_each(|part| merged.extend(*part));
            sort_entries(&mut merged, &mut scratch);
            combine_duplicates(&mut merged);
            emit(&merged)?;
        }
        streams.retain(|stream| stream.floor < Key::END || stream.released < stream.held.len());
    }
    Ok(Vec::new())
}
