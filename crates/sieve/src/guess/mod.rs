//! Whether a password that no list holds would still be guessed. docs/model.md explains the method.
//!
//! A password is a row of pieces, each with a cost in bits: -log2 of how likely people are to choose it. The password
//! costs what its cheapest split does, and is refused if that is within a limit.

mod banned;
mod context;
mod explain;
mod fold;
mod leet;
mod model;
mod pieces;
mod search;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod trie;

use std::cell::RefCell;

pub use banned::Banned;
pub use context::Context;
pub use model::{Limit, Model};
use search::{Lattice, Search};
use tables::Cost;
use text::Text;

/// What the trainer shares with the model, so that both read a password alike.
pub mod training {
    pub use super::explain::pattern;
    pub use super::fold::Spelling;
    pub use super::model::{CODED_LENGTHS, Parts, SAMPLED_BITS, TokenCodes};
    pub use super::pieces::token::LONGEST as LONGEST_TOKEN;
    pub use super::search::{Lattice, Piece, Search, Source};
    pub use super::tables::*;
    pub use super::text::Text;
    pub use super::trie::{ROOT, Trie, encode as encode_trie};
}

/// Most passwords are settled by this many characters, so a longer one is first read only so far.
const FIRST_LOOK: usize = 36;
/// The policy passes nothing longer.
const MOST_CHARACTERS: usize = 4096;

pub struct Rules<'a> {
    pub limit: Limit,
    /// Without this, only context and banned words refuse.
    pub variations: bool,
    pub context: &'a Context,
    pub banned: &'a Banned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    Variation(Pattern),
    Context,
    Banned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Decorated,
    Words,
    Repeat,
    Sequence,
    Date,
    Number,
    Short,
    Predictable,
}

thread_local! {
    /// Allocating these anew would take as long as a search.
    static SCRATCH: RefCell<(Text, Lattice)> = RefCell::default();
}

impl Model {
    /// Takes a password in NFKC.
    pub fn weakness(&self, password: &str, rules: &Rules) -> Option<Weakness> {
        let banned = rules.banned.words();
        let has_own_words = banned.is_some() || !rules.context.is_empty();
        if password.is_empty() || !(rules.variations || has_own_words) {
            return None;
        }
        // A lenient limit is no leave to use one's own name.
        let bound = if has_own_words { rules.limit.cost.max(Limit::DEFAULT_COST) } else { rules.limit.cost };
        SCRATCH.with_borrow_mut(|(text, lattice)| {
            let mut most = FIRST_LOOK;
            let weakness = loop {
                text.read(password, most);
                let mut search = Search::new(self, text, lattice, bound);
                let cost = search.run(|search| {
                    rules.context.offer(search);
                    banned.iter().for_each(|banned| banned.offer(search));
                });
                if !text.is_cut || most == MOST_CHARACTERS {
                    break conclude(&search, cost, rules);
                } else if !search.wants_more {
                    break None;
                }
                most = MOST_CHARACTERS;
            };
            text.wipe();
            weakness
        })
    }
}

fn conclude(search: &Search, cost: Option<Cost>, rules: &Rules) -> Option<Weakness> {
    let own_word = explain::decorated_own_word(search).or_else(|| cost.and_then(|_| explain::own_word(search)));
    if own_word.is_some() || !rules.variations {
        own_word
    } else if cost.is_some_and(|cost| cost <= rules.limit.cost) {
        Some(Weakness::Variation(explain::pattern(search)))
    } else {
        is_short(search.text, rules.limit).then_some(Weakness::Variation(Pattern::Short))
    }
}

/// Whether trying every string of the password's length and alphabet takes no more guesses than the limit.
fn is_short(text: &Text, limit: Limit) -> bool {
    const DIGIT: usize = 27;
    const DIGIT_OR_SMALL_LETTER: usize = 42;
    const KEY: usize = 53;
    let all = text.before(text.end());
    let each = if usize::from(all.digits) == text.end() {
        DIGIT
    } else if usize::from(all.digits + all.letters) == text.end() && all.capitals + all.oddities == 0 {
        DIGIT_OR_SMALL_LETTER
    } else {
        KEY
    };
    (each * text.end()) as i32 <= i32::from(limit.guesses)
}
