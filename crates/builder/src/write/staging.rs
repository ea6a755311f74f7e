//! The file that a filter is written into, until it is whole and takes the output's name.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use leaksieve_core::AtPath;
use leaksieve_core::format::Header;
use same_file::Handle;

use super::output::folder_of;
use super::scratch::{Scratch, in_the_way};
use crate::{Code, Result};

/// The header is written last, so unfinished work of any version begins with at least this many zeros.
const BLANK_BYTES: usize = 64;

/// Locked while open. The system drops the lock when the process dies, so what a kill leaves is taken over, not
/// piled up.
pub struct Staging {
    pub scratch: Scratch,
    output: PathBuf,
    remove_on_drop: bool,
}

impl Staging {
    /// Opens `path` as it is. With `temporary`, it is removed unless it gets published.
    pub fn lock(path: PathBuf, output: &Path, temporary: bool) -> Result<Self> {
        let scratch = Scratch::named(path)?;
        let Scratch { file, path } = &scratch;
        let busy = || Code::Busy.error("another leaksieve is writing this output").within(output.display());
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(busy()),
            Err(TryLockError::Error(error)) => return Err(error).at(path),
        }
        // The last holder may have published this very file between our opening and locking it.
        if Handle::from_path(path).ok() != Some(Handle::from_file(file.try_clone()?)?) {
            return Err(busy());
        }
        if path.is_symlink() || !is_unfinished_filter(file).at(path)? {
            return Err(in_the_way(path));
        }
        Ok(Self { scratch, output: output.to_owned(), remove_on_drop: temporary })
    }

    /// Replaces the output in one step. Readers that have the old file open keep reading it.
    pub fn publish(&mut self) -> Result<()> {
        let Scratch { file, path } = &self.scratch;
        if let Ok(earlier) = self.output.metadata() {
            keep_owner(file, &earlier);
            file.set_permissions(earlier.permissions()).at(path)?;
        }
        file.sync_all().at(path)?;
        replace(path, &self.output).at(&self.output)?;
        self.remove_on_drop = false;
        // The filter is published, so nothing from here on is a failure. On Windows a lock keeps readers out, until
        // the file is closed at the latest. Some systems cannot sync a folder.
        let _ = file.unlock();
        let _ = File::open(folder_of(&self.output)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if self.remove_on_drop {
            // The failure that led here is the one to report.
            let _ = fs::remove_file(&self.scratch.path);
        }
    }
}

/// Windows renames over a file that is open only on recent NTFS. Elsewhere the old file has to step aside first, and
/// goes once its readers have closed it.
fn replace(new: &Path, old: &Path) -> io::Result<()> {
    match fs::rename(new, old) {
        Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied && old.is_file() => {}
        outcome => return outcome,
    }
    let mut names = tempfile::Builder::new();
    let aside = names.disable_cleanup(true).make_in(folder_of(old), |name| fs::rename(old, name))?;
    if let Err(error) = fs::rename(new, old) {
        fs::rename(aside.path(), old)?;
        return Err(error);
    }
    let _ = fs::remove_file(aside.path());
    Ok(())
}

/// It has a header only if a run was killed just before publishing it.
fn is_unfinished_filter(file: &File) -> Result<bool> {
    let mut start = Vec::new();
    file.take(Header::BYTES as u64).read_to_end(&mut start)?;
    Ok(start.iter().take(BLANK_BYTES).all(|byte| *byte == 0) || Header::parse(&start).is_ok())
}

/// Only root may set the owner, and others may set only a group of their own, so either call may fail.
#[cfg(unix)]
fn keep_owner(file: &File, earlier: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(earlier.gid()));
    let _ = fchown(file, Some(earlier.uid()), None);
}

/// A new file takes its access rights from its folder.
#[cfg(windows)]
fn keep_owner(_: &File, _: &Metadata) {}
