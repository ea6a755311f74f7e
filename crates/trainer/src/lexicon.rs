//! The words of dictionaries and lists, each with how many passwords it counts for.
//!
//! The leaks are old and mostly English. An attacker tries the words of every language all the same, so these get a
//! share of their own.

use leaksieve_core::guess::training::Spelling;
use rustc_hash::FxHashMap;

use crate::corpus::Corpus;
use crate::phrases::{Phrase, words_of};
use crate::vocabulary::LONGEST;

/// Zipf's law is flattened over about this many ranks, since `the` is far commoner in speech than in passwords.
const FLAT_TOP: f32 = 300.0;
/// `mueller` and `parol` beside `müller` and `пароль`.
const SPELLED_OUT_SHARE: f32 = 0.3;
/// A rank in a list of names.
const NAME_THAT_COUNTS_FOR_ONE: f32 = 2000.0;
/// So many short strings are a word somewhere that they would make random letters cheap. So the rarer ones count less.
const SHORT: usize = 4;
const FEWEST_FOR_SHORT: f32 = 6.0;
const SHORT_SHARE: f32 = 0.25;
/// Phrases with more of both are left to the model of sentences, unless they are famous as passwords.
const MOST_WORDS: usize = 3;
const MOST_LETTERS: usize = 12;

#[derive(Default)]
pub struct Lexicon(pub FxHashMap<Box<[u8]>, f32>);

impl Lexicon {
    pub fn of(corpus: &Corpus, phrases: &[Phrase]) -> Self {
        let mut lexicon = Self::default();
        for (language, words) in &corpus.words {
            // The rank that counts for one password, and the least that any word counts for.
            let (rank_of_one, least) = match &language[..] {
                "en" => (40_000.0, 0.4),
                // Their lists are ranked less well, so common words lie further down.
                "ar" | "el" | "he" | "ja" | "ko" | "ru" => (18_000.0, 0.0),
                _ if language.ends_with("-Latn") => (4000.0, 0.0),
                _ => (12_000.0, 0.0),
            };
            lexicon.add_ranked(words, rank_of_one, least);
        }
        corpus.names.iter().for_each(|(_, list)| lexicon.add_ranked(list, NAME_THAT_COUNTS_FOR_ONE, 0.0));
        for phrase in phrases.iter().filter(|phrase| phrase.as_token > 0.0) {
            let words: Vec<String> = words_of(&phrase.text).collect();
            if words.len() <= MOST_WORDS || words.concat().chars().count() <= MOST_LETTERS || phrase.is_famous() {
                lexicon.add(&words.concat(), phrase.as_token);
                // As in `AT&T`. The search passes over spaces, dots and hyphens by itself.
                if phrase.text.contains(['&', '+', '%', '!', '?', '@', '#', '$', '/', ':']) {
                    lexicon.add(&phrase.text.replace([' ', '.', '-'], ""), phrase.as_token);
                }
            }
        }
        lexicon
    }

    fn add_ranked(&mut self, list: &str, rank_of_one: f32, least: f32) {
        for (rank, line) in list.lines().enumerate() {
            self.add(&words_of(line).collect::<String>(), (rank_of_one / (rank as f32 + FLAT_TOP)).max(least));
        }
    }

    fn add(&mut self, word: &str, count: f32) {
        let mut spellings = [Spelling::Folded, Spelling::SpelledOut].map(|spelling| spelling.of(word.chars())).to_vec();
        spellings.dedup();
        for (symbols, share) in spellings.into_iter().zip([1.0, SPELLED_OUT_SHARE]) {
            let share = share * if symbols.len() <= SHORT && count < FEWEST_FOR_SHORT { SHORT_SHARE } else { 1.0 };
            if (2..=LONGEST).contains(&symbols.len()) {
                *self.0.entry(symbols.into()).or_default() += count * share;
            }
        }
    }
}
