//! Where context and banned words stand in a password. They are found before the search, whatever the rest costs.

use std::ops::Range;

use super::fold::is_divider;
use super::lattice::Source;
use super::tables::{BIT, Cost};
use super::text::Text;
use super::trie::ROOT;
use super::{Model, Rules};

/// What such a word costs as a piece: an attacker who knows it tries it first.
pub const COST: Cost = 2 * BIT;
/// The steps that looking for one list's words may take, which bounds its time.
const FUEL: isize = 12_000;

pub struct OwnWord {
    pub range: Range<usize>,
    pub source: Source,
    pub cost: Cost,
}

impl OwnWord {
    /// In the order of their starts.
    pub fn all_in(text: &Text, rules: &Rules, model: &Model) -> Vec<Self> {
        let mut finder = Finder { text, model, found: Vec::new(), fuel: 0 };
        let banned = rules.banned.words();
        // Each list has fuel of its own, so that a large one takes nothing from the other.
        let (mut for_context, mut for_banned) = (if rules.context.is_empty() { 0 } else { FUEL }, FUEL);
        for start in 0..text.end() {
            finder.with(&mut for_context, |finder| rules.context.find(finder, start));
            if let Some(banned) = &banned {
                finder.with(&mut for_banned, |finder| banned.find(finder, start));
            }
        }
        finder.found
    }
}

pub struct Finder<'a> {
    pub text: &'a Text,
    model: &'a Model,
    found: Vec<OwnWord>,
    fuel: isize,
}

impl Finder<'_> {
    #[inline]
    fn with(&mut self, fuel: &mut isize, find: impl FnOnce(&mut Self)) {
        if *fuel > 0 {
            self.fuel = *fuel;
            find(self);
            *fuel = self.fuel;
        }
    }

    /// Accounts for work, and tells whether more may be done.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.fuel -= steps as isize;
        self.fuel > 0
    }

    /// Whether the model has a token for this text.
    pub fn is_token(&mut self, range: Range<usize>) -> bool {
        self.spend(range.len());
        let (tokens, mut symbols) = (self.model.view().tokens, self.text.symbols[range].iter().enumerate());
        let node = symbols.try_fold(ROOT, |node, (depth, &symbol)| tokens.child(node, depth, symbol));
        node.is_some_and(|node| tokens.value(node) != 0)
    }

    pub fn add(&mut self, range: Range<usize>, source: Source, cost: Cost) {
        self.fuel -= 2;
        // A divider between such a word and the next adds little.
        if self.text.codes.get(range.end).is_some_and(|&code| u8::try_from(code).is_ok_and(is_divider))
            && self.text.at(range.end + 1).is_ascii_lowercase()
        {
            self.found.push(OwnWord { range: range.start..range.end + 1, source, cost: cost + BIT });
        }
        self.found.push(OwnWord { range, source, cost });
    }
}

#[cfg(all(test, feature = "builtin"))]
mod tests;
