//! Whether a filter that is there already says what the service says now.

use std::ops::Range;

use leaksieve_core::Sighting;

use super::RangeBody;
use crate::build::Entry;
use crate::write::Output;
use crate::{Filter, Key};

/// False too if the output is missing, unreadable, or was made with other options.
pub fn is_up_to_date(output: &Output, ranges: Range<u32>, bodies: &[RangeBody]) -> bool {
    let Ok(filter) = Filter::open(output.path(), false) else { return false };
    let (header, recipe) = (filter.header(), output.recipe());
    header.request == recipe.request(ranges)
        && header.geometry() == recipe.geometry
        && (header.hash(), header.has_counts()) == (recipe.hash, recipe.counts)
        && bodies.iter().all(|body| holds(&filter, body))
}

/// Whether `filter` has every entry of `body` that its options keep, and their counts if it has counts.
fn holds(filter: &Filter, body: &RangeBody) -> bool {
    let header = filter.header();
    let cutoff = header.min_count.saturating_sub(u32::from(body.range < header.ties_end));
    let min_count = cutoff.max(header.request.min_count);
    let kept: Vec<Entry> = body.entries.iter().copied().filter(|entry| entry.rank() >= min_count).collect();
    let keys: Vec<Key> = kept.iter().map(|entry| entry.key()).collect();
    filter.sight_all(&keys).is_ok_and(|sightings| {
        sightings.into_iter().zip(kept).all(|(sighting, entry)| match sighting {
            Sighting::Absent => false,
            Sighting::Listed => true,
            Sighting::Counted(count) => Some(count.get()) == entry.count(),
        })
    })
}
