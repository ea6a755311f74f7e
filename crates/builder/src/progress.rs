use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use crate::{Code, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Reading the inputs that are not in hash order.
    Sorting,
    /// Turning ordered entries into pages.
    Building,
    /// Writing the checksums.
    Finishing,
    /// Walking a folder of ranges.
    Listing,
}

impl Phase {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Sorting => "sorting",
            Self::Building => "building",
            Self::Finishing => "finishing",
            Self::Listing => "listing",
        }
    }
}

/// Shared between long work and whoever watches it or cancels it.
#[derive(Debug, Default)]
pub struct Progress {
    phase: AtomicU8,
    done: AtomicU64,
    total: AtomicU64,
    entries: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn phase(&self) -> Phase {
        [Phase::Sorting, Phase::Building, Phase::Finishing, Phase::Listing][usize::from(self.phase.load(Relaxed))]
    }

    /// How much of the phase is done. Unknown while reading a pipe.
    pub fn fraction(&self) -> Option<f64> {
        let total = self.total.load(Relaxed);
        (total > 0).then(|| (self.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    /// The entries read so far.
    pub fn entries(&self) -> u64 {
        self.entries.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(crate) fn begin(&self, phase: Phase, total_bytes: Option<u64>) {
        self.measure(total_bytes);
        self.phase.store(phase as u8, Relaxed);
    }

    pub fn measure(&self, total_bytes: Option<u64>) {
        self.done.store(0, Relaxed);
        self.total.store(total_bytes.unwrap_or(0), Relaxed);
    }

    /// Records work done. Every long loop calls this, which is how it learns of cancellation.
    pub fn advance(&self, bytes: u64) -> Result<()> {
        self.done.fetch_add(bytes, Relaxed);
        if self.cancelled.load(Relaxed) { Err(Code::Aborted.error("cancelled")) } else { Ok(()) }
    }

    pub(crate) fn count_entries(&self, entries: u64) {
        self.entries.fetch_add(entries, Relaxed);
    }
}
