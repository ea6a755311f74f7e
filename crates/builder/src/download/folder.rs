//! The folder beside the output in which a download keeps its unfinished work. Others' files in it are left alone.

use std::fs;
use std::path::PathBuf;

use leaksieve_core::AtPath;

use super::checkpoint::Checkpoint;
use crate::Result;
use crate::build::Assembler;
use crate::write::{MAX_OUTPUTS, Output, Scratch, Staging, in_the_way};

const PAGES: &str = "pages";
const CHECKPOINT: &str = "checkpoint";
const CHECKPOINT_DRAFT: &str = "checkpoint.new";

pub struct Folder {
    pub path: PathBuf,
    /// The lock that a build of the same output would take.
    _lock: Staging,
}

impl Folder {
    /// Also gives the file that the pages go into.
    pub fn lock(output: &Output) -> Result<(Self, Staging)> {
        let lock = output.lock()?;
        let folder = Self { path: output.download_folder(), _lock: lock };
        if !folder.path.is_dir() {
            fs::create_dir(&folder.path).at(&folder.path)?;
        }
        // The pages are made first and removed last, and once they are published the checkpoint is left. So if
        // neither exists, we did not make any file that has one of our names.
        let pages = folder.path.join(PAGES);
        if !pages.exists()
            && folder.load().is_none()
            && let Some(foreign) = folder.own_files().find(|file| file.symlink_metadata().is_ok())
        {
            return Err(in_the_way(&foreign));
        }
        Ok((folder, Staging::lock(pages, output.path(), false)?))
    }

    pub fn load(&self) -> Option<Checkpoint> {
        Checkpoint::from_bytes(&fs::read(self.path.join(CHECKPOINT)).ok()?)
    }

    pub fn save(&self, checkpoint: &Checkpoint) -> Result<()> {
        let (draft, bytes) = (Scratch::named(self.path.join(CHECKPOINT_DRAFT))?, checkpoint.to_bytes()?);
        draft.write_at(&bytes, 0)?;
        draft.set_len(bytes.len() as u64)?;
        draft.sync()?;
        fs::rename(&draft.path, self.path.join(CHECKPOINT)).at(&draft.path)
    }

    /// Removes our files, and the folder if that empties it. What cannot be removed does no harm.
    pub fn remove(self) {
        self.own_files().for_each(|file| drop(fs::remove_file(file)));
        let _ = fs::remove_dir(&self.path);
    }

    fn own_files(&self) -> impl Iterator<Item = PathBuf> {
        let scratch = (0..MAX_OUTPUTS).flat_map(Assembler::scratch_names);
        scratch.chain([CHECKPOINT_DRAFT, CHECKPOINT, PAGES].map(String::from)).map(|name| self.path.join(name))
    }
}
