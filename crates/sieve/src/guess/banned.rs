//! An organisation's own words, as pieces.

use unicode_normalization::UnicodeNormalization;

use super::fold::{Spelling, is_divider};
use super::leet;
use super::search::{Search, Source};
use super::tables::{BIT, Cost, one_of};
use super::trie::{self, Node, ROOT, Trie};
use crate::{Code, Result};

const LONGEST_WORD: usize = 256;
/// A shorter word counts only as the whole password, since nearly any text holds it.
const SHORTEST_WORD: usize = 3;

#[derive(Default)]
pub struct Banned {
    trie: Vec<u8>,
    /// It grows with the list, so that a whole dictionary does not refuse every passphrase.
    cost: Cost,
}

impl Banned {
    /// Blank words are passed over.
    pub fn new<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut spellings = Vec::new();
        for (index, word) in words.map(str::trim).enumerate() {
            if word.chars().nth(LONGEST_WORD).is_some() {
                let cause = format!("banned word {} has over {LONGEST_WORD} characters", index + 1);
                return Err(Code::InvalidArgument.error(cause));
            }
            let is_kept = |character: &char| !u8::try_from(*character).is_ok_and(is_divider);
            let has_only_dividers = !word.chars().any(|character| is_kept(&character));
            let kept = || word.nfkc().filter(|character| has_only_dividers || is_kept(character));
            spellings.push(Spelling::Folded.of(kept()));
            if !word.is_ascii() {
                spellings.push(Spelling::SpelledOut.of(kept()));
            }
        }
        spellings.retain(|spelling| !spelling.is_empty());
        spellings.sort_unstable();
        spellings.dedup();
        if spellings.is_empty() {
            return Ok(Self::default());
        }
        let words: Vec<_> = spellings.iter().map(|spelling| (&spelling[..], 1)).collect();
        Ok(Self { trie: trie::encode(&words), cost: 2 * BIT + one_of(words.len() as u64) })
    }

    pub(super) fn words(&self) -> Option<Words<'_>> {
        Some(Words { trie: Trie::new(&self.trie)?, cost: self.cost })
    }
}

pub struct Words<'a> {
    trie: Trie<'a>,
    cost: Cost,
}

impl Words<'_> {
    #[inline]
    pub fn offer(&self, search: &mut Search) {
        self.follow(search, search.start, ROOT, 0);
    }

    /// Goes on from `node` with each reading of the symbol at `position`. Dividers within a word are passed over.
    fn follow(&self, search: &mut Search, mut position: usize, node: Node, depth: usize) {
        while let Some(&typed) = search.text.symbols.get(position) {
            position += 1;
            for &symbol in [typed].iter().chain(leet::letters(typed).0) {
                if let Some(child) = self.trie.child(node, depth, symbol).filter(|_| search.spend(2)) {
                    let is_password = search.start == 0 && position == search.text.end();
                    if self.trie.value(child) != 0 && (depth + 1 >= SHORTEST_WORD || is_password) {
                        search.offer_own_word(position, Source::Banned, self.cost);
                    }
                    self.follow(search, position, child, depth + 1);
                }
            }
            if depth == 0 || !is_divider(typed) || !search.spend(1) {
                return;
            }
        }
        search.wants_more = true;
    }
}
