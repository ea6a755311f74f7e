//! From distinct, ordered entries to the finished file. Building and downloading share it.

use borsh::{BorshDeserialize, BorshSerialize};

use super::entry::{Entry, UNCOUNTED};
use super::selection::{Selection, Spooled};
use super::spool::Spool;
use crate::workers::Workers;
use crate::write::{Description, Output, Recipe, Staging, Writer, Written};
use crate::{Code, Error, Progress, Result};
use sieve::format::Header;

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
    min_count: u32,
    has_counts: bool,
    writer: Writer,
    selection: Option<Selection>,
    pub counts: Counts,
}

impl Assembler {
    /// Takes the output's lock. Call `rewind` first.
    pub fn for_build(output: Output, workers: Workers) -> Result<Self> {
        let staging = Staging::lock(output.staging_path().to_owned(), output.path(), true)?;
        Self::new(output.recipe(), staging, workers, || Spool::beside(output.path()))
    }

    pub fn new(
        recipe: Recipe,
        staging: Staging,
        workers: Workers,
        spool: impl FnOnce() -> Result<Spool>,
    ) -> Result<Self> {
        Ok(Self {
            min_count: recipe.min_count,
            has_counts: recipe.counts,
            writer: Writer::new(staging, recipe.geometry, workers)?,
            selection: recipe
                .capacity()
                .map(|capacity| spool().map(|spool| Selection::new(capacity, spool)))
                .transpose()?,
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
        if self.has_counts && entries.iter().any(|entry| entry.count().is_none()) {
            return Err(uncounted_error());
        }
        let min_count = self.min_count;
        let common = entries.iter().copied().filter(move |entry| entry.rank() >= min_count);
        self.counts.distinct += entries.len() as u64;
        let common_count = if min_count == 1 { entries.len() } else { common.clone().count() };
        self.counts.common_enough += common_count as u64;
        match &mut self.selection {
            Some(selection) => selection.push(common),
            None if common_count == entries.len() => self.writer.push(entries.iter().map(|entry| entry.key())),
            None => self.writer.push(common.map(Entry::key)),
        }
    }

    /// Gets everything so far onto the disk.
    pub fn sync(&mut self) -> Result<Assembled> {
        let spooled = self.selection.as_ref().map(Selection::sync).transpose()?.unwrap_or_default();
        Ok(Assembled { written: self.writer.sync()?, spooled, counts: self.counts })
    }

    pub fn finish(&mut self, partial: bool, progress: &Progress) -> Result<Header> {
        let mut min_count = self.min_count;
        if self.counts.common_enough == 0 {
            let message = format!("no entry was seen {min_count} times or more, so every password would pass");
            return Err(Code::BadInput.error(message + "; lower --min-count"));
        }
        if let Some(selection) = &self.selection {
            let dropped =
                selection.choose(progress, |chosen| self.writer.push(chosen.iter().map(|entry| entry.key())))?;
            if dropped < UNCOUNTED {
                min_count = min_count.max(dropped + 1);
            } else if selection.has_counts() {
                return Err(Code::BadInput.error(
                    "the entries with no count alone fill --max-size, so even the most-seen ones would be dropped; \
                     raise it, or build them into a filter of their own and use both",
                ));
            }
        }
        self.writer.finish(Description { min_count, partial }, progress)
    }
}
