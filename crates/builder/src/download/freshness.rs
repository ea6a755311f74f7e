//! Whether the filter that is there already says what the service says now.

use std::ops::Range;

use leaksieve_core::Sighting;

use super::RangeBody;
use crate::build::{Entry, Summary};
use crate::write::Output;
use crate::{Filter, Key, Progress, Result};

/// An output that was made with the options of this download.
pub struct Existing(Filter);

impl Existing {
    /// None if it is missing, unreadable or made otherwise, each of which calls for a download.
    pub(super) fn open(output: &Output, ranges: Range<u32>) -> Option<Self> {
        let (filter, recipe) = (Filter::open(output.path(), false).ok()?, output.recipe());
        let header = filter.header();
        let is_made_alike = header.request == recipe.request(ranges)
            && header.geometry() == recipe.geometry
            && (header.hash(), header.has_counts()) == (recipe.hash, recipe.counts);
        is_made_alike.then_some(Self(filter))
    }

    /// Whether it has every entry of `body` that its options keep, and their counts if it has counts. A damaged
    /// filter does not.
    pub fn holds(&self, body: &RangeBody) -> bool {
        let header = self.0.header();
        let cutoff = header.min_count.saturating_sub(u32::from(body.shape.range < header.ties_end));
        let min_count = cutoff.max(header.request.min_count);
        let kept: Vec<Entry> = body.entries.iter().copied().filter(|entry| entry.rank() >= min_count).collect();
        let keys: Vec<Key> = kept.iter().map(|entry| entry.key()).collect();
        self.0.sight_all(&keys).is_ok_and(|sightings| {
            sightings.into_iter().zip(kept).all(|(sighting, entry)| match sighting {
                Sighting::Absent => false,
                Sighting::Listed => true,
                Sighting::Counted(count) => Some(count.get()) == entry.count(),
            })
        })
    }

    /// Checks every byte, since a sample reads few of them, and describes the filter.
    pub fn verify(&self, progress: &Progress) -> Result<Summary> {
        let header = self.0.header();
        progress.begin(crate::Phase::Finishing, Some(header.file_bytes()));
        self.0.verify(|bytes| progress.advance(bytes))?;
        Ok(super::summary(header.clone(), Default::default()))
    }
}
