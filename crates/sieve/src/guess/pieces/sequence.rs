//! Counting through digits or an alphabet: `abcd`, `97531`, and interleaved as in `a1b2c3` or `112233`.

use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, SEQUENCE_KIND, SEQUENCE_LENGTH, class, one_of};

/// The columns of `SEQUENCE_KIND`. Those from `WALK` on are the keyboard layouts.
const UP: usize = 0;
const DOWN: usize = 1;
const BY_TWO: usize = 2;
const INTERLEAVED: usize = 3;
pub const WALK: usize = 4;

const SHORTEST: usize = 3;
const LONGEST: usize = 256;

/// How far `to` is after `from`. 0 comes both before 1 and after 9, and `ё` has its place in the alphabet.
#[inline]
fn step(from: u16, to: u16) -> i32 {
    match (from, to) {
        (0x39, 0x30) | (0x435, 0x451) | (0x451, 0x436) | (0x7a, 0x61) => 1,
        (0x30, 0x39) => -1,
        _ => i32::from(to) - i32::from(from),
    }
}

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (codes, start) = (&lattice.text.codes[..], lattice.start);
    let Some(&[first, second, third]) = codes[start..].first_chunk() else { return };
    let stride = step(first, second);
    if (stride == step(second, third)) & (stride != 0) & (stride.abs() <= 2) {
        let pairs = codes[start..].windows(2).take(LONGEST);
        let length = 1 + pairs.take_while(|pair| step(pair[0], pair[1]) == stride).count();
        let kind = match stride {
            1 => UP,
            -1 => DOWN,
            _ => BY_TWO,
        };
        let is_usual_start = matches!(char::from_u32(first.into()), Some('a' | 'z' | '0' | '1' | '9' | 'а'));
        offer_lengths(lattice, kind, length, if is_usual_start { 2 * BIT } else { 6 * BIT });
    }
    for period in 2..=start.min(4) {
        let strides = [step(codes[start - period], first), step(codes[start + 1 - period], second)];
        // Of two that take turns, one may stand still, as in `1-2-3`.
        if ((strides[0].abs() | strides[1].abs()) == 1) & ((period == 2) | (strides[0] == strides[1])) {
            let pairs = codes[start - period..].iter().zip(&codes[start..]).take(LONGEST).enumerate();
            let length = pairs.take_while(|&(index, (&from, &to))| step(from, to) == strides[index % 2]).count();
            offer_lengths(lattice, INTERLEAVED, length, 2 * BIT);
        }
    }
}

/// The next piece may begin with what would also continue this one, so the last few lengths are all offered.
fn offer_lengths(lattice: &mut Lattice, kind: usize, longest: usize, cost: Cost) {
    lattice.spend(longest / 4);
    lattice.wants_more |= lattice.start + longest == lattice.text.end();
    for length in SHORTEST.max(longest.saturating_sub(2))..=longest {
        let beyond_table = one_of(length.saturating_sub(SEQUENCE_LENGTH.width - 2) as u64);
        let choices = [SEQUENCE_KIND.choice(0, kind), SEQUENCE_LENGTH.choice(kind, length)];
        lattice.offer_letters(Offer::new(lattice.start + length, class::SEQUENCE, choices, cost + beyond_table));
    }
}
