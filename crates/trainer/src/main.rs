//! Learns the password model. scripts/build-builtin.js prepares its input and runs it; docs/model.md has the method.
//!
//! Each round splits the passwords with the model so far, counts what the splits used, and makes the next model from
//! the counts. Nothing depends on time or threads, so the same input gives the same bytes.

mod additions;
mod classes;
mod corpus;
mod costs;
mod counting;
mod guesses;
mod vocabulary;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use corpus::Corpus;
use leaksieve_core::guess::Model;
use leaksieve_core::guess::training::{CHOICES, Cost, Parts, SAMPLED_BITS, TokenCodes, encode_trie};
use vocabulary::{Candidates, Token, Words};

/// The size of the trie, which is most of the model's.
const NODES: usize = 476_000;

#[derive(Clone, Copy, PartialEq)]
enum Round {
    /// Learns classes and choices from a sample.
    Quick,
    /// Also adds tokens, and keeps this many times as many as there is room for.
    Grow(f32),
    /// Recounts the tokens, and drops those that no longer pay.
    Prune(f32),
}

const ROUNDS: [Round; 10] = {
    use Round::*;
    [Quick, Quick, Grow(2.0), Quick, Quick, Grow(1.6), Quick, Grow(1.4), Prune(1.05), Prune(1.0)]
};

/// The tokens in the form that a model holds them.
struct Encoded {
    name_class: u8,
    codes: TokenCodes,
    trie: Vec<u8>,
}

impl Encoded {
    fn of(tokens: &[Token]) -> Self {
        let (values, codes) = costs::of_tokens(tokens);
        let words: Vec<_> = tokens.iter().map(|token| &token.symbols[..]).zip(values).collect();
        Self { name_class: classes::of_names(tokens), codes, trie: encode_trie(&words) }
    }

    fn bytes(&self, costs: &[u8], guesses: &[Cost; SAMPLED_BITS]) -> Vec<u8> {
        Parts { name_class: self.name_class, guesses, token_codes: &self.codes, costs, trie: &self.trie }.encode()
    }

    fn model(&self, costs: &[u8]) -> leaksieve_core::Result<Model> {
        Model::from_bytes(self.bytes(costs, &[0; SAMPLED_BITS]).leak())
    }
}

fn train(corpus: &Corpus) -> leaksieve_core::Result<Vec<u8>> {
    let (passwords, words) = (corpus.passwords(), Words::of(corpus));
    let mut tokens = vocabulary::grow(Vec::new(), Candidates::runs_of(&passwords), &words);
    let mut costs = costs::of_choices(&vec![0.0; CHOICES]);
    for (number, round) in ROUNDS.into_iter().enumerate() {
        let encoded = Encoded::of(&tokens);
        let stride = if round == Round::Quick { 5 } else { 1 };
        let counts = counting::count(&passwords, stride, &encoded.model(&costs)?, &encoded.trie, &tokens);
        costs = costs::of_choices(&counts.choices);
        if let Round::Grow(room) | Round::Prune(room) = round {
            tokens.iter_mut().zip(counts.tokens).for_each(|(token, count)| token.count = count);
            classes::sort(&mut tokens, &counts.company);
            let neutral = Encoded::of(&tokens).model(&costs::neutral(&costs, &counts.choices))?;
            if matches!(round, Round::Grow(_)) {
                tokens = vocabulary::grow(tokens, counts.candidates, &words);
            }
            tokens = vocabulary::prune(tokens, &neutral, counts.pieces as f32, (NODES as f32 * room) as usize);
        } else {
            classes::sort(&mut tokens, &counts.company);
        }
        eprintln!("round {} of {}: {} tokens", number + 1, ROUNDS.len(), tokens.len());
    }
    let encoded = Encoded::of(&tokens);
    Ok(encoded.bytes(&costs, &guesses::sample(&encoded.model(&costs)?, &tokens)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("give the folder that holds the lists")?);
    let corpus = Corpus::read(&folder)?;
    let model = train(&corpus)?;
    fs::write(folder.join("model.bin"), &model)?;
    let additions = additions::best_first(&corpus, &Model::from_bytes(model.leak())?)?;
    Ok(fs::write(folder.join("additions.txt"), additions.join("\n"))?)
}
