//! An organisation's own words, as pieces.

use super::fold::{Spelling, is_divider};
use super::lattice::Source;
use super::leet;
use super::own_word::{self, Finder};
use super::tables::{Cost, one_of};
use super::trie::{self, Node, ROOT, Trie};
use crate::unicode::{Form, normalise};
use crate::{Code, Result};

const LONGEST_WORD: usize = 256;
/// A shorter word counts only as the whole password, since nearly any text holds it.
const SHORTEST_WORD: usize = 3;
/// So many words cost as little as context does. Later ones cost by their place in the list, so that a whole
/// dictionary does not refuse every passphrase, and a word added at the end changes the cost of no other.
const CHEAP_WORDS: usize = 64;
/// Up to this place, so does a word of some length that the model does not know, such as a product's name. An
/// organisation's own list is shorter than this, so its order does not matter for those.
const CHEAP_UNKNOWN_WORDS: u64 = 4096;
const SHORTEST_UNKNOWN_WORD: usize = 5;

#[derive(Default)]
pub struct Banned {
    /// Each word's value is its cost.
    trie: Vec<u8>,
}

impl Banned {
    /// Blank words are passed over.
    pub fn new<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let (mut spellings, mut count) = (Vec::new(), 0);
        for (index, word) in words.map(str::trim).enumerate() {
            if word.chars().nth(LONGEST_WORD).is_some() {
                let cause = format!("banned word {} has over {LONGEST_WORD} characters", index + 1);
                return Err(Code::InvalidArgument.error(cause));
            }
            if word.is_empty() {
                continue;
            }
            let is_kept = |character: &char| !u8::try_from(*character).is_ok_and(is_divider);
            let has_only_dividers = !word.chars().any(|character| is_kept(&character));
            let word = normalise(word, Form::Nfkc, usize::MAX).unwrap_or(word.into());
            let kept = || word.chars().filter(|character| has_only_dividers || is_kept(character));
            let place = if count < CHEAP_WORDS { 0 } else { one_of(count as u64) };
            count += 1;
            let cost = u8::try_from(own_word::COST + place).unwrap_or(u8::MAX);
            spellings.push((Spelling::Folded.of(kept()), cost));
            if !word.is_ascii() {
                spellings.push((Spelling::SpelledOut.of(kept()), cost));
            }
        }
        spellings.retain(|(spelling, _)| !spelling.is_empty());
        spellings.sort_unstable();
        spellings.dedup_by(|(later, _), (earlier, _)| later == earlier);
        if spellings.is_empty() {
            return Ok(Self::default());
        }
        let words: Vec<_> = spellings.iter().map(|(spelling, cost)| (&spelling[..], *cost)).collect();
        Ok(Self { trie: trie::encode_small(&words) })
    }

    pub(super) fn words(&self) -> Option<Words<'_>> {
        Trie::small(&self.trie).map(Words)
    }
}

pub struct Words<'a>(Trie<'a>);

impl Words<'_> {
    /// Finds the words that start at `start`.
    #[inline]
    pub fn find(&self, finder: &mut Finder, start: usize) {
        self.follow(finder, start, start, ROOT, 0);
    }

    /// Goes on from `node` with each reading of the symbol at `position`. Dividers within a word are passed over.
    fn follow(&self, finder: &mut Finder, start: usize, mut position: usize, node: Node, depth: usize) {
        while let Some(&typed) = finder.text.symbols.get(position) {
            position += 1;
            for &symbol in [typed].iter().chain(leet::letters(typed).0) {
                if let Some(child) = self.0.child(node, depth, symbol).filter(|_| finder.spend(2)) {
                    let (cost, is_password) = (self.0.value(child), start == 0 && position == finder.text.end());
                    if cost != 0 && (depth + 1 >= SHORTEST_WORD || is_password) {
                        let is_cheap = Cost::from(cost) < own_word::COST + one_of(CHEAP_UNKNOWN_WORDS)
                            && depth + 1 >= SHORTEST_UNKNOWN_WORD
                            && !finder.is_token(start..position);
                        finder.add(
                            start..position,
                            Source::Banned,
                            if is_cheap { own_word::COST } else { cost.into() },
                        );
                    }
                    self.follow(finder, start, position, child, depth + 1);
                }
            }
            if depth == 0 || !is_divider(typed) || !finder.spend(1) {
                return;
            }
        }
    }
}
