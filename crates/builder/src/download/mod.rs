//! Builds a filter from ranges, and can carry on after any interruption. The caller does the HTTP, and puts the
//! responses in order.

mod body;
mod checkpoint;
mod folder;
mod freshness;
mod plausibility;

use std::ops::Range;
use std::time::{Duration, Instant, SystemTime};

pub use body::RangeBody;
use checkpoint::Checkpoint;
use folder::Folder;
pub use freshness::Existing;
use leaksieve_core::format::Header;
use plausibility::Plausibility;
pub use plausibility::Suspect;
use sha2::{Digest, Sha256};

use crate::build::{Assembler, Counts, Summary};
use crate::list::RANGE_COUNT;
use crate::workers::Workers;
use crate::write::{Output, Recipe, Scratch};
use crate::{Code, Error, Progress, Result};

/// A kill undoes the work since the last save. Saves come this often, or less on a disk where they would take more
/// than a fiftieth of the time.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);
const MAX_SAVE_INTERVAL: Duration = Duration::from_secs(10);
const WORK_PER_SAVE: u32 = 50;
/// Older progress is dropped: a monthly job must not finish last month's corpus and call it new.
const MAX_AGE_SECONDS: u64 = 7 * 24 * 60 * 60;

pub struct Download {
    // Before the folder, so that its files are closed before the lock is given up.
    assembler: Assembler,
    folder: Folder,
    output: Output,
    ranges: Range<u32>,
    options: Vec<(String, String)>,
    began_at: u64,
    next_range: u32,
    plausibility: Plausibility,
    save_at: Instant,
    /// False after a failure, when memory may no longer describe the files and must not be saved.
    is_sound: bool,
}

pub struct Estimate {
    pub entries: u64,
    pub file_bytes: u64,
}

impl Download {
    /// Begins, or carries on from what an earlier run left beside `output`.
    pub fn open(output: Output, api_url: &str, ranges: Range<u32>) -> Result<Self> {
        if ranges.is_empty() || ranges.end > RANGE_COUNT {
            return Err(Code::InvalidArgument.error("the ranges must ascend, within 00000-FFFFF"));
        }
        if ranges != (0..RANGE_COUNT) {
            output.check_partial()?;
        }
        let (folder, pages) = Folder::lock(&output)?;
        let scratch = |name: &str| Scratch::named(folder.path.join(name));
        let mut download = Self {
            assembler: Assembler::new(output.clone(), pages, &Workers::new(0)?, scratch)?,
            options: describe_options(api_url, &ranges, output.recipe()),
            began_at: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            next_range: ranges.start,
            plausibility: Plausibility::default(),
            save_at: Instant::now(),
            is_sound: true,
            folder,
            output,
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
        let Some(saved) = self.folder.load().filter(is_useful) else { return Ok(false) };
        if let Some(((option, was), (_, now))) = saved.options.iter().zip(&self.options).find(|(was, now)| was != now) {
            let cause = format!("this unfinished download has other options ({option} was {was} and is now {now})");
            let error = Code::OptionsChanged.error(cause).within(self.folder.path.display());
            return Err(error.cure("repeat its options to resume it, or delete it to start again"));
        }
        if self.assembler.rewind(saved.assembled).is_err() {
            return Ok(false);
        }
        (self.began_at, self.next_range, self.plausibility) = (saved.began_at, saved.next_range, saved.plausibility);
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
        let done = (self.next_range - self.ranges.start).max(1);
        let (entries, file_bytes) = self.assembler.estimate(f64::from(done) / self.ranges.len() as f64);
        Estimate { entries, file_bytes }
    }

    /// The output, if it was made with the same options.
    pub fn existing(&self) -> Option<Existing> {
        Existing::open(&self.output, self.ranges.clone())
    }

    /// Those of `bodies` that are implausible, beside each other and the ranges so far. Ask before appending them.
    pub fn suspects<'a>(&mut self, bodies: impl Iterator<Item = &'a RangeBody>) -> Vec<Suspect> {
        self.plausibility.suspects(&bodies.map(|body| body.shape).collect::<Vec<_>>())
    }

    /// Adds the next range. Taking no other is what rules out a hole.
    ///
    /// If an earlier range has turned out to be bad, this fails with `BadInput` and `suspend` keeps nothing.
    pub fn append(&mut self, body: &RangeBody) -> Result<()> {
        if body.shape.range != self.next_range || !self.ranges.contains(&self.next_range) || !self.is_sound {
            return Err(Error::internal());
        }
        self.is_sound = false;
        self.plausibility.take(body.shape);
        self.plausibility.check_taken()?;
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
        self.folder.save(&Checkpoint {
            options: self.options.clone(),
            began_at: self.began_at,
            next_range: self.next_range,
            plausibility: self.plausibility.clone(),
            assembled: self.assembler.sync()?,
        })?;
        self.save_at = Instant::now() + (started.elapsed() * WORK_PER_SAVE).clamp(SAVE_INTERVAL, MAX_SAVE_INTERVAL);
        Ok(())
    }

    /// Stops, keeping whatever is worth carrying on from.
    pub fn suspend(mut self) -> Result<()> {
        if self.next_range == self.ranges.start || self.plausibility.check_taken().is_err() {
            self.remove_files();
        } else if self.is_sound {
            self.save()?;
        }
        Ok(())
    }

    /// If this fails, all that was fetched is kept, and the next run has only to finish it.
    pub fn finish(mut self, progress: &Progress) -> Result<Summary> {
        if self.next_range != self.ranges.end || !self.is_sound {
            return Err(Error::internal());
        }
        self.save()?;
        let counts = self.counts();
        progress.count_entries(counts.distinct);
        let header = self.assembler.finish_ranges(self.ranges.clone(), progress).map_err(|error| match error.code {
            Code::WouldLoseData | Code::PartialInput => {
                error.cure("the download is kept, so repeat it with {force=true} to finish without fetching again")
            }
            _ => error,
        })?;
        self.remove_files();
        Ok(summary(header, counts))
    }

    fn remove_files(self) {
        // Windows and NFS keep an open file's name.
        drop(self.assembler);
        self.folder.remove();
    }
}

fn summary(header: Header, counts: Counts) -> Summary {
    Summary { header, inputs: Vec::new(), counts, ignored_files: 0 }
}

fn describe_options(api_url: &str, ranges: &Range<u32>, recipe: Recipe) -> Vec<(String, String)> {
    let options = [
        // A URL can hold a secret.
        ("the API URL", format!("the one with SHA-256 {}", hex::encode(&Sha256::digest(api_url)[..6]))),
        ("the span of ranges", format!("{:05X}-{:05X}", ranges.start, ranges.end - 1)),
        ("the false-positive rate", format!("2^-{}", recipe.geometry.result_bits())),
        ("the minimum count", recipe.min_count.to_string()),
        ("the maximum size", recipe.max_bytes.map_or("not set".into(), |bytes| bytes.to_string())),
        ("the hash", recipe.hash.as_str().into()),
        ("storing counts", if recipe.counts { "on" } else { "off" }.into()),
    ];
    options.map(|(option, value)| (option.to_owned(), value)).into()
}
