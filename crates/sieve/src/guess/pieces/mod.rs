//! The kinds of piece. Each offers what it finds at the position that a search is visiting.

mod character;
mod date;
mod month;
mod number;
mod repeat;
mod sequence;
pub mod token;
mod walk;

use super::lattice::Lattice;

#[inline]
pub fn offer_all(lattice: &mut Lattice) {
    if lattice.start == 0 {
        number::offer_phone(lattice);
        month::offer(lattice);
    }
    repeat::offer(lattice);
    // Only a repeat covers much for little.
    if lattice.is_nearly_spent() {
        return;
    }
    token::offer(lattice);
    if lattice.text.at(lattice.start).is_ascii_digit() {
        number::offer(lattice);
        date::offer(lattice);
    } else {
        character::offer(lattice);
    }
    sequence::offer(lattice);
    walk::offer(lattice);
}
