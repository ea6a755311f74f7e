//! Entries parked on disk.

use std::ops::Range;
use std::path::Path;

use super::entry::Entry;
use crate::Result;
use crate::write::Scratch;

pub const ENTRY_BYTES: u64 = size_of::<Entry>() as u64;
pub const BATCH_ENTRIES: u64 = 16 << 10;

pub struct Spool {
    scratch: Scratch,
    /// Lowering this drops entries.
    pub len: u64,
}

impl Spool {
    pub fn new(scratch: Scratch) -> Self {
        Self { scratch, len: 0 }
    }

    /// In a file with no name, in the folder of `output`.
    pub fn beside(output: &Path) -> Result<Self> {
        Scratch::beside(output).map(Self::new)
    }

    pub fn append(&mut self, entries: &[Entry]) -> Result<()> {
        self.scratch.write_at(bytemuck::cast_slice(entries), self.len * ENTRY_BYTES)?;
        self.len += entries.len() as u64;
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        self.scratch.sync()
    }

    pub fn read(&self, range: Range<u64>, batch_entries: u64) -> impl Iterator<Item = Result<Vec<Entry>>> {
        range.clone().step_by(batch_entries as usize).map(move |start| {
            let mut batch = bytemuck::zeroed_vec(batch_entries.min(range.end - start) as usize);
            self.scratch.read_at(bytemuck::cast_slice_mut(&mut batch), start * ENTRY_BYTES)?;
            Ok(batch)
        })
    }
}
