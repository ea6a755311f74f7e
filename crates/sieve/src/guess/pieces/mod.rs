//! The kinds of piece. Each offers what it finds at the position that a search is visiting.

mod character;
mod characters;
mod date;
mod emoji;
mod keyboard;
mod month;
mod number;
mod order;
mod repeat;
pub mod sentence;
mod sequence;
mod series;
mod token;
mod walk;

pub use characters::is_mark;
pub use order::{is_walk, order_of};

use super::lattice::Lattice;

#[inline]
pub fn offer_all(lattice: &mut Lattice) {
    if lattice.start == 0 {
        number::offer_phone(lattice);
    }
    repeat::offer(lattice);
    // Only a repeat covers much for little.
    if lattice.is_nearly_spent() {
        return;
    }
    token::offer(lattice);
    sentence::offer(lattice);
    if lattice.text.at(lattice.start).is_ascii_digit() {
        number::offer(lattice);
        date::offer(lattice);
        month::offer_from_number(lattice);
        sequence::offer_numbers(lattice);
    } else {
        character::offer(lattice);
        emoji::offer(lattice);
        if series::offer(lattice) || month::is_at_era(lattice) {
            month::offer(lattice);
        }
    }
    sequence::offer(lattice);
    walk::offer(lattice);
    repeat::offer_stutter(lattice);
}
