//! The kinds of piece. Each offers what it finds at the position that a search is visiting.

pub mod capitals;
mod character;
mod date;
mod month;
mod number;
mod repeat;
mod sequence;
pub mod token;
mod walk;

use super::search::Search;

/// Patterns that need more symbols than this to be recognised say so themselves, through `Search::wants_more`.
pub const LONGEST_PATTERN: usize = 20;

#[inline]
pub fn offer_all(search: &mut Search) {
    if search.start == 0 {
        number::offer_phone(search);
        month::offer(search);
    }
    repeat::offer(search);
    // Only a repeat covers much for little.
    if search.is_nearly_spent() {
        return;
    }
    token::offer(search);
    if search.text.at(search.start).is_ascii_digit() {
        number::offer(search);
        date::offer(search);
    } else {
        character::offer(search);
    }
    sequence::offer(search);
    walk::offer(search);
}
