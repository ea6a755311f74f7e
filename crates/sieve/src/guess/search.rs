//! Finds the cheapest way to split a password into pieces.
//!
//! Positions are visited from left to right. At each one that some split reaches within the bound, every kind of piece
//! offers what it finds there. A strong password passes the bound after a few characters, and the rest is never read.

use super::lattice::{LONGEST_PATTERN, Lattice};
use super::own_word::OwnWord;
use super::pieces;
use super::tables::Cost;

/// Fills the lattice, and gives the cost of the cheapest split if that is within the bound.
///
/// `own_words` are in the order of their starts.
#[inline]
pub fn run(lattice: &mut Lattice, own_words: &[OwnWord]) -> Option<Cost> {
    let mut waiting = own_words.iter().peekable();
    for position in 0..lattice.text.end() {
        if position > lattice.furthest() || !lattice.spend(0) {
            break;
        }
        let is_reached = lattice.move_to(position);
        while let Some(word) = waiting.next_if(|word| word.range.start == position) {
            if is_reached && lattice.spend(1) {
                lattice.offer_own_word(word.range.end, word.source, word.cost);
            }
        }
        // A context or banned word is cheap enough to overtake the best split and then lead nowhere. So with those
        // every position is visited, and one more word can only lower the cost.
        if is_reached && !(own_words.is_empty() && lattice.is_overtaken()) {
            lattice.prepare();
            pieces::offer_all(lattice);
        }
    }
    lattice.wants_more |= lattice.furthest() + LONGEST_PATTERN > lattice.text.end();
    lattice.cheapest_cost()
}
