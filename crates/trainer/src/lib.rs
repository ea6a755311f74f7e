//! Learns the password models. scripts/build-builtin.js prepares the input; docs/model.md has the method.
//!
//! Nothing depends on time or threads, so the same input gives the same bytes.

pub mod additions;
mod classes;
pub mod corpus;
mod costs;
mod counting;
pub mod draft;
mod guesses;
pub mod lexicon;
pub mod limit;
pub mod phrases;
pub mod probes;
mod ranks;
mod sentences;
pub mod vocabulary;

use leaksieve_core::guess::training::Parts;

use corpus::Corpus;
use draft::Draft;
use lexicon::Lexicon;
use phrases::Phrase;

/// How many nodes a model's tries may have. They are nearly all of its size.
struct Room {
    tokens: usize,
    sentences: usize,
}

/// With the list, it gzips to under 6 MB.
const FULL: Room = Room { tokens: 1_900_000, sentences: 500_000 };
/// It deflates to under 255,000 bytes.
const LITE: Room = Room { tokens: 85_000, sentences: 22_000 };

/// The files of the two models.
pub struct Models {
    pub full: Vec<u8>,
    pub lite: Vec<u8>,
}

/// Learns from the leaks, then adds the words and phrases, and cuts the result to the two sizes.
pub fn train(corpus: &Corpus, phrases: &[Phrase]) -> Models {
    let passwords = corpus.passwords();
    let mut draft = Draft::learn(&passwords);
    draft.add_words(&Lexicon::of(corpus, phrases));
    draft.recount(&passwords);
    finish(draft, corpus, phrases)
}

/// The lite model is the full one with tokens and runs of words left out, and nothing else changed. So no password
/// costs less in it.
pub fn finish(mut draft: Draft, corpus: &Corpus, phrases: &[Phrase]) -> Models {
    let runs = sentences::best_first(corpus, phrases);
    draft.shrink(FULL.tokens);
    let mut full = Parts { sentences: sentences::encode(&runs, FULL.sentences), ..draft.parts() };
    let model = draft::model_of(&full);
    full.default_cost = limit::within_budgets(&model);
    full.guesses = guesses::sample(&model, &draft.tokens, &runs);
    full.ranks = ranks::encode(&corpus.john, &corpus.burnett, false);
    let lite = Parts {
        tokens: draft.subset(LITE.tokens),
        sentences: sentences::encode(&runs, LITE.sentences),
        ranks: ranks::encode(&corpus.john, &corpus.burnett, true),
        ..full.clone()
    };
    let sealed = |parts: Parts| Parts { fingerprint: probes::fingerprint(&draft::model_of(&parts)), ..parts }.encode();
    Models { full: sealed(full), lite: sealed(lite) }
}
