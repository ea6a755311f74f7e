//! An emoji, with the code points that people see as one with it: a skin tone, a flag's second letter, a family.

use super::characters::character;
use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, NO_CHOICE, class};
use crate::guess::text::Text;

/// There are about 1,400, and a few hundred are most of what people use.
const EMOJI: Cost = 9 * BIT;
const ADDITION: Cost = 2 * BIT;
/// A couple with skin tones, a heart and a kiss.
const MOST_CODE_POINTS: Cost = 6;

/// The code point of the emoji at `position`, and where it ends.
#[inline]
fn emoji_at(text: &Text, position: usize) -> Option<(u32, usize)> {
    // By the first two bytes of its UTF-8: U+2300 to U+2B7F, or U+1F000 to U+1FFFF.
    let plane = match (text.at(position), text.at(position + 1)) {
        (0xe2, 0x8c..=0xad) => 0,
        (0xf0, 0x9f) => 0x1_0000,
        _ => return None,
    };
    Some((plane + u32::from(text.codes[position]), character(text, position).1))
}

/// Whether `next` may belong to the emoji that starts with `first`. The joiners between them have been dropped.
fn belongs(first: u32, next: u32) -> bool {
    match (first, next) {
        // Skin tones, kinds of hair, and the signs for female and male.
        (_, 0x1f3fb..=0x1f3ff | 0x1f9b0..=0x1f9b3 | 0x2640 | 0x2642) => true,
        // The letters of a flag.
        (0x1f1e6..=0x1f1ff, 0x1f1e6..=0x1f1ff) => true,
        // People with their families or trades, plain flags with their emblems, and hearts.
        (0x1f468 | 0x1f469 | 0x1f9d1 | 0x1f3f3 | 0x1f3f4 | 0x2764, _) => true,
        _ => false,
    }
}

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let text = lattice.text;
    let Some((first, mut end)) = emoji_at(text, lattice.start) else { return };
    for additions in 0..MOST_CODE_POINTS {
        lattice.offer(Offer::new(end, class::FOREIGN, [NO_CHOICE; 2], EMOJI + additions * ADDITION));
        let Some((_, next)) = emoji_at(text, end).filter(|&(next, _)| belongs(first, next)) else { return };
        end = next;
    }
}
