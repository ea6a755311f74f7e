//! Where the trainer meets the model: it makes a model from [`Parts`], and splits passwords with a [`Splitter`], which
//! runs the search that checks them. This is no stable interface.

use super::Model;
pub use super::fold::Spelling;
use super::lattice::{Lattice, Memory};
pub use super::lattice::{Piece, Source};
pub use super::model::{CODED_LENGTHS, Parts, SAMPLED_BITS, TokenCodes};
pub use super::pieces::sentence::GAP;
pub use super::ranks::{MOST_RANKS, encode as encode_ranks};
use super::search;
pub use super::tables::*;
pub use super::text::Text;
pub use super::trie::{encode as encode_trie, nodes_of};

/// Splits passwords with one model.
pub struct Splitter<'a> {
    model: &'a Model,
    bound: Cost,
    text: Text,
    memory: Memory,
    pieces: Vec<Piece>,
}

/// The cheapest way to read a password.
pub struct Split<'a> {
    /// What the pieces cost together.
    pub cost: Cost,
    /// The password's symbols.
    pub text: &'a Text,
    /// From the first to the last.
    pub pieces: &'a [Piece],
}

impl<'a> Splitter<'a> {
    /// Passwords that cost more than `bound` get no split.
    pub fn new(model: &'a Model, bound: Cost) -> Self {
        Self { model, bound, text: Text::default(), memory: Memory::default(), pieces: Vec::new() }
    }

    /// The cheapest split.
    pub fn split(&mut self, password: &str) -> Option<Split<'_>> {
        self.with_tokens_up_to(usize::MAX, password)
    }

    /// The cheapest split of a token if the model did not know it.
    pub fn split_token(&mut self, symbols: &str) -> Option<Split<'_>> {
        self.with_tokens_up_to(symbols.len() - 1, symbols)
    }

    fn with_tokens_up_to(&mut self, length: usize, password: &str) -> Option<Split<'_>> {
        self.text.read(password, usize::MAX);
        let mut lattice = Lattice::new(self.model, &self.text, &mut self.memory, self.bound);
        lattice.longest_token = length;
        let cost = search::run_exactly(&mut lattice)?;
        self.pieces.clear();
        self.pieces.extend(lattice.cheapest_split());
        self.pieces.reverse();
        Some(Split { cost, text: &self.text, pieces: &self.pieces })
    }
}

/// The [`Parts::fingerprint`] that a model was stored with.
pub fn stored_fingerprint(model: &Model) -> u32 {
    model.fingerprint()
}
