//! Notices a response that is well formed and yet cannot be right, by comparing it with the others.
//!
//! Hashes are spread evenly, so all ranges hold about as many, each reaches nearly to its end, and no two are alike.
//! Each rule is so wide that chance alone does not break it.

use std::collections::VecDeque;

use borsh::{BorshDeserialize, BorshSerialize};
use leaksieve_core::format::mix;
use leaksieve_core::range::{position_in_range, reaches_end};

use crate::build::Entry;

/// The square root of a range's number of rows has a standard deviation of 0.5 at any size, so this is nine of them.
const MAX_ROOT_SHORTFALL: f64 = 4.5;
/// How many earlier ranges a body is compared with.
const REMEMBERED_RANGES: usize = 256;

/// What the rules need to know of a range.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub struct Shape {
    range: u32,
    rows: u32,
    /// The same for the same rows, in whichever range.
    signature: u64,
    /// Whether its rows go on to the end of the range, if there are enough to tell.
    reaches_end: Option<bool>,
}

impl Shape {
    /// None if there are no `entries`. They are sorted.
    pub fn of(entries: &[Entry]) -> Option<Self> {
        let (first, last, rows) = (entries.first()?, entries.last()?, entries.len());
        let landmarks = [first, &entries[rows / 2], last].map(|entry| position_in_range(entry.key()));
        Some(Self {
            range: first.key().range(),
            rows: rows as u32,
            signature: landmarks.into_iter().fold(rows as u64, |signature, position| mix(signature ^ position)),
            reaches_end: reaches_end(rows, last.key()),
        })
    }
}

/// A response that should be fetched again.
#[derive(Debug)]
pub struct Suspect {
    /// Its place among those that were judged.
    pub index: usize,
    pub cause: String,
}

/// What sound ranges are like.
#[derive(Clone, Copy, Default, BorshSerialize, BorshDeserialize)]
struct Norm {
    rows: u32,
    reach_their_ends: bool,
}

impl Norm {
    /// The best quarter of `shapes` sets it, so that it holds even when most are cut short. It never falls.
    fn raised_by(self, shapes: &[Shape]) -> Self {
        let mut rows: Vec<u32> = shapes.iter().map(|shape| shape.rows).collect();
        rows.sort_unstable();
        let reaching = shapes.iter().filter(|shape| shape.reaches_end == Some(true)).count();
        Self {
            rows: rows.get(rows.len() * 3 / 4).map_or(self.rows, |rows| self.rows.max(*rows)),
            reach_their_ends: self.reach_their_ends || reaching >= shapes.len().div_ceil(4).max(1),
        }
    }

    fn fault_of(self, shape: &Shape) -> Option<String> {
        let shortfall = f64::from(self.rows).sqrt() - f64::from(shape.rows).sqrt();
        if shape.rows < self.rows / 2 && shortfall > MAX_ROOT_SHORTFALL {
            Some(format!("it seems cut short: other ranges have about {} rows and it has {}", self.rows, shape.rows))
        } else if self.reach_their_ends && shape.reaches_end == Some(false) {
            Some("it seems cut short: its rows stop well before the end of the range".into())
        } else {
            None
        }
    }
}

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Plausibility {
    norm: Norm,
    recent: VecDeque<Shape>,
    /// The two worst of the ranges that were taken. They are judged again as the norm rises.
    smallest: Option<Shape>,
    first_ending_early: Option<Shape>,
}

impl Plausibility {
    /// Judges those of `batch` beside each other and beside the ranges that were taken. Of two alike, either may be wrong.
    /// With `allow_sparse`, a range may have few rows if they reach its end.
    pub fn suspects(&mut self, batch: &[Option<Shape>], allow_sparse: bool) -> Vec<Suspect> {
        let shapes: &[Shape] = &batch.iter().copied().flatten().collect::<Vec<_>>();
        self.norm = self.norm.raised_by(shapes);
        let fault_of = |shape: &Shape| {
            let is_twin = |other: &&Shape| other.signature == shape.signature && other.range != shape.range;
            let twin = shapes.iter().chain(&self.recent).find(is_twin);
            twin.map(|twin| format!("it has the same rows as range {:05X}", twin.range))
                .or_else(|| self.norm.fault_of(shape).filter(|_| !allow_sparse || shape.reaches_end != Some(true)))
        };
        let suspect = |(index, shape): (usize, &Option<Shape>)| Some(Suspect { index, cause: fault_of(&(*shape)?)? });
        batch.iter().enumerate().filter_map(suspect).collect()
    }

    pub fn take(&mut self, shape: Shape) {
        if self.recent.len() == REMEMBERED_RANGES {
            self.recent.pop_front();
        }
        self.recent.push_back(shape);
        self.smallest = self.smallest.filter(|smallest| smallest.rows <= shape.rows).or(Some(shape));
        self.first_ending_early = self.first_ending_early.or((shape.reaches_end == Some(false)).then_some(shape));
    }

    /// Whether a range that was taken falls short of what is known by now.
    pub fn has_taken_too_little(&self) -> bool {
        [self.smallest, self.first_ending_early].iter().flatten().any(|shape| self.norm.fault_of(shape).is_some())
    }

    /// Forgets the ranges that were taken, but not what sound ones are like.
    pub fn restarted(&self) -> Self {
        Self { norm: self.norm, ..Self::default() }
    }

    /// Lets the next ranges set the norm anew.
    pub fn forget_norm(&mut self) {
        self.norm = Norm::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;

    /// The first `kept` of `rows` synthetic rows, which `seed` decides.
    fn shape(range: u32, seed: u32, rows: usize, kept: usize) -> Shape {
        let mut random = fastrand::Rng::with_seed(seed.into());
        let mut entries: Vec<Entry> =
            (0..rows).map(|_| Entry::new(Key(random.u128(..) >> 32).in_range(range), Some(1), 0, true)).collect();
        entries.sort();
        Shape::of(&entries[..kept]).unwrap()
    }

    fn whole(range: u32) -> Shape {
        shape(range, range, 2000, 2000)
    }

    fn indices(plausibility: &mut Plausibility, shapes: &[Shape]) -> Vec<usize> {
        let batch: Vec<_> = shapes.iter().copied().map(Some).collect();
        plausibility.suspects(&batch, false).iter().map(|suspect| suspect.index).collect()
    }

    #[test]
    fn sound_ranges_of_any_size_pass() {
        let mut random = fastrand::Rng::with_seed(1);
        for mean in [2, 10, 30, 100, 900] {
            let mut plausibility = Plausibility::default();
            for first in (0..3200).step_by(32) {
                let chance_shape = |range| {
                    let rows = (0..mean * 16).filter(|_| random.u8(..16) == 0).count().max(1);
                    shape(range, range, rows, rows)
                };
                let shapes: Vec<Shape> = (first..first + 32).map(chance_shape).collect();
                assert_eq!(indices(&mut plausibility, &shapes), []);
                shapes.into_iter().for_each(|shape| plausibility.take(shape));
            }
            assert!(!plausibility.has_taken_too_little());
        }
    }

    #[test]
    fn ranges_that_are_cut_or_alike_are_suspect_even_when_they_come_first() {
        let shapes = [shape(0, 0, 2000, 1), shape(1, 1, 2000, 1900), whole(2), shape(3, 2, 2000, 2000), whole(4)];
        assert_eq!(indices(&mut Plausibility::default(), &shapes), [0, 1, 2, 3]);
    }

    #[test]
    fn earlier_ranges_judge_later_ones_and_later_ones_earlier() {
        let mut plausibility = Plausibility::default();
        for shape in [shape(0, 0, 2000, 1), whole(1)] {
            assert!(!plausibility.has_taken_too_little());
            assert_eq!(indices(&mut plausibility, &[shape]), []);
            plausibility.take(shape);
        }
        assert!(plausibility.has_taken_too_little());
        assert_eq!(indices(&mut plausibility, &[shape(2, 2, 2000, 1), shape(3, 1, 2000, 2000)]), [0, 1]);
    }
}
