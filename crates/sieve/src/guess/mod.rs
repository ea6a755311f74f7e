//! Whether a password that no list holds would still be guessed. docs/model.md explains the method.
//!
//! A password is a row of pieces, each with a cost in bits: -log2 of how likely people are to choose it. The password
//! costs what its cheapest split does, and is refused if that is within a limit.

mod banned;
mod capitals;
mod context;
mod estimate;
mod explain;
mod fold;
mod lattice;
mod leet;
mod model;
mod own_word;
mod parts;
mod pieces;
mod ranks;
mod search;
mod tables;
#[cfg(test)]
mod tests;
mod text;
#[doc(hidden)]
pub mod training;
mod trie;

use std::cell::RefCell;

pub use banned::Banned;
pub use context::Context;
pub use estimate::{Estimate, Span};
use lattice::{Lattice, Memory};
pub use model::{Limit, Model};
use own_word::OwnWord;
pub use parts::PieceKind;
use text::Text;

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

impl Rules<'_> {
    fn has_own_words(&self) -> bool {
        !self.context.is_empty() || self.banned.words().is_some()
    }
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
    static SCRATCH: RefCell<(Text, Memory)> = RefCell::default();
}

impl Model {
    /// Takes a password in NFKC.
    pub fn weakness(&self, password: &str, rules: &Rules) -> Option<Weakness> {
        if !rules.variations && !rules.has_own_words() {
            return None;
        }
        SCRATCH.with_borrow_mut(|(text, memory)| {
            // The second judgment knows nothing of context and banned words, so they can only add refusals.
            let weakness = self
                .weakness_with_own_words(password, rules, text, memory)
                .or_else(|| self.weakness_alone(password, rules, text, memory));
            text.wipe();
            weakness
        })
    }

    fn weakness_with_own_words(
        &self,
        password: &str,
        rules: &Rules,
        text: &mut Text,
        memory: &mut Memory,
    ) -> Option<Weakness> {
        if !rules.has_own_words() {
            return None;
        }
        text.read(password, MOST_CHARACTERS);
        let own_words = OwnWord::all_in(text, rules, self);
        if own_words.is_empty() {
            return None;
        }
        explain::decorated_own_word(text, &own_words).or_else(|| {
            // Context and banned words are judged by the default limit at least, however low the caller's is.
            let mut lattice = Lattice::new(self, text, memory, rules.limit.cost.max(self.view().default_cost));
            let is_variation = search::run(&mut lattice, &own_words)? <= rules.limit.cost && rules.variations;
            let variation = || is_variation.then(|| Weakness::Variation(explain::pattern(&lattice)));
            explain::own_word(&lattice, &own_words).or_else(variation)
        })
    }

    fn weakness_alone(&self, password: &str, rules: &Rules, text: &mut Text, memory: &mut Memory) -> Option<Weakness> {
        if password.is_empty() || !rules.variations {
            return None;
        }
        for most in [FIRST_LOOK, MOST_CHARACTERS] {
            text.read(password, most);
            let mut lattice = Lattice::new(self, text, memory, rules.limit.cost);
            let cost = search::find_any(&mut lattice);
            if !text.is_cut || most == MOST_CHARACTERS {
                let pattern = match cost {
                    Some(_) => Some(explain::pattern(&lattice)),
                    None => is_short(text, rules.limit).then(|| explain::short(text)),
                };
                return pattern.map(Weakness::Variation);
            } else if !lattice.wants_more {
                break;
            }
        }
        None
    }
}

/// Whether trying every string of the password's length and alphabet takes no more guesses than the limit.
fn is_short(text: &Text, limit: Limit) -> bool {
    // What one character adds, in eighths of a bit: 8 log2 of 10, 36 and 95, rounded up.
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
    (each * text.end()) as i32 <= i32::from(limit.exhausted)
}
