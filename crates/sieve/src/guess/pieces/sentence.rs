//! Likely runs of words: `this is my new password`, `YoullNeverWalkAlone`.
//!
//! The model has a trie of words, and of runs of two and three words with [`GAP`] between them. A run's value is the
//! cost of its last word after the others. A run that starts with the gap starts a sentence.

use crate::guess::lattice::{Lattice, Offer};
use crate::guess::leet;
use crate::guess::tables::{BIT, Cost, NO_CHOICE, class};
use crate::guess::text::Text;
use crate::guess::trie::{Node, ROOT, Trie};

/// What stands between words in the trie.
pub const GAP: u8 = b' ';
/// Tokens cover shorter phrases, and most passwords are spared the search.
const FEWEST_LETTERS: u16 = 11;
/// In symbols.
const LONGEST: usize = 96;
/// A mark between words that was not the last one used, or none after there was one.
const NEW_GAP: Cost = 3 * BIT;
const FIRST_SPACE: Cost = BIT / 2;
const LEET: Cost = 2 * BIT;
const FIRST_CAPITAL: Cost = BIT;
/// The first later word with a capital, and each one without after that.
const OTHER_CASE: Cost = 3 * BIT / 2;
const CAPITAL_IN_A_WORD: Cost = 4 * BIT;
/// As in `myBigDog`.
const SMALL_FIRST_LETTER: Cost = 10 * BIT;
/// No word costs less without the words before it.
const CHEAPEST_ALONE: Cost = 8 * BIT;
const UNREACHED: Cost = Cost::MAX;

/// Only a password's first letter starts a sentence.
#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    if text.before(start).letters == 0
        && text.before(start + 1).letters == 1
        && text.before(text.end()).letters >= FEWEST_LETTERS
    {
        read(lattice);
    }
}

fn read(lattice: &mut Lattice) {
    let (text, start, runs) = (lattice.text, lattice.start, lattice.model.sentences);
    let (end, room) = (text.end().min(start + LONGEST), lattice.room_for(class::SENTENCE));
    let (starts, ends) = ([UNREACHED; LONGEST + 1], [UNREACHED; LONGEST + 1]);
    let mut reader = Reader { lattice, text, runs, start, end, room, starts, ends, words: Vec::with_capacity(32) };
    reader.starts[0] = 0;
    if let Some(node) = runs.child(ROOT, 0, GAP) {
        reader.follow(Path { word: start, position: start, node, depth: 1, cost: 0, is_first: false });
    }
    for word in start..end {
        let cost = reader.starts[word - start];
        if cost <= room - CHEAPEST_ALONE {
            reader.follow(Path { word, position: word, node: ROOT, depth: 0, cost, is_first: true });
        }
    }
    let is_sentence = |&(end, cost): &(usize, Cost)| cost != UNREACHED && text.before(end).letters >= FEWEST_LETTERS;
    for (end, cost) in (start..=end).zip(reader.ends).filter(is_sentence) {
        let capitals = match (text.is_capital(start), text.between(start, end).capitals) {
            (true, _) => FIRST_CAPITAL,
            (false, 0) => 0,
            (false, _) => SMALL_FIRST_LETTER,
        };
        lattice.offer(Offer::new(end, class::SENTENCE, [NO_CHOICE; 2], cost + capitals));
    }
}

struct Reader<'a, 'b> {
    lattice: &'b mut Lattice<'a>,
    text: &'a Text,
    runs: Trie<'a>,
    start: usize,
    end: usize,
    room: Cost,
    /// For each position from `start` on, the least that the words before a word that starts there cost.
    starts: [Cost; LONGEST + 1],
    /// The same for two or more words that end there.
    ends: [Cost; LONGEST + 1],
    /// The start and the end of each word that was found later in a run, and the sentence's cost with it.
    words: Vec<(usize, usize, Cost)>,
}

/// A way down the trie that the text allows.
#[derive(Clone, Copy)]
struct Path {
    /// Where the word that is being read starts.
    word: usize,
    position: usize,
    node: Node,
    depth: usize,
    /// Of the sentence before the word, and of the word's spelling.
    cost: Cost,
    /// Whether the word is the first of its run.
    is_first: bool,
}

impl Reader<'_, '_> {
    fn follow(&mut self, mut path: Path) {
        let text = self.text;
        self.lattice.spend(2);
        while path.position < self.end {
            let (symbol, code) = (text.symbols[path.position], text.codes[path.position]);
            let is_within = path.position > path.word;
            if is_within && (code == u16::from(b'\'') || code == '’' as u16) {
                path.position += 1;
                continue;
            }
            if symbol.is_ascii_lowercase() || code > 0x7f {
                let is_odd = is_within && text.is_capital(path.position) && !text.is_capital(path.position - 1);
                path.cost += Cost::from(is_odd) * CAPITAL_IN_A_WORD;
            } else {
                for &letter in leet::letters(symbol).0 {
                    let mut path = Path { cost: path.cost + LEET, ..path };
                    if self.lattice.spend(2) && self.advance(&mut path, letter) {
                        self.follow(path);
                    }
                }
                if !symbol.is_ascii_digit() {
                    return;
                }
            }
            if !self.advance(&mut path, symbol) {
                return;
            }
        }
        self.lattice.wants_more = true;
    }

    /// Takes the next symbol as `symbol`.
    #[inline(always)]
    fn advance(&mut self, path: &mut Path, symbol: u8) -> bool {
        let Some(node) = self.runs.child(path.node, path.depth, symbol) else { return false };
        (path.node, path.depth, path.position) = (node, path.depth + 1, path.position + 1);
        let value = self.runs.value(node);
        if value != 0 {
            self.end_word(*path, path.cost + Cost::from(value));
        }
        true
    }

    /// Notes a word, and goes on to the words that its run allows next.
    fn end_word(&mut self, path: Path, mut cost: Cost) {
        if path.is_first {
            // An earlier run may have reached the same word for less.
            let same = self.words.iter().filter(|word| (word.0, word.1) == (path.word, path.position));
            cost = same.fold(cost, |least, word| least.min(word.2));
        } else {
            self.words.push((path.word, path.position, cost));
        }
        if cost > self.room || !self.lattice.spend(1 + self.words.len() / 16) {
            return;
        }
        let (word, gap_cost) = self.gap_at(path.position);
        if path.word > self.start {
            // A sentence takes the gap before a number with it.
            let end = if self.text.at(word).is_ascii_digit() && word <= self.end { word } else { path.position };
            let least = &mut self.ends[end - self.start];
            *least = (cost + Cost::from(end > path.position) * gap_cost).min(*least);
        }
        if word < self.end {
            let has_capitals = self.text.between(self.start + 1, word).capitals > 0;
            let cost = cost + gap_cost + Cost::from(self.text.is_capital(word) != has_capitals) * OTHER_CASE;
            let least = &mut self.starts[word - self.start];
            *least = cost.min(*least);
            if let Some(node) = self.runs.child(path.node, path.depth, GAP) {
                self.follow(Path { word, position: word, node, depth: path.depth + 1, cost, is_first: false });
            }
        }
    }

    /// Where the next word starts after one that ends at `position`, and what the gap costs.
    fn gap_at(&self, position: usize) -> (usize, Cost) {
        let text = self.text;
        // The sign belongs to its number, as in `give 110% every day`.
        let position = position + usize::from(text.at(position) == b'%' && text.at(position - 1).is_ascii_digit());
        let is_gap = |code: &u16| matches!(u8::try_from(*code), Ok(b' ' | b'-' | b'_' | b'.' | b','));
        let has_marks = text.between(self.start, position).others > 0;
        let last = has_marks.then(|| text.codes[self.start..position].iter().copied().rfind(is_gap)).flatten();
        match text.codes.get(position).copied().filter(is_gap) {
            None => (position, Cost::from(last.is_some()) * NEW_GAP),
            // As after a comma.
            Some(_) if text.at(position + 1) == b' ' => (position + 2, NEW_GAP / 2),
            gap if gap == last => (position + 1, 0),
            Some(0x20) if last.is_none() => (position + 1, FIRST_SPACE),
            Some(_) => (position + 1, NEW_GAP),
        }
    }
}
