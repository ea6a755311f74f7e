//! Entries parked on disk.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use crate::Result;
use crate::write::folder_of;
use sieve::AtPath;
use sieve::positioned::{read_exact_at, write_all_at};

pub const ENTRY_BYTES: u64 = size_of::<Entry>() as u64;
pub const BATCH_ENTRIES: u64 = 16 << 10;

pub struct Spool {
    file: File,
    /// What errors name.
    path: PathBuf,
    /// Lowering this drops entries.
    pub len: u64,
}

impl Spool {
    /// A file with no name, which not even a kill leaves behind. It is beside `output` because the system's
    /// temporary folder is often small, or in memory.
    pub fn beside(output: &Path) -> Result<Self> {
        let folder = folder_of(output);
        Ok(Self { file: tempfile::tempfile_in(folder).at(folder)?, path: folder.to_owned(), len: 0 })
    }

    /// A file that outlasts the process.
    pub fn named(path: PathBuf) -> Result<Self> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path).at(&path)?;
        Ok(Self { file, path, len: 0 })
    }

    pub fn append(&mut self, entries: &[Entry]) -> Result<()> {
        write_all_at(&self.file, bytemuck::cast_slice(entries), self.len * ENTRY_BYTES).at(&self.path)?;
        self.len += entries.len() as u64;
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().at(&self.path)
    }

    pub fn read(&self, range: Range<u64>, batch_entries: u64) -> impl Iterator<Item = Result<Vec<Entry>>> {
        range.clone().step_by(batch_entries as usize).map(move |start| {
            let mut batch = bytemuck::zeroed_vec(batch_entries.min(range.end - start) as usize);
            read_exact_at(&self.file, bytemuck::cast_slice_mut(&mut batch), start * ENTRY_BYTES).at(&self.path)?;
            Ok(batch)
        })
    }
}
