//! Which tokens the model knows.

use leaksieve_core::guess::Model;
use leaksieve_core::guess::training::{BIT, Cost, Spelling, Splitter, class};
use rustc_hash::FxHashMap;

use crate::classes;
use crate::corpus::Password;
use crate::lexicon::Lexicon;

/// In symbols.
pub const LONGEST: usize = 40;
const LONGEST_LEARNED: usize = 24;
/// A piece that fewer passwords share could be one person's, and is not learned.
const FEWEST: f32 = 3.0;
/// A token's own passwords were bound to use it, so it is expected this much less often in new ones.
const DISCOUNT: f32 = 0.8;
const LEAST_EXPECTED: f32 = 0.05;
/// The range of bits saved by a use of a token that makes a difference to verdicts.
const LEAST_SAVED: f32 = 0.5;
const MOST_SAVED: f32 = 24.0;
/// What a token is taken to cost without itself, if it costs even more.
const MOST_COST: Cost = 60 * BIT;
/// What a token's value adds to a compressed trie, in nodes.
const ROOM_OF_A_VALUE: f32 = 0.7;

#[derive(Clone)]
pub struct Token {
    pub symbols: Box<[u8]>,
    /// How often the last splits used it.
    pub count: f32,
    /// What the lists of words add.
    pub prior: f32,
    pub class: u8,
}

impl Token {
    fn new(symbols: Box<[u8]>, count: f32, prior: f32) -> Self {
        Self { class: classes::first_guess(&symbols), symbols, count, prior }
    }

    pub fn seen(&self) -> f32 {
        (self.count - DISCOUNT).max(0.0)
    }

    pub fn expected(&self) -> f32 {
        (self.seen() + self.prior).max(LEAST_EXPECTED)
    }
}

/// Text that might be worth a token, with how often it was seen.
#[derive(Default)]
pub struct Candidates(FxHashMap<Box<[u8]>, f32>);

impl Candidates {
    pub fn add(&mut self, symbols: &[u8], weight: f32) {
        if let Some(count) = self.0.get_mut(symbols) {
            *count += weight;
        } else if (2..=LONGEST_LEARNED).contains(&symbols.len()) && symbols.is_ascii() {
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

/// Every ASCII character, so that any password has a split.
pub fn characters() -> Vec<Token> {
    let prior = |symbol: u8| match symbol {
        // Most sites of the leaks forbade spaces.
        b' ' => 150_000.0,
        _ if symbol.is_ascii_control() => FEWEST,
        _ => 500.0,
    };
    let symbols = (1..128_u8).filter(|symbol| !symbol.is_ascii_uppercase());
    symbols.map(|symbol| Token::new([symbol].into(), 0.0, prior(symbol))).collect()
}

/// Years are left to their pattern, so that what is learned from old ones holds for those to come.
fn is_year(symbols: &[u8]) -> bool {
    matches!(symbols, [b'1', b'9', b'0'..=b'9', b'0'..=b'9'] | [b'2', b'0', b'0'..=b'3', b'0'..=b'9'])
}

/// In order, and with only the first of any two that are spelled alike.
fn distinct(mut tokens: Vec<Token>) -> Vec<Token> {
    tokens.sort_by(|left, right| left.symbols.cmp(&right.symbols));
    tokens.dedup_by(|next, first| next.symbols == first.symbols);
    tokens.retain(|token| !is_year(&token.symbols));
    tokens
}

/// Adds the candidates that enough passwords share.
pub fn grow(mut tokens: Vec<Token>, candidates: Candidates) -> Vec<Token> {
    let shared = candidates.0.into_iter().filter(|(_, count)| *count >= FEWEST);
    tokens.extend(shared.map(|(symbols, count)| Token::new(symbols, count, 0.0)));
    distinct(tokens)
}

/// Adds the words, and gives their priors to the tokens that are words too.
pub fn with_words(mut tokens: Vec<Token>, lexicon: &Lexicon) -> Vec<Token> {
    tokens.extend(lexicon.0.keys().map(|symbols| Token::new(symbols.clone(), 0.0, 0.0)));
    let mut tokens = distinct(tokens);
    for token in tokens.iter_mut().filter(|token| token.symbols.len() > 1) {
        token.prior = lexicon.0.get(&token.symbols).copied().unwrap_or(0.0);
        classes::settle(token);
    }
    tokens
}

/// Keeps the tokens that save the most bits for the room that they take, within `nodes` of the trie. Those that are
/// instances of a pattern move to its class. `neutral` is a model that does not care where in a password a piece is.
pub fn prune(tokens: Vec<Token>, neutral: &Model, pieces: f32, nodes: usize, prior_weight: f32) -> Vec<Token> {
    let mut splitter = Splitter::new(neutral, MOST_COST);
    let mut valued = Vec::new();
    for mut token in tokens {
        if token.symbols.len() == 1 {
            valued.push((token, f32::INFINITY));
        } else if token.count >= FEWEST || token.prior > 0.0 {
            let without = splitter.split_token(str::from_utf8(&token.symbols).expect("whole characters"));
            if token.class != class::WORD {
                token.class = without.as_ref().and_then(classes::of_pattern).unwrap_or(token.class);
            }
            let bits = f32::from(without.map_or(MOST_COST, |split| split.cost)) / f32::from(BIT);
            let saved = (bits - (pieces / token.expected()).log2()).min(MOST_SAVED) - LEAST_SAVED;
            if saved > 0.0 {
                let value = (token.seen() + prior_weight * token.prior) * saved;
                valued.push((token, value));
            }
        }
    }
    fit(valued, nodes)
}

/// Drops the tokens with the least value for their room. That room depends on their neighbours, so they go a few at a
/// time.
fn fit(mut valued: Vec<(Token, f32)>, nodes: usize) -> Vec<Token> {
    loop {
        let symbols = |index: usize| valued.get(index).map_or(&[][..], |(token, _)| &token.symbols[..]);
        let with_last = |index: usize| symbols(index.wrapping_sub(1)).iter().zip(symbols(index));
        let shared: Vec<usize> = (0..=valued.len())
            .map(|index| with_last(index).take_while(|(left, right)| left == right).count())
            .collect();
        let used: usize = (0..valued.len()).map(|index| symbols(index).len() - shared[index]).sum();
        if used <= nodes {
            return valued.into_iter().map(|(token, _)| token).collect();
        }
        let room =
            |index: usize| (symbols(index).len() - shared[index].max(shared[index + 1])) as f32 + ROOM_OF_A_VALUE;
        let worth: Vec<f32> = (0..valued.len()).map(|index| valued[index].1 / room(index)).collect();
        let dropped = (valued.len() * (used - nodes) / used / 2).max(valued.len() / 1000);
        let least = *worth.clone().select_nth_unstable_by(dropped, f32::total_cmp).1;
        let mut worth = worth.into_iter();
        valued.retain(|_| worth.next().is_some_and(|worth| worth > least || worth.is_infinite()));
    }
}
