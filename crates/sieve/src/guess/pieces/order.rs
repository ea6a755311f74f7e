//! Whether a token is in order, which its class only suggests: `пароль` is typed on keys that mostly touch.

use std::ops::Range;

use super::keyboard::keys_at;
use super::sequence::{OTHER_WALK, WALK, step};
use crate::guess::PieceKind;
use crate::guess::lattice::Piece;
use crate::guess::tables::SEQUENCE_KIND;
use crate::guess::text::Text;

const SHORTEST_RUN: usize = 3;

pub fn is_walk(piece: &Piece) -> bool {
    [WALK, OTHER_WALK].iter().any(|&kind| piece.choices[0] == SEQUENCE_KIND.choice(0, kind))
}

/// `Sequence` or `Keyboard`, if the text is all runs of that kind, or two such that take turns.
pub fn order_of(text: &Text, range: Range<usize>) -> Option<PieceKind> {
    let counts = |from: usize, to: usize| step(text.codes[from], text.codes[to]).abs() == 1;
    let touches = |from, to| counts(from, to) || keys_at(text, from).0.beside(keys_at(text, to).0) != 0;
    let is_all = |follows: &dyn Fn(usize, usize) -> bool| {
        let mut run = 1;
        let is_in_runs = (range.start + 1..range.end).all(|to| {
            let before = run;
            run = if follows(to - 1, to) { run + 1 } else { 1 };
            run > 1 || before >= SHORTEST_RUN
        });
        let takes_turns =
            || range.len() >= 2 * SHORTEST_RUN && (range.start + 2..range.end).all(|to| follows(to - 2, to));
        (is_in_runs && run >= SHORTEST_RUN) || takes_turns()
    };
    if is_all(&counts) { Some(PieceKind::Sequence) } else { is_all(&touches).then_some(PieceKind::Keyboard) }
}
