//! A model in training. Each round splits the passwords with the model so far, and counts what the splits used.

use leaksieve_core::guess::Model;
use leaksieve_core::guess::training::{CHOICES, Parts, SAMPLED_BITS, encode_trie};

use crate::corpus::Password;
use crate::counting::{self, Counts};
use crate::lexicon::Lexicon;
use crate::vocabulary::{self, Candidates, Token};
use crate::{classes, costs};

/// The nodes that the tokens of the leaks may take before words are added.
const LEARNED_NODES: usize = 1_200_000;
/// Classes and choices are few, and settle on a sample of one password in this many.
const SAMPLE_STRIDE: usize = 12;
/// How often the vocabulary grows. Each time, tokens can double in length.
const GROWTHS: usize = 3;
/// How much a word's prior counts beside a count in the leaks, when tokens compete for room. The full model must know
/// every ordinary word, and the lite one has room only for what most people choose.
const WORDS_IN_FULL: f32 = 4.0;
const WORDS_IN_LITE: f32 = 0.8;

pub struct Draft {
    /// In order.
    pub tokens: Vec<Token>,
    /// How often the last splits made each choice.
    pub choices: Vec<f64>,
    /// How many pieces they had.
    pub pieces: f32,
}

pub fn model_of(parts: &Parts) -> Model {
    Model::from_trusted_bytes(parts.encode()).expect("a model that was just encoded")
}

fn trie_of<'a>(tokens: impl Iterator<Item = (&'a Token, u8)>) -> Vec<u8> {
    encode_trie(&tokens.map(|(token, value)| (&token.symbols[..], value)).collect::<Vec<_>>())
}

impl Draft {
    /// Learns from the leaks alone.
    pub fn learn(passwords: &[Password]) -> Self {
        let tokens = vocabulary::grow(vocabulary::characters(), Candidates::runs_of(passwords));
        let mut draft = Self { tokens, choices: vec![0.0; CHOICES], pieces: 0.0 };
        for growth in 1..=GROWTHS {
            draft.count(passwords, SAMPLE_STRIDE, None);
            draft.count(passwords, SAMPLE_STRIDE, None);
            let mut candidates = Candidates::default();
            draft.take_counts(passwords, Some(&mut candidates));
            let neutral = draft.neutral();
            let grown = vocabulary::grow(std::mem::take(&mut draft.tokens), candidates);
            draft.tokens = vocabulary::prune(grown, &model_of(&neutral), draft.pieces, LEARNED_NODES, WORDS_IN_FULL);
            eprintln!("growth {growth} of {GROWTHS}: {} tokens", draft.tokens.len());
        }
        draft
    }

    pub fn add_words(&mut self, lexicon: &Lexicon) {
        self.tokens = vocabulary::with_words(std::mem::take(&mut self.tokens), lexicon);
    }

    /// Counts the tokens in all passwords.
    pub fn recount(&mut self, passwords: &[Password]) {
        self.take_counts(passwords, None);
    }

    fn take_counts(&mut self, passwords: &[Password], candidates: Option<&mut Candidates>) {
        let counts = self.count(passwords, 1, candidates);
        self.tokens.iter_mut().zip(counts).for_each(|(token, count)| token.count = count);
        self.tokens.iter_mut().for_each(classes::settle);
    }

    /// Learns the choices and the classes, and gives the tokens' counts.
    fn count(&mut self, passwords: &[Password], stride: usize, candidates: Option<&mut Candidates>) -> Vec<f32> {
        let Counts { choices, tokens, company, pieces } =
            counting::count(passwords, stride, &self.parts(), &self.tokens, candidates);
        classes::sort(&mut self.tokens, &company);
        (self.choices, self.pieces) = (choices, pieces as f32);
        tokens
    }

    /// Drops tokens until the trie has at most `nodes`. It takes two steps, since a token is worth more once those
    /// that could spell it are gone.
    pub fn shrink(&mut self, nodes: usize) {
        for nodes in [nodes * 5 / 4, nodes] {
            let neutral = model_of(&self.neutral());
            self.tokens =
                vocabulary::prune(std::mem::take(&mut self.tokens), &neutral, self.pieces, nodes, WORDS_IN_FULL);
        }
    }

    /// A trie of at most `nodes`, whose tokens keep the values that they have in [`Self::parts`].
    pub fn subset(&self, nodes: usize) -> Vec<u8> {
        let (values, _) = costs::of_tokens(&self.tokens);
        let value = |token: &Token| values[self.tokens.partition_point(|other| other.symbols < token.symbols)];
        let (mut kept, mut neutral) = (self.tokens.clone(), self.neutral());
        for nodes in [nodes * 5, nodes * 5 / 2, nodes * 3 / 2, nodes * 6 / 5, nodes] {
            kept = vocabulary::prune(kept, &model_of(&neutral), self.pieces, nodes, WORDS_IN_LITE);
            neutral.tokens = trie_of(kept.iter().map(|token| (token, value(token))));
        }
        neutral.tokens
    }

    /// The tokens and the choices. The other parts are empty.
    pub fn parts(&self) -> Parts {
        let (values, token_codes) = costs::of_tokens(&self.tokens);
        let name_class = classes::of_names(&self.tokens);
        Parts {
            name_class,
            default_cost: 0,
            fingerprint: 0,
            guesses: [0; SAMPLED_BITS],
            token_codes,
            costs: costs::of_choices(&self.choices, name_class),
            tokens: trie_of(self.tokens.iter().zip(values)),
            sentences: encode_trie(&[]),
            ranks: Vec::new(),
        }
    }

    /// A model that does not care where in a password a piece stands.
    fn neutral(&self) -> Parts {
        let parts = self.parts();
        Parts { costs: costs::neutral(&parts.costs, &self.choices), ..parts }
    }
}
