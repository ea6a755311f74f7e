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
pub use plausibility::Suspect;
use sha2::{Digest, Sha256};

use crate::build::{Assembler, Counts, Summary};
use crate::list::RANGE_COUNT;
use crate::workers::Workers;
use crate::write::{Outputs, Scratch};
use crate::{Code, Error, Filter, Phase, Progress, Result};

/// A kill undoes the work since the last save. Saves come this often, or less on a disk where they would take more
/// than a fiftieth of the time.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);
const MAX_SAVE_INTERVAL: Duration = Duration::from_secs(10);
const WORK_PER_SAVE: u32 = 50;
/// Older progress is compared with the service before it is used: a monthly job must not finish last month's corpus.
const MAX_AGE_SECONDS: u64 = 7 * 24 * 60 * 60;
/// Comparing this many ranges misses a load of N hashes with a chance of e^(-N/1024).
const RECHECKED_RANGES: usize = 1024;

pub struct Download {
    // Before the folder, so that its files are closed before the lock is given up.
    assembler: Assembler,
    folder: Folder,
    outputs: Outputs,
    ranges: Range<u32>,
    allow_partial: bool,
    /// Its `assembled` is as of the last save.
    state: Checkpoint,
    /// Whether the progress was over `MAX_AGE_SECONDS` old, and has not been rechecked.
    is_old: bool,
    save_at: Instant,
    /// False after a failure, when memory may no longer describe the files and must not be saved.
    is_sound: bool,
}

impl Download {
    /// Begins, or carries on from what an earlier run left beside the main output. With `allow_partial`, ranges may be
    /// left out or be sparse, which marks the filters partial.
    pub fn open(outputs: Outputs, api_url: &str, ranges: Range<u32>, allow_partial: bool) -> Result<Self> {
        if ranges.is_empty() || ranges.end > RANGE_COUNT {
            return Err(Code::InvalidArgument.error("the ranges must ascend, within 00000-FFFFF"));
        }
        if ranges != (0..RANGE_COUNT) {
            outputs.check_partial()?;
        }
        let (folder, pages) = Folder::lock(outputs.main())?;
        let scratch = |name: &str| Scratch::named(folder.path.join(name));
        let mut download = Self {
            assembler: Assembler::new(&outputs, pages, &Workers::new(0)?, scratch)?,
            state: Checkpoint { options: describe_options(api_url, &ranges, &outputs), ..Checkpoint::default() },
            is_old: false,
            save_at: Instant::now(),
            is_sound: true,
            folder,
            outputs,
            ranges,
            allow_partial,
        };
        if !download.resume()? {
            download.restart()?;
        }
        Ok(download)
    }

    fn resume(&mut self) -> Result<bool> {
        let Some(mut saved) = self.folder.load().filter(|saved| saved.assembled.has_entries()) else {
            return Ok(false);
        };
        let is_old = saved.current_at + MAX_AGE_SECONDS <= now();
        let refusal =
            |cause, cure| Err(Code::OptionsChanged.error(cause).cure(cure).within(self.folder.path.display()));
        match saved.options.iter().zip(&self.state.options).find(|(was, now)| was != now) {
            Some(_) if is_old => return Ok(false),
            Some(((option, was), (_, now))) => {
                let cause = format!("this unfinished download has other options ({option} was {was} and is now {now})");
                return refusal(cause, "repeat its options to resume it, or delete it to start again");
            }
            None => {}
        }
        if !self.allow_partial {
            if is_old && (saved.plausibility.has_taken_too_little() || !saved.left_out.is_empty()) {
                return Ok(false);
            }
            if let Some(range) = saved.left_out.first() {
                let cause = format!("this unfinished download has left out range {range:05X}");
                return refusal(cause, "give {allowPartial=true} to resume it, or delete it to start again");
            }
            // Otherwise a spell of oversized responses would have sound ranges refused for ever.
            if is_old {
                saved.plausibility.forget_norm();
            }
        }
        if self.assembler.rewind(std::mem::take(&mut saved.assembled)).is_err() {
            return Ok(false);
        }
        (self.state, self.is_old) = (saved, is_old);
        Ok(true)
    }

    fn restart(&mut self) -> Result<()> {
        self.is_sound = false;
        self.state = Checkpoint {
            current_at: now(),
            options: self.state.options.clone(),
            next_range: self.ranges.start,
            plausibility: self.state.plausibility.restarted(),
            ..Checkpoint::default()
        };
        self.assembler.rewind(Default::default())?;
        self.save()?;
        (self.is_old, self.is_sound) = (false, true);
        Ok(())
    }

    pub fn next_range(&self) -> u32 {
        self.state.next_range
    }

    pub fn counts(&self) -> Counts {
        self.assembler.counts
    }

    pub fn left_out(&self) -> &[u32] {
        &self.state.left_out
    }

    /// The entries and bytes of the finished main filter, judged from the ranges so far.
    pub fn estimate(&self) -> (u64, u64) {
        let done = (self.next_range() - self.ranges.start).max(1);
        self.assembler.estimate(f64::from(done) / self.ranges.len() as f64)
    }

    /// Whether every output was made with the same options, and holds what it should of `bodies`.
    pub fn outputs_hold(&self, bodies: &[RangeBody]) -> bool {
        self.outputs.iter().all(|output| freshness::is_up_to_date(output, self.ranges.clone(), bodies))
    }

    /// Checks every byte of the outputs as they are, since a sample reads few of them, and describes them.
    pub fn verify_outputs(&self, progress: &Progress) -> Result<Summary> {
        let mut headers = Vec::new();
        for output in self.outputs.iter() {
            let filter = Filter::open(output.path(), false)?;
            progress.begin(Phase::Finishing, Some(filter.header().file_bytes()));
            filter.verify(|bytes| progress.advance(bytes))?;
            headers.push(filter.header().clone());
        }
        Ok(Summary::new(headers, Counts::default()))
    }

    /// Those of `bodies` that are implausible, beside each other and the ranges so far. Ask before appending them.
    pub fn suspects<'a>(&mut self, bodies: impl Iterator<Item = &'a RangeBody>) -> Vec<Suspect> {
        let shapes: Vec<_> = bodies.map(|body| body.shape).collect();
        self.state.plausibility.suspects(&shapes, self.allow_partial)
    }

    /// Whether later ranges are so much larger than one that was taken that the service seems to have grown.
    fn is_outgrown(&self) -> bool {
        !self.allow_partial && self.state.plausibility.has_taken_too_little()
    }

    /// How many of the first ranges must be fetched again and given to `recheck`, before the download can finish.
    pub fn ranges_to_recheck(&self) -> usize {
        if self.is_old || self.is_outgrown() { self.state.first_digests.len() } else { 0 }
    }

    /// Compares the next of those ranges with what was saved. If the progress is outdated, this starts again and gives
    /// false.
    pub fn recheck(&mut self, body: &RangeBody) -> Result<bool> {
        let (digests, place) = (&self.state.first_digests, body.range.wrapping_sub(self.ranges.start) as usize);
        let is_last = place + 1 == digests.len();
        let is_same = body.shape.is_none() || digests.get(place) == Some(&body.digest());
        if !is_same || (is_last && self.is_outgrown()) {
            return self.restart().map(|()| false);
        }
        if is_last {
            (self.state.current_at, self.is_old) = (now(), false);
        }
        Ok(true)
    }

    /// Adds the next range. It takes no other, so that none can be missed.
    pub fn append(&mut self, body: &RangeBody) -> Result<()> {
        if body.range != self.next_range() || !self.ranges.contains(&body.range) || !self.is_sound {
            return Err(Error::internal());
        }
        self.is_sound = false;
        match body.shape {
            Some(shape) => self.state.plausibility.take(shape),
            None => self.state.left_out.push(body.range),
        }
        if self.state.first_digests.len() < RECHECKED_RANGES {
            self.state.first_digests.push(body.digest());
        }
        self.assembler.push(&body.entries)?;
        self.state.next_range += 1;
        if Instant::now() >= self.save_at {
            self.save()?;
        }
        self.is_sound = true;
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        let started = Instant::now();
        self.state.assembled = self.assembler.sync()?;
        self.folder.save(&self.state)?;
        self.save_at = Instant::now() + (started.elapsed() * WORK_PER_SAVE).clamp(SAVE_INTERVAL, MAX_SAVE_INTERVAL);
        Ok(())
    }

    /// Stops, keeping whatever is worth carrying on from.
    pub fn suspend(mut self) -> Result<()> {
        if self.next_range() == self.ranges.start {
            self.remove_files();
        } else if self.is_sound {
            self.save()?;
        }
        Ok(())
    }

    /// If this fails, all that was fetched is kept, and the next run has only to finish it.
    pub fn finish(mut self, progress: &Progress) -> Result<Summary> {
        if self.next_range() != self.ranges.end || self.ranges_to_recheck() > 0 || !self.is_sound {
            return Err(Error::internal());
        }
        self.save()?;
        let counts = self.counts();
        progress.count_entries(counts.distinct);
        let is_whole = self.state.left_out.is_empty() && !self.state.plausibility.has_taken_too_little();
        let covered = if is_whole { self.ranges.clone() } else { 0..0 };
        let headers = self.assembler.finish(covered, progress).map_err(|error| match error.code {
            Code::WouldLoseData | Code::PartialInput => {
                error.cure("the download is kept, so repeat it with {force=true} to finish without fetching again")
            }
            _ => error,
        })?;
        self.remove_files();
        Ok(Summary::new(headers, counts))
    }

    fn remove_files(self) {
        // Windows and NFS keep an open file's name.
        drop(self.assembler);
        self.folder.remove();
    }
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

fn describe_options(api_url: &str, ranges: &Range<u32>, outputs: &Outputs) -> Vec<(String, String)> {
    let recipe = outputs.main().recipe();
    let other_sizes: Vec<u64> = outputs.iter().skip(1).filter_map(|output| output.recipe().max_bytes).collect();
    let options = [
        // A URL can hold a secret.
        ("the API URL", format!("the one with SHA-256 {}", hex::encode(&Sha256::digest(api_url)[..6]))),
        ("the span of ranges", format!("{:05X}-{:05X}", ranges.start, ranges.end - 1)),
        ("the false-positive rate", format!("2^-{}", recipe.geometry.result_bits())),
        ("the minimum count", recipe.min_count.to_string()),
        ("the maximum size", recipe.max_bytes.map_or("not set".into(), |bytes| bytes.to_string())),
        ("the list of other filters' sizes", format!("{other_sizes:?}")),
        ("the hash", recipe.hash.as_str().into()),
        ("storing counts", if recipe.counts { "on" } else { "off" }.into()),
    ];
    options.map(|(option, value)| (option.to_owned(), value)).into()
}
