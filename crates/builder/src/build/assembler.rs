//! From distinct, ordered entries to the finished files. Building and downloading share it.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use leaksieve_core::AtPath;
use leaksieve_core::format::Header;

use super::entry::Entry;
use super::selection::{Selection, Spooled};
use super::spool::Spool;
use crate::list::RANGE_COUNT;
use crate::workers::Workers;
use crate::write::{Description, Output, Outputs, Recipe, Scratch, Staging, Writer, Written, estimated_file_bytes};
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
    targets: Vec<(Written, Spooled)>,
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
    /// The main output's is the first.
    targets: Vec<Target>,
    pub counts: Counts,
}

/// The work on one output.
struct Target {
    output: Output,
    writer: Writer,
    /// With a maximum size, the writer gets nothing until all entries have been here.
    selection: Option<Selection>,
}

impl Assembler {
    /// The names that `new` may ask files for, for the output at `place`.
    pub fn scratch_names(place: usize) -> [String; 2] {
        ["candidates", "counts"].map(|name| if place == 0 { name.to_owned() } else { format!("{name}-{place}") })
    }

    /// The main filter grows in `pages`. This locks the other outputs. Call `rewind` first.
    pub fn new(
        outputs: &Outputs,
        pages: Staging,
        workers: &Workers,
        scratch: impl Fn(&str) -> Result<Scratch>,
    ) -> Result<Self> {
        let (mut pages, mut targets) = (Some(pages), Vec::new());
        for (place, output) in outputs.iter().enumerate() {
            let staging = pages.take().map_or_else(|| output.lock(), Ok)?;
            let (recipe, [candidates, counts]) = (output.recipe(), Self::scratch_names(place));
            let selection = match recipe.capacity() {
                Some(capacity) => Some(Selection::new(capacity, Spool::new(scratch(&candidates)?))),
                None => None,
            };
            let writer = Writer::new(staging, recipe.counts.then(|| scratch(&counts)).transpose()?, recipe, workers)?;
            targets.push(Target { output: output.clone(), writer, selection });
        }
        Ok(Self { targets, counts: Counts::default() })
    }

    fn recipe(&self) -> Recipe {
        self.targets[0].output.recipe()
    }

    /// Goes back to a state that `sync` gave, or to the start.
    pub fn rewind(&mut self, to: Assembled) -> Result<()> {
        self.counts = to.counts;
        let mut saved = to.targets.into_iter();
        self.targets.iter_mut().try_for_each(|Target { writer, selection, .. }| {
            let (written, spooled) = saved.next().unwrap_or_default();
            writer.rewind(written)?;
            selection.as_mut().map_or(Ok(()), |selection| selection.rewind(spooled))
        })
    }

    pub fn push(&mut self, entries: &[Entry]) -> Result<()> {
        let Recipe { min_count, counts, .. } = self.recipe();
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
        self.targets.iter_mut().try_for_each(|target| match &mut target.selection {
            Some(selection) => selection.push(entries),
            None => target.writer.push(entries),
        })
    }

    /// Gets everything so far onto the disk.
    pub fn sync(&mut self) -> Result<Assembled> {
        let sync = |target: &mut Target| {
            let spooled = target.selection.as_ref().map(Selection::sync).transpose()?.unwrap_or_default();
            Ok((target.writer.sync()?, spooled))
        };
        Ok(Assembled { targets: self.targets.iter_mut().map(sync).collect::<Result<_>>()?, counts: self.counts })
    }

    /// The entries and bytes of the main filter, if what has come so far is `share` of all.
    pub fn estimate(&self, share: f64) -> (u64, u64) {
        /// What the counts of Have I Been Pwned take, for as long as none have been written.
        const USUAL_COUNT_BYTES: f64 = 0.6;
        let recipe = self.recipe();
        let entries = (self.counts.common_enough as f64 / share).round() as u64;
        let entries = entries.min(recipe.capacity().unwrap_or(u64::MAX));
        let count_bytes = match self.targets[0].writer.count_bytes_per_entry() {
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

    /// Writes the rest and replaces the outputs, unless the guard of any refuses. The filters are known to cover
    /// `ranges`, and are partial unless those are all.
    pub fn finish(&mut self, ranges: Range<u32>, progress: &Progress) -> Result<Vec<Header>> {
        let recipe = self.recipe();
        if self.counts.common_enough == 0 {
            let cause = format!("no entry was seen {} times or more, so every password would pass", recipe.min_count);
            return Err(Code::BadInput.error(cause).cure("lower {minCount}"));
        }
        let min_count = if self.counts.common_enough < self.counts.distinct { recipe.min_count } else { 1 };
        let (partial, mut headers) = (ranges != (0..RANGE_COUNT), Vec::new());
        for Target { output, writer, selection } in &mut self.targets {
            let request = output.recipe().request(ranges.clone());
            let description = Description { min_count, ties_end: 0, partial, request };
            let header = match selection {
                Some(selection) => write_what_fits(selection, writer, description, progress).at(output.path())?,
                None => writer.close(description)?,
            };
            output.check_replacement(header.entries, partial)?;
            writer.complete(&header, progress)?;
            headers.push(header);
        }
        // The main one goes last, since a download can no longer resume once its pages have been moved.
        self.targets.iter_mut().rev().try_for_each(|target| target.writer.publish())?;
        Ok(headers)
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
