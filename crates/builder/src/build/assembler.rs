//! From distinct, ordered entries to the finished file. Building and downloading share it.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use leaksieve_core::format::Header;

use super::entry::Entry;
use super::selection::{Selection, Spooled};
use super::spool::Spool;
use crate::list::RANGE_COUNT;
use crate::workers::Workers;
use crate::write::{Description, Output, Recipe, Scratch, Staging, Writer, Written, estimated_file_bytes};
use crate::{Code, Error, Progress, Result};

/// With counts, a filter of a maximum size is written again and again, until it fills this share of that size or has
/// been tried this often.
const FULL_ENOUGH: f64 = 0.98;
const MAX_TRIES: u32 = 5;
/// The share of the size that each new try aims at.
const AIM: f64 = 0.995;

/// For entries with no count, when the filter is to hold counts.
pub fn uncounted_error() -> Error {
    Code::BadInput
        .error("it has entries with no count, so their counts cannot be stored")
        .cure("build them into a second filter without {counts}, and use both")
}

/// How far an assembler has come.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Assembled {
    written: Written,
    spooled: Spooled,
    counts: Counts,
}

impl Assembled {
    pub fn has_entries(&self) -> bool {
        self.counts.distinct > 0
    }
}

#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Counts {
    pub distinct: u64,
    /// Of those, the ones that reach the minimum count.
    pub common_enough: u64,
}

pub struct Assembler {
    output: Output,
    writer: Writer,
    selection: Option<Selection>,
    pub counts: Counts,
}

impl Assembler {
    /// The names that `new` asks files for.
    pub const SCRATCH_NAMES: [&str; 2] = ["candidates", "counts"];

    /// Takes the output's lock. Call `rewind` first.
    pub fn for_build(output: Output, workers: Workers) -> Result<Self> {
        let staging = Staging::lock(output.staging_path().to_owned(), output.path(), true)?;
        Self::new(output.clone(), staging, &workers, |_| Scratch::beside(output.path()))
    }

    /// Call `rewind` first.
    pub fn new(
        output: Output,
        staging: Staging,
        workers: &Workers,
        scratch: impl Fn(&str) -> Result<Scratch>,
    ) -> Result<Self> {
        let (recipe, [candidates, counts]) = (output.recipe(), Self::SCRATCH_NAMES);
        let selection = match recipe.capacity() {
            Some(capacity) => Some(Selection::new(capacity, Spool::new(scratch(candidates)?))),
            None => None,
        };
        let parking = recipe.counts.then(|| scratch(counts)).transpose()?;
        Ok(Self {
            writer: Writer::new(staging, parking, recipe, workers)?,
            output,
            selection,
            counts: Counts::default(),
        })
    }

    /// Goes back to a state that `sync` gave, or to the start.
    pub fn rewind(&mut self, to: Assembled) -> Result<()> {
        self.counts = to.counts;
        self.writer.rewind(to.written)?;
        self.selection.as_mut().map_or(Ok(()), |selection| selection.rewind(to.spooled))
    }

    pub fn push(&mut self, entries: &[Entry]) -> Result<()> {
        let Recipe { min_count, counts, .. } = self.output.recipe();
        if counts && entries.iter().fold(false, |found, entry| found | entry.count().is_none()) {
            return Err(uncounted_error());
        }
        self.counts.distinct += entries.len() as u64;
        let common: Vec<Entry>;
        let entries = if min_count > 1 {
            common = entries.iter().copied().filter(|entry| entry.rank() >= min_count).collect();
            &common
        } else {
            entries
        };
        self.counts.common_enough += entries.len() as u64;
        match &mut self.selection {
            Some(selection) => selection.push(entries),
            None => self.writer.push(entries),
        }
    }

    /// Gets everything so far onto the disk.
    pub fn sync(&mut self) -> Result<Assembled> {
        let spooled = self.selection.as_ref().map(Selection::sync).transpose()?.unwrap_or_default();
        Ok(Assembled { written: self.writer.sync()?, spooled, counts: self.counts })
    }

    /// The entries and bytes of the filter, if what has come so far is `share` of all.
    pub fn estimate(&self, share: f64) -> (u64, u64) {
        /// What the counts of Have I Been Pwned take, for as long as none have been written.
        const USUAL_COUNT_BYTES: f64 = 0.6;
        let recipe = self.output.recipe();
        let entries = (self.counts.common_enough as f64 / share).round() as u64;
        let entries = entries.min(recipe.capacity().unwrap_or(u64::MAX));
        let count_bytes = match self.writer.count_bytes_per_entry() {
            0.0 if recipe.counts => USUAL_COUNT_BYTES,
            measured => measured,
        };
        let bytes = estimated_file_bytes(entries, recipe.geometry) + (entries as f64 * count_bytes) as u64;
        match recipe.max_bytes {
            Some(max_bytes) if bytes > max_bytes => {
                ((entries as f64 * max_bytes as f64 / bytes as f64) as u64, max_bytes)
            }
            _ => (entries, bytes),
        }
    }

    /// Writes the rest and replaces the output, unless its guard refuses.
    pub fn finish(&mut self, partial: bool, progress: &Progress) -> Result<Header> {
        self.finish_ranges(if partial { 0..0 } else { 0..RANGE_COUNT }, progress)
    }

    /// As `finish`, for a filter that is known to cover `ranges`.
    pub fn finish_ranges(&mut self, ranges: Range<u32>, progress: &Progress) -> Result<Header> {
        let recipe = self.output.recipe();
        if self.counts.common_enough == 0 {
            let cause = format!("no entry was seen {} times or more, so every password would pass", recipe.min_count);
            return Err(Code::BadInput.error(cause).cure("lower {minCount}"));
        }
        let description = Description {
            min_count: if self.counts.common_enough < self.counts.distinct { recipe.min_count } else { 1 },
            ties_end: 0,
            partial: ranges != (0..RANGE_COUNT),
            request: recipe.request(ranges),
        };
        let header = match &self.selection {
            Some(selection) => write_what_fits(selection, &mut self.writer, description, progress)?,
            None => self.writer.close(description)?,
        };
        self.output.check_replacement(header.entries, header.partial)?;
        self.writer.publish(&header, progress)?;
        Ok(header)
    }
}

/// Without counts the first try fits. The room that counts take is known only once they are written.
fn write_what_fits(
    selection: &Selection,
    writer: &mut Writer,
    description: Description,
    progress: &Progress,
) -> Result<Header> {
    let max_bytes = description.request.max_bytes as f64;
    // The entries and bytes of the last try.
    let (mut wanted, mut earlier) = (selection.most(), (0.0, 0.0));
    for tries in 1.. {
        let header = write_best(wanted, selection, writer, description, progress)?;
        let (entries, bytes) = (wanted as f64, header.file_bytes() as f64);
        let fits = bytes <= max_bytes;
        if fits && (wanted == selection.most() || bytes >= max_bytes * FULL_ENOUGH || tries >= MAX_TRIES) {
            return Ok(header);
        }
        let slope = (bytes - earlier.1) / (entries - earlier.0);
        let bytes_per_entry = if slope > 1.0 && tries < MAX_TRIES { slope } else { bytes / entries };
        let aimed = (entries + (max_bytes * AIM - bytes) / bytes_per_entry).max(entries / 4.0) as u64;
        if wanted <= 1 && !fits {
            break;
        }
        wanted = aimed.clamp(1, if fits { selection.most() } else { wanted - 1 });
        earlier = (entries, bytes);
        writer.rewind(Written::default())?;
    }
    Err(Recipe::too_small())
}

fn write_best(
    wanted: u64,
    selection: &Selection,
    writer: &mut Writer,
    description: Description,
    progress: &Progress,
) -> Result<Header> {
    let dropped = selection.choose(wanted, progress, |chosen| writer.push(chosen))?;
    writer.close(match dropped.map(|best| (best.count(), best.key().range())) {
        None => description,
        Some((Some(count), ties_end)) => Description { min_count: count + 1, ties_end, ..description },
        Some((None, _)) if selection.has_counts() => {
            let cause = "the entries with no count alone fill the maximum size, so the most-seen ones would be dropped";
            let cure = "raise {maxSize}, or build them into a filter of their own and use both";
            return Err(Code::BadInput.error(cause).cure(cure));
        }
        // Nothing is known of how often the dropped entries were seen.
        Some((None, _)) => Description { min_count: u32::MAX, ..description },
    })
}
