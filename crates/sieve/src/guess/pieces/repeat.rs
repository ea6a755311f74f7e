//! Text that repeats earlier text, for any length.

use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, REPEAT_LENGTH, REPEAT_SOURCE, class, one_of};

const FURTHEST_SOURCE: usize = 64;
/// Whatever the capitals of a repeat, they follow some rule.
const OTHER_CAPITALS: Cost = 5 * BIT;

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

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (symbols, start) = (&lattice.text.symbols[..], lattice.start);
    if start == 0 || lattice.room_for(class::REPEAT) <= 0 {
        return;
    }
    // Only a source that goes on for longer than the nearer ones is of use.
    let mut longest = 0;
    for source in (start.saturating_sub(FURTHEST_SOURCE)..start).rev() {
        if symbols[source] == symbols[start] && symbols.get(start + longest) == Some(&symbols[source + longest]) {
            let length = common_length(&symbols[source..], &symbols[start..]);
            lattice.wants_more |= start + length == symbols.len();
            if length > longest {
                longest = length;
                offer_copy(lattice, source, length);
            }
            if !lattice.spend(1 + length / 64) {
                return;
            }
        }
    }
    for (kind, pivot) in [(Kind::Mirror, 0), (Kind::MirrorOnPivot, 1)] {
        let mirrored = symbols[..start - pivot].iter().rev().zip(&symbols[start..]).take(FURTHEST_SOURCE);
        let length = mirrored.take_while(|(left, right)| left == right).count();
        if length >= 3 {
            // Column 0 is for mirroring all that came before.
            offer_kind(lattice, kind, length, if length + pivot == start { 0 } else { length }, 0);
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
    if distance == text.character_length(source) && length >= distance {
        return offer_kind(lattice, Kind::Run, length - length % distance, length / distance, capitals);
    }
    let place = if source == 0 { 0 } else { one_of(distance as u64) };
    if length >= distance {
        let (kind, copies) = (if source == 0 { Kind::Everything } else { Kind::Latest }, length / distance);
        offer_kind(lattice, kind, copies * distance, copies, capitals + place);
        if !length.is_multiple_of(distance) {
            offer_kind(lattice, kind, length, copies, capitals + place + one_of(distance as u64) + 2 * BIT);
        }
    } else if length >= 2 {
        // Columns 0 and 1 are for all but the last one or two symbols, as in `abc-abc` and `abc1abc2`.
        let column = if distance - length <= 2 { distance - length - 1 } else { length };
        offer_kind(
            lattice,
            if source == 0 { Kind::Beginning } else { Kind::Elsewhere },
            length,
            column,
            capitals + place,
        );
    }
}

fn offer_kind(lattice: &mut Lattice, kind: Kind, length: usize, column: usize, cost: Cost) {
    let beyond_table = one_of(column.saturating_sub(REPEAT_LENGTH.width - 2) as u64) / 2;
    let choices = [REPEAT_SOURCE.choice(0, kind as usize), REPEAT_LENGTH.choice(kind as usize, column)];
    lattice.offer(Offer::new(lattice.start + length, class::REPEAT, choices, cost + beyond_table));
}
