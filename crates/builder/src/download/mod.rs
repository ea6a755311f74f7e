//! Builds a filter from ranges as they arrive, and can carry on after any interruption. The caller does the HTTP.

mod body;
mod checkpoint;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

pub use body::RangeBody;
use checkpoint::Checkpoint;
use sha2::{Digest, Sha256};

use crate::build::{Assembler, Counts, Recipe, Spool, Summary};
use crate::list::RANGE_COUNT;
use crate::workers::Workers;
use crate::write::{Staging, estimated_file_bytes};
use crate::{Code, Progress, Result};
use sieve::AtPath;

/// A kill undoes the work since the last save. Saves come this often, or less on a disk where they would take more
/// than a fiftieth of the time.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);
const MAX_SAVE_INTERVAL: Duration = Duration::from_secs(10);
const WORK_PER_SAVE: u32 = 50;
/// Older progress is dropped: a monthly job must not finish last month's corpus and call it new.
const MAX_AGE_SECONDS: u64 = 7 * 24 * 60 * 60;
const CHECKPOINT_FILE: &str = "checkpoint";

pub struct Download {
    folder: PathBuf,
    recipe: Recipe,
    ranges: Range<u32>,
    options: Vec<(String, String)>,
    began_at: u64,
    next_range: u32,
    save_at: Instant,
    assembler: Assembler,
    /// False after a failure, when memory may no longer describe the files and must not be saved.
    is_sound: bool,
}

pub struct Estimate {
    pub entries: u64,
    pub file_bytes: u64,
}

impl Download {
    /// Begins, or carries on from what an earlier run left beside `output`.
    pub fn open(output: &Path, api_url: &str, ranges: Range<u32>, recipe: Recipe) -> Result<Self> {
        if ranges.is_empty() || ranges.end > RANGE_COUNT {
            return Err(Code::InvalidArgument.error("the ranges must ascend, within 00000-FFFFF"));
        }
        let folder = Staging::path_beside(output, ".download")?;
        if !folder.is_dir() {
            fs::create_dir(&folder).at(&folder)?;
        }
        let staging = Staging::lock(folder.join("pages"), output, false)?;
        let mut download = Self {
            assembler: Assembler::new(recipe, staging, Workers::new(0)?, || Spool::named(folder.join("candidates")))?,
            options: describe_options(api_url, &ranges, recipe),
            began_at: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            next_range: ranges.start,
            save_at: Instant::now(),
            is_sound: true,
            folder,
            recipe,
            ranges,
        };
        if !download.resume()? {
            download.assembler.rewind(Default::default())?;
            download.save()?;
        }
        Ok(download)
    }

    fn resume(&mut self) -> Result<bool> {
        let is_useful =
            |saved: &Checkpoint| saved.assembled.has_entries() && saved.began_at + MAX_AGE_SECONDS > self.began_at;
        let Some(saved) = Checkpoint::load(&self.folder.join(CHECKPOINT_FILE)).filter(is_useful) else {
            return Ok(false);
        };
        if let Some(((option, was), (_, now))) = saved.options.iter().zip(&self.options).find(|(was, now)| was != now) {
            return Err(Code::OptionsChanged.error(format!(
                "an unfinished download has other options ({option} was {was} and is now {now}); repeat its options \
                 to resume it, or delete {} to start again",
                self.folder.display()
            )));
        }
        if self.assembler.rewind(saved.assembled).is_err() {
            return Ok(false);
        }
        (self.began_at, self.next_range) = (saved.began_at, saved.next_range);
        Ok(true)
    }

    pub fn next_range(&self) -> u32 {
        self.next_range
    }

    pub fn counts(&self) -> Counts {
        self.assembler.counts
    }

    /// The finished filter, judged from the ranges so far.
    pub fn estimate(&self) -> Estimate {
        let done = u64::from(self.next_range - self.ranges.start).max(1);
        let entries = self.counts().common_enough * self.ranges.len() as u64 / done;
        let entries = entries.min(self.recipe.capacity().unwrap_or(u64::MAX));
        Estimate { entries, file_bytes: estimated_file_bytes(entries, self.recipe.geometry) }
    }

    /// Adds the next range. Taking no other is what rules out a hole.
    pub fn append(&mut self, body: &RangeBody) -> Result<()> {
        if body.range != self.next_range || !self.ranges.contains(&body.range) || !self.is_sound {
            return Err(Code::Internal.error("a range arrived out of turn"));
        }
        self.is_sound = false;
        self.assembler.push(&body.entries)?;
        self.next_range += 1;
        if Instant::now() >= self.save_at {
            self.save()?;
        }
        self.is_sound = true;
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        let started = Instant::now();
        let (options, assembled) = (self.options.clone(), self.assembler.sync()?);
        Checkpoint { options, began_at: self.began_at, next_range: self.next_range, assembled }
            .save(&self.folder.join(CHECKPOINT_FILE))?;
        self.save_at = Instant::now() + (started.elapsed() * WORK_PER_SAVE).clamp(SAVE_INTERVAL, MAX_SAVE_INTERVAL);
        Ok(())
    }

    /// Stops, keeping whatever is worth carrying on from.
    pub fn suspend(mut self) -> Result<()> {
        if self.next_range == self.ranges.start {
            self.remove_folder()
        } else if self.is_sound {
            self.save()
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self, progress: &Progress) -> Result<Summary> {
        if self.next_range != self.ranges.end || !self.is_sound {
            return Err(Code::Internal.error("the download is not complete"));
        }
        self.save()?;
        progress.count_entries(self.counts().distinct);
        let header = self.assembler.finish(self.ranges != (0..RANGE_COUNT), progress)?;
        let counts = self.counts();
        self.remove_folder()?;
        Ok(Summary { header, inputs: Vec::new(), counts, ignored_files: 0 })
    }

    fn remove_folder(self) -> Result<()> {
        // Windows and NFS keep an open file's name.
        drop(self.assembler);
        fs::remove_dir_all(&self.folder).at(&self.folder)
    }
}

fn describe_options(api_url: &str, ranges: &Range<u32>, recipe: Recipe) -> Vec<(String, String)> {
    let options = [
        // A URL can hold a secret.
        ("--api-url", format!("the one with SHA-256 {}", hex::encode(&Sha256::digest(api_url)[..6]))),
        ("--ranges", format!("{:05X}-{:05X}", ranges.start, ranges.end - 1)),
        ("--false-positive-rate", format!("2^-{}", recipe.geometry.result_bits())),
        ("--min-count", recipe.min_count.to_string()),
        ("--max-size", recipe.max_bytes.map_or("not set".into(), |bytes| bytes.to_string())),
    ];
    options.map(|(option, value)| (option.to_owned(), value)).into()
}
