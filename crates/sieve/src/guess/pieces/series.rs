//! Names in their order: `MondayTuesdayWednesday`, `jan-feb-mar`, `one two three`. Dates use the names too.

use std::sync::LazyLock;

use super::characters::Gaps;
use super::sequence::{NAMES, offer_items};
use crate::guess::fold::Spelling;
use crate::guess::lattice::Lattice;
use crate::guess::tables::{BIT, Cost};
use crate::guess::text::Text;

/// The series, and the name that it starts at.
const START: Cost = 5 * BIT;
const FEWEST_NAMES: usize = 3;
/// A name is found by so many symbols. As many stand for a month or a weekday.
const SHORTEST: usize = 3;
const BUCKETS: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Series {
    Months,
    Weekdays,
    Other,
}

/// Each has a series a line. scripts/build-patterns.py writes the first two, and the last is model-written.
const LISTS: [(Series, &str); 3] = [
    (Series::Months, include_str!("../../../data/months.txt")),
    (Series::Weekdays, include_str!("../../../data/weekdays.txt")),
    (Series::Other, include_str!("../../../data/series.txt")),
];

struct Name {
    symbols: Vec<u8>,
    series: Series,
    /// Indexes of the next name in its series, which starts again after its last, and of the next in its bucket.
    next: u16,
    sibling: u16,
}

struct Names {
    all: Vec<Name>,
    /// By the hash of their first symbols, the index of a name or one beyond them all.
    buckets: Vec<u16>,
}

static KNOWN: LazyLock<Names> = LazyLock::new(|| {
    let (mut all, mut buckets) = (Vec::new(), vec![u16::MAX; BUCKETS]);
    for (series, list) in LISTS {
        for line in list.lines() {
            let (first, count) = (all.len(), line.split(' ').count());
            for (place, name) in line.split(' ').enumerate() {
                let symbols = Spelling::Folded.of(name.chars());
                let link = |bucket: usize| std::mem::replace(&mut buckets[bucket], all.len() as u16);
                let sibling = bucket_of(&symbols).map_or(u16::MAX, link);
                all.push(Name { symbols, series, next: (first + (place + 1) % count) as u16, sibling });
            }
        }
    }
    Names { all, buckets }
});

#[inline]
fn bucket_of(symbols: &[u8]) -> Option<usize> {
    let &[first, second, third] = symbols.first_chunk::<SHORTEST>()?;
    // Fibonacci hashing.
    Some((u32::from_le_bytes([first, second, third, 0]).wrapping_mul(0x9e37_79b9) >> 16) as usize % BUCKETS)
}

impl Name {
    /// Where the name, or its abbreviation, ends if it starts at `start`.
    fn end(&self, text: &Text, start: usize) -> Option<usize> {
        let rest = text.symbols.get(start..)?;
        let mut length = self.symbols.iter().zip(rest).take_while(|(left, right)| left == right).count();
        while length > 0 && text.character_length(start + length) == 0 {
            length -= 1;
        }
        (length == self.symbols.len() || (length >= SHORTEST && self.series != Series::Other)).then_some(start + length)
    }
}

/// The names that start at `start`, and where each ends.
#[inline]
fn names_at(text: &Text, start: usize) -> impl Iterator<Item = (&'static Name, usize)> {
    let Names { all, buckets } = &*KNOWN;
    let first = text.symbols.get(start..).and_then(bucket_of).and_then(|bucket| all.get(usize::from(buckets[bucket])));
    let bucket = std::iter::successors(first, |name| all.get(usize::from(name.sibling)));
    bucket.filter_map(move |name| Some((name, name.end(text, start)?)))
}

/// Where the longest name of a month or a weekday that starts at `start` ends.
pub fn end_of(series: Series, text: &Text, start: usize) -> Option<usize> {
    names_at(text, start).filter(|(name, _)| name.series == series).map(|(_, end)| end).max()
}

/// Tells whether any name starts here.
#[inline]
pub fn offer(lattice: &mut Lattice) -> bool {
    let (text, mut has_name, mut offered) = (lattice.text, false, 0);
    for (mut name, mut end) in names_at(text, lattice.start) {
        has_name = true;
        let (mut count, mut gaps) = (1, Gaps::default());
        while lattice.spend(1) {
            name = &KNOWN.all[usize::from(name.next)];
            let Some(next) = name.end(text, gaps.skip(text, end, count)) else { break };
            (end, count) = (next, count + 1);
            if count >= FEWEST_NAMES && end > offered {
                offered = end;
                offer_items(lattice, NAMES, count, end, START + gaps.cost);
            }
        }
    }
    has_name
}
