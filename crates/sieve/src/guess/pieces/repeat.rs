//! Text that repeats earlier text, for any length.

use super::characters::{character, is_mark};
use super::keyboard::keys_at;
use super::sequence::step;
use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, REPEAT_LENGTH, REPEAT_SOURCE, class, one_of};

/// A copy of the password's beginning is found from any distance, and others from this far.
const FURTHEST_SOURCE: usize = 64;
const LONGEST_MIRROR: usize = 256;
/// Whatever the capitals of a repeat, they follow some rule.
const OTHER_CAPITALS: Cost = 5 * BIT;
/// That the copies have a separator, and which.
const SEPARATOR: Cost = 4 * BIT;
/// That a digit counts the copies.
const COUNTER: Cost = 3 * BIT;

#[derive(Clone, Copy)]
enum Kind {
    /// `aaaa`
    Run,
    /// `abcabc`
    Everything,
    /// `1abcabc`
    Latest,
    /// `abc-abc`
    Beginning,
    /// `1abc-abc`
    Elsewhere,
    /// `abccba`
    Mirror,
    /// `abcba`
    MirrorOnPivot,
}

impl Kind {
    fn of_copies(source: usize) -> Self {
        if source == 0 { Self::Everything } else { Self::Latest }
    }
}

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    let symbols = &text.symbols[..];
    if start == 0 || lattice.room_for(class::REPEAT) <= 0 {
        return;
    }
    offer_copies(lattice, 0);
    if is_mark(text, start) && !is_mark(text, start - 1) {
        offer_copies(lattice, 1 + usize::from(text.at(start + 1) == b' '));
    }
    for (kind, pivot) in [(Kind::Mirror, 0), (Kind::MirrorOnPivot, 1)] {
        let mirrored = symbols[..start - pivot].iter().rev().zip(&symbols[start..]).take(LONGEST_MIRROR);
        let length = mirrored.take_while(|(left, right)| left == right).count();
        if length >= 3 && lattice.spend(length / 8) {
            // Column 0 is for mirroring all that came before.
            offer_kind(lattice, kind, length, if length + pivot == start { 0 } else { length }, 0);
        }
    }
}

/// Offers the copies that begin after a separator of `gap` symbols.
#[inline(always)]
fn offer_copies(lattice: &mut Lattice, gap: usize) {
    let (symbols, start) = (&lattice.text.symbols[..], lattice.start);
    let (copy, nearest) = (start + gap, start.saturating_sub(FURTHEST_SOURCE));
    let Some(&first) = symbols.get(copy) else { return };
    // Only a source that goes on for longer than the nearer ones is of use.
    let mut longest = 0;
    for source in (nearest..start).rev() {
        let source = if source == nearest { 0 } else { source };
        if symbols[source] == first && symbols.get(copy + longest) == Some(&symbols[source + longest]) {
            let length = common_length(&symbols[source..], &symbols[copy..]);
            lattice.wants_more |= copy + length == symbols.len();
            if gap == 0 && length > longest {
                offer_copy(lattice, source, length);
                offer_counted(lattice, source, length);
            } else if gap > 0 && length >= start - source {
                offer_whole_copies(lattice, source, copy - source, gap + length, SEPARATOR);
            }
            longest = longest.max(length);
            if !lattice.spend(1 + length / 64) {
                return;
            }
        }
    }
}

fn common_length(left: &[u8], right: &[u8]) -> usize {
    let chunks = left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0);
    let length = 16 * chunks.take_while(|(left, right)| left == right).count();
    length + left[length..].iter().zip(&right[length..]).take_while(|(left, right)| left == right).count()
}

fn offer_copy(lattice: &mut Lattice, source: usize, length: usize) {
    let (text, start) = (lattice.text, lattice.start);
    let distance = start - source;
    let capitals_from = |start| text.between(start, start + length.min(distance)).capitals;
    let capitals = Cost::from(capitals_from(source) != capitals_from(start)) * OTHER_CAPITALS;
    if distance == character(text, source).1 - source && length >= distance {
        return offer_kind(lattice, Kind::Run, length - length % distance, length / distance, capitals);
    }
    if length >= distance {
        offer_whole_copies(lattice, source, distance, length, capitals);
        if !length.is_multiple_of(distance) {
            let (kind, cost) = (Kind::of_copies(source), place(source, distance) + one_of(distance as u64) + 2 * BIT);
            offer_kind(lattice, kind, length, length / distance, capitals + cost);
        }
    } else if length >= 2 {
        // Columns 0 and 1 are for all but the last one or two symbols, as in `abc-abc` and `abc1abc2`.
        let column = if distance - length <= 2 { distance - length - 1 } else { length };
        offer_kind(
            lattice,
            if source == 0 { Kind::Beginning } else { Kind::Elsewhere },
            length,
            column,
            capitals + place(source, distance),
        );
    }
}

/// What it costs to say where a copy's source is.
fn place(source: usize, distance: usize) -> Cost {
    if source == 0 { 0 } else { one_of(distance as u64) }
}

/// Offers as many copies, of `period` symbols each, as fit in `length`.
fn offer_whole_copies(lattice: &mut Lattice, source: usize, period: usize, length: usize, cost: Cost) {
    let copies = length / period;
    offer_kind(lattice, Kind::of_copies(source), copies * period, copies, cost + place(source, period));
}

/// Copies in which a digit counts up, as in `pass1pass2pass3`. The first `same` symbols are known to be alike.
fn offer_counted(lattice: &mut Lattice, source: usize, same: usize) {
    let (symbols, start) = (&lattice.text.symbols[..], lattice.start);
    let period = start - source;
    if same < 2 || same >= period || !symbols[source + same].is_ascii_digit() {
        return;
    }
    let pairs = symbols[source..].iter().zip(&symbols[start..]).enumerate();
    let counts = |index: usize| u8::from(index % period == same);
    let length = pairs.take_while(|&(index, (&from, &to))| from.wrapping_add(counts(index)) == to).count();
    if length >= period && lattice.spend(length / 4) {
        offer_whole_copies(lattice, source, period, length, COUNTER);
    }
}

/// Characters that are each typed the same number of times: `aaaeeeiii`, `qqwweerr`.
#[inline]
pub fn offer_stutter(lattice: &mut Lattice) {
    /// For a character that follows the last in the alphabet or on a keyboard, and for any other.
    const NEXT: [Cost; 2] = [2 * BIT, 5 * BIT];
    const FEWEST_SYMBOLS: usize = 8;
    const LONGEST_RUN: usize = 8;
    let (text, start) = (lattice.text, lattice.start);
    let codes = &text.codes[start..];
    if codes.len() < FEWEST_SYMBOLS || codes[0] != codes[1] || character(text, start).1 > start + 1 {
        return;
    }
    let times = codes.iter().take(LONGEST_RUN).take_while(|&&code| code == codes[0]).count();
    let (mut cost, mut end) = (NEXT[1], start + times);
    for run in codes.chunks_exact(times).skip(1).take_while(|run| run.iter().all(|&code| code == run[0])) {
        let is_next = step(text.codes[end - 1], run[0]).abs() == 1
            || keys_at(text, end - 1).0.beside(keys_at(text, end).0) & 1 != 0;
        (cost, end) = (cost + NEXT[usize::from(!is_next)], end + times);
        if cost > lattice.room() || !lattice.spend(8) {
            return;
        }
        if end - start >= FEWEST_SYMBOLS.max(3 * times) {
            let choices =
                [REPEAT_SOURCE.choice(0, Kind::Run as usize), REPEAT_LENGTH.choice(Kind::Run as usize, times - 1)];
            lattice.offer_letters(Offer::new(end, class::REPEAT, choices, cost));
        }
    }
}

fn offer_kind(lattice: &mut Lattice, kind: Kind, length: usize, column: usize, cost: Cost) {
    let beyond_table = one_of(column.saturating_sub(REPEAT_LENGTH.width - 2) as u64) / 2;
    let choices = [REPEAT_SOURCE.choice(0, kind as usize), REPEAT_LENGTH.choice(kind as usize, column)];
    lattice.offer(Offer::new(lattice.start + length, class::REPEAT, choices, cost + beyond_table));
}
