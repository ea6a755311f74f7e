//! Which tokens the model knows.

use leaksieve_core::guess::training::{BIT, LONGEST_TOKEN, Lattice, Memory, Spelling, Text, class, pattern, search};
use leaksieve_core::guess::{Model, Pattern};
use rustc_hash::FxHashMap;

use crate::classes::{self, NO_LANGUAGE};
use crate::corpus::{Corpus, Password};

/// A piece that fewer passwords share could be one person's, and is not learned.
const FEWEST: f32 = 3.0;
const DISCOUNT: f32 = 0.8;
/// The range of bits saved by a use of a token that makes a difference to verdicts.
const LEAST_SAVED: f32 = 0.5;
const MOST_SAVED: f32 = 20.0;

#[derive(Clone)]
pub struct Token {
    pub symbols: Box<[u8]>,
    /// How often the last splits used it.
    pub count: f32,
    /// What the lists of words add.
    pub prior: f32,
    pub language: u8,
    pub class: u8,
}

impl Token {
    /// A token's own passwords were bound to use it, so it is expected a little less often in new ones.
    pub fn expected(&self) -> f32 {
        ((self.count - DISCOUNT).max(0.0) + self.prior).max(0.5)
    }
}

/// Text that might be worth a token, with how often it was seen.
#[derive(Default)]
pub struct Candidates(FxHashMap<Box<[u8]>, f32>);

impl Candidates {
    pub fn add(&mut self, symbols: &[u8], weight: f32) {
        if let Some(count) = self.0.get_mut(symbols) {
            *count += weight;
        } else if (2..=LONGEST_TOKEN).contains(&symbols.len()) && symbols.is_ascii() {
            self.0.insert(symbols.into(), weight);
        }
    }

    /// Each password's runs of letters and of digits.
    pub fn runs_of(passwords: &[Password]) -> Self {
        let mut candidates = Self::default();
        for password in passwords {
            let symbols = Spelling::Folded.of(password.text.chars());
            let kind = |symbol: &u8| (symbol.is_ascii_lowercase(), symbol.is_ascii_digit());
            symbols
                .chunk_by(|left, right| kind(left) == kind(right))
                .for_each(|run| candidates.add(run, password.weight));
        }
        candidates
    }
}

/// The words of the lists, and every ASCII character.
pub struct Words(FxHashMap<Box<[u8]>, (f32, u8)>);

impl Words {
    pub fn of(corpus: &Corpus) -> Self {
        let mut words: FxHashMap<Box<[u8]>, (f32, u8)> = FxHashMap::default();
        for word in corpus.words().filter(|word| word.text.chars().all(char::is_alphabetic)) {
            let mut spellings =
                [Spelling::Folded, Spelling::SpelledOut].map(|spelling| spelling.of(word.text.chars())).to_vec();
            spellings.dedup();
            for symbols in spellings.into_iter().filter(|symbols| (2..=LONGEST_TOKEN).contains(&symbols.len())) {
                let (prior, language) = words.entry(symbols.into()).or_default();
                *language = if word.count > *prior { word.language } else { *language };
                *prior += word.count;
            }
        }
        for symbol in (1..128_u8).filter(|symbol| !symbol.is_ascii_uppercase()) {
            let prior = match symbol {
                // Most sites of the leaks forbade spaces.
                b' ' => 150_000.0,
                _ if symbol.is_ascii_control() => FEWEST,
                _ => 500.0,
            };
            words.insert([symbol].into(), (prior, NO_LANGUAGE));
        }
        Self(words)
    }
}

/// Years are left to their pattern, so that what is learned from old ones holds for those to come.
fn is_year(symbols: &[u8]) -> bool {
    matches!(symbols, [b'1', b'9', b'0'..=b'9', b'0'..=b'9'] | [b'2', b'0', b'0'..=b'3', b'0'..=b'9'])
}

/// Adds the candidates and the words that are not yet tokens. The result is in order.
pub fn grow(tokens: Vec<Token>, candidates: Candidates, words: &Words) -> Vec<Token> {
    let mut all: FxHashMap<Box<[u8]>, Token> = tokens.into_iter().map(|token| (token.symbols.clone(), token)).collect();
    let unseen_words = words.0.keys().map(|symbols| (symbols.clone(), 0.0));
    for (symbols, count) in candidates.0.into_iter().chain(unseen_words) {
        let (prior, language) = words.0.get(&symbols).copied().unwrap_or((0.0, NO_LANGUAGE));
        if count + prior >= FEWEST && !is_year(&symbols) {
            let class = classes::first_guess(&symbols, language);
            all.entry(symbols.clone()).or_insert(Token { symbols, count, prior, language, class });
        }
    }
    let mut tokens: Vec<Token> = all.into_values().collect();
    tokens.sort_unstable_by(|left, right| left.symbols.cmp(&right.symbols));
    tokens
}

/// Keeps the tokens that save the most bits for the room that they take, within `nodes` of the trie. Those that are
/// instances of a pattern move to its class. `neutral` is a model that does not care where in a password a piece is.
pub fn prune(tokens: Vec<Token>, neutral: &Model, pieces: f32, nodes: usize) -> Vec<Token> {
    let (mut text, mut memory) = (Text::default(), Memory::default());
    let mut valued = Vec::new();
    for mut token in tokens {
        if token.symbols.len() == 1 {
            valued.push((token, f32::INFINITY));
            continue;
        }
        if token.count + token.prior < FEWEST {
            continue;
        }
        text.read(str::from_utf8(&token.symbols).expect("whole characters"), LONGEST_TOKEN);
        let bound = 60 * BIT;
        let mut lattice = Lattice::new(neutral, &text, &mut memory, bound);
        lattice.longest_token = token.symbols.len() - 1;
        let without = search(&mut lattice, &[]);
        if let Some(class) = without.and_then(|_| class_of_pattern(&lattice)) {
            token.class = class;
        }
        let saved = f32::from(without.unwrap_or(bound)) / f32::from(BIT) - (pieces / token.expected()).log2();
        let value = token.expected() * (saved.min(MOST_SAVED) - LEAST_SAVED);
        if value > 0.0 {
            valued.push((token, value));
        }
    }
    // A token's room depends on its neighbours, so it is worked out again as they go.
    loop {
        let symbols = |index: usize| valued.get(index).map_or(&[][..], |(token, _)| &token.symbols[..]);
        let shared = |index: usize| {
            symbols(index.wrapping_sub(1)).iter().zip(symbols(index)).take_while(|(a, b)| a == b).count()
        };
        let used: usize = (0..valued.len()).map(|index| symbols(index).len() - shared(index)).sum();
        if used <= nodes {
            return valued.into_iter().map(|(token, _)| token).collect();
        }
        let own_nodes = |index: usize| symbols(index).len() - shared(index).max(shared(index + 1));
        let worth: Vec<f32> =
            (0..valued.len()).map(|index| valued[index].1 / (own_nodes(index) as f32 + 0.7)).collect();
        let dropped = (valued.len() * (used - nodes) / used / 3).max(20);
        let least = *worth.clone().select_nth_unstable_by(dropped, f32::total_cmp).1;
        let mut worth = worth.into_iter();
        valued.retain(|_| worth.next() > Some(least));
    }
}

fn class_of_pattern(lattice: &Lattice) -> Option<u8> {
    let symbols = &lattice.text.symbols;
    let has_word = symbols.iter().any(u8::is_ascii_lowercase);
    match pattern(lattice) {
        _ if symbols.len() < 4 => None,
        // `mama` and `anna` are words first.
        Pattern::Repeat if !has_word || symbols.len() >= 6 || symbols[1..] == symbols[..symbols.len() - 1] => {
            is_periodic(symbols).then_some(class::REPEAT_TOKEN)
        }
        Pattern::Sequence => {
            let is_plain = lattice.cheapest_split().all(|piece| {
                matches!(piece.class, class::SEQUENCE | class::SEQUENCE_TOKEN)
                    || (symbols.len() > 4 && piece.range().len() == 1)
            });
            is_plain.then_some(class::SEQUENCE_TOKEN)
        }
        Pattern::Date if !has_word && symbols.len() >= 6 => Some(class::DATE_TOKEN),
        _ => None,
    }
}

fn is_periodic(symbols: &[u8]) -> bool {
    (1..=symbols.len() / 2).any(|period| symbols[period..] == symbols[..symbols.len() - period])
}
