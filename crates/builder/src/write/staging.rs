//! The file that a filter is written into, until it is whole and takes the output's name.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Code, Result};
use sieve::AtPath;

/// Locked while open. The system drops the lock when the process dies, so what a kill leaves is taken over, not
/// piled up.
pub struct Staging {
    pub file: File,
    pub path: PathBuf,
    output: PathBuf,
    remove_on_drop: bool,
}

impl Staging {
    /// `output` with `suffix` added to its name.
    pub fn path_beside(output: &Path, suffix: &str) -> Result<PathBuf> {
        if output.file_name().is_none() || output.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(Code::InvalidArgument.error("the output must be a regular file").within(output.display()));
        }
        let mut path = output.as_os_str().to_owned();
        path.push(suffix);
        Ok(path.into())
    }

    /// Opens `path` as it is. With `temporary`, it is removed unless it gets published.
    pub fn lock(path: PathBuf, output: &Path, temporary: bool) -> Result<Self> {
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path).at(&path)?;
        let busy = || Code::Busy.error("another leaksieve is writing this output").within(output.display());
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(busy()),
            Err(TryLockError::Error(error)) => return Err(error).at(&path),
        }
        // The last holder may have published this very file between our opening and locking it, and a link would
        // have us overwrite some other file.
        if Handle::from_path(&path).ok() != Some(Handle::from_file(file.try_clone()?)?) {
            return Err(busy());
        }
        if path.is_symlink() {
            return Err(Code::Io.error("a link is in the way; remove it").within(path.display()));
        }
        Ok(Self { file, path, output: output.to_owned(), remove_on_drop: temporary })
    }

    /// Replaces the output in one step. Readers that have the old file open keep reading it.
    pub fn publish(&mut self) -> Result<()> {
        if let Ok(earlier) = self.output.metadata() {
            self.file.set_permissions(earlier.permissions()).at(&self.path)?;
        }
        self.file.sync_all().at(&self.path)?;
        fs::rename(&self.path, &self.output).at(&self.output)?;
        self.remove_on_drop = false;
        // On Windows a lock keeps readers out.
        self.file.unlock().at(&self.output)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if self.remove_on_drop {
            // The failure that led here is the one to report.
            let _ = fs::remove_file(&self.path);
        }
    }
}
