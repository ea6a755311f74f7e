//! Finds the cheapest way to split a password into pieces.
//!
//! Positions are visited from left to right. At each one that some split reaches within the bound, every kind of piece
//! offers what it finds there. A strong password passes the bound after a few characters, and the rest is never read.

use super::lattice::{LONGEST_PATTERN, Lattice};
use super::own_word::OwnWord;
use super::pieces;
use super::tables::{BIT, Cost};

/// Going on from a position hardly ever pays once some split has got further for less than this much more.
const SAFE_MARGIN: Cost = 2 * BIT;
/// With this margin a search often misses the cheapest split, but finds a cheap one in half the time.
const HASTY_MARGIN: Cost = 8 * BIT;

/// Fills the lattice, and gives the cost of the cheapest split that it finds, if that is within the bound.
///
/// `own_words` are in the order of their starts.
#[inline]
pub fn run(lattice: &mut Lattice, own_words: &[OwnWord]) -> Option<Cost> {
    // A context or banned word is cheap enough to overtake the best split and then lead nowhere. So with those every
    // position is visited, and one more word can only lower the cost.
    sweep(lattice, own_words, 0, own_words.is_empty().then_some(SAFE_MARGIN));
    lattice.cheapest_cost()
}

/// Gives the cost of some split within the bound, if there is any. It looks hastily first, and then goes back to the
/// positions that it passed over. So a model that knows more finds a split wherever one that knows less does.
#[inline]
pub fn find_any(lattice: &mut Lattice) -> Option<Cost> {
    let first_skipped = sweep(lattice, &[], 0, Some(HASTY_MARGIN));
    lattice.cheapest_cost().or_else(|| {
        sweep(lattice, &[], first_skipped?, None);
        lattice.cheapest_cost()
    })
}

/// Like [`run`], but it passes over no position.
pub fn run_exactly(lattice: &mut Lattice) -> Option<Cost> {
    sweep(lattice, &[], 0, None);
    lattice.cheapest_cost()
}

/// Visits the positions from `first` on, and gives the first that it passed over for being overtaken.
fn sweep(lattice: &mut Lattice, own_words: &[OwnWord], first: usize, margin: Option<Cost>) -> Option<usize> {
    let (mut waiting, mut first_skipped) = (own_words.iter().peekable(), None);
    for position in first..lattice.text.end() {
        if position > lattice.furthest() || !lattice.spend(0) {
            break;
        }
        let is_reached = lattice.move_to(position);
        while let Some(word) = waiting.next_if(|word| word.range.start == position) {
            if is_reached && lattice.spend(1) {
                lattice.offer_own_word(word.range.end, word.source, word.cost);
            }
        }
        if is_reached && margin.is_some_and(|margin| lattice.is_overtaken(margin)) {
            first_skipped.get_or_insert(position);
        } else if is_reached && lattice.prepare() {
            pieces::offer_all(lattice);
        }
    }
    lattice.wants_more |= lattice.furthest() + LONGEST_PATTERN > lattice.text.end();
    first_skipped
}
