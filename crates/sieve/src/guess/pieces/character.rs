//! Single characters that are not tokens: those of other scripts, and a separator that is used again.

use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, NO_CHOICE, class};

const OF_AN_ALPHABET: Cost = 11 * BIT / 2;
const OF_THOUSANDS: Cost = 11 * BIT;
const NEW_SCRIPT: Cost = 4 * BIT;
/// How far back the last separator is looked for.
const LONGEST_WORD: usize = 16;

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    let symbol = text.at(start);
    if symbol.is_ascii_lowercase() {
        return;
    }
    if text.codes[start] > 0x7f || !symbol.is_ascii() {
        offer_foreign(lattice);
    } else {
        let mut earlier = text.symbols[start.saturating_sub(LONGEST_WORD)..start].iter().rev();
        if earlier.find(|symbol| symbol.is_ascii() && !symbol.is_ascii_alphanumeric()) == Some(&symbol) {
            lattice.offer(Offer::new(start + 1, class::SAME_SYMBOL, [NO_CHOICE; 2], 0));
        }
    }
}

/// Leaked lists have too few of these to learn from, so they cost by the size of their script.
fn offer_foreign(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    let length = text.character_length(start);
    if length == 0 {
        return;
    }
    let script = |code: u16| if code >= 0x3400 { u16::MAX } else { code >> 7 };
    let own = script(text.codes[start]);
    let is_new = start == 0 || script(text.codes[start - 1]) != own;
    let cost = if own == u16::MAX || length == 4 { OF_THOUSANDS } else { OF_AN_ALPHABET };
    lattice.offer_letters(Offer::new(
        start + length,
        class::FOREIGN,
        [NO_CHOICE; 2],
        cost + Cost::from(is_new) * NEW_SCRIPT,
    ));
}
