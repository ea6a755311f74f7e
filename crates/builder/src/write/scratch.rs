use std::fs::File;
use std::path::{Path, PathBuf};

use leaksieve_core::AtPath;
use leaksieve_core::positioned::{read_exact_at, write_all_at};

use super::output::folder_of;
use crate::{Code, Error, Result};

/// A file of work in progress, whose errors name it.
pub struct Scratch {
    pub file: File,
    pub path: PathBuf,
}

impl Scratch {
    /// A file with no name, which not even a kill leaves behind. It is beside `output` because the system's
    /// temporary folder is often small, or in memory.
    pub fn beside(output: &Path) -> Result<Self> {
        let folder = folder_of(output);
        Ok(Self { file: tempfile::tempfile_in(folder).at(folder)?, path: folder.to_owned() })
    }

    /// A file that outlasts the process, opened as it is.
    pub fn named(path: PathBuf) -> Result<Self> {
        // A link would have us overwrite some other file.
        if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(in_the_way(&path));
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path).at(&path)?;
        Ok(Self { file, path })
    }

    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        read_exact_at(&self.file, buffer, offset).at(&self.path)
    }

    pub fn write_at(&self, bytes: &[u8], offset: u64) -> Result<()> {
        write_all_at(&self.file, bytes, offset).at(&self.path)
    }

    pub fn set_len(&self, bytes: u64) -> Result<()> {
        self.file.set_len(bytes).at(&self.path)
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().at(&self.path)
    }

    pub fn changed(&self) -> Error {
        Code::Corrupt.error("unfinished work changed on disk").within(self.path.display())
    }
}

/// For someone else's file, where one of ours belongs.
pub fn in_the_way(path: &Path) -> Error {
    let error = Code::WouldLoseData.error("leaksieve needs this name for unfinished work, and did not make the file");
    error.cure("move it away, or choose another {output}").within(path.display())
}
