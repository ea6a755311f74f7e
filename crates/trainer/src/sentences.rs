//! The model of sentences: single words, and runs of two and three, each with the cost of its last word.
//!
//! It joins a model of spoken and written English with one counted in the lists of phrases. A run costs what the
//! cheaper of the two says. A run whose first word is empty starts a sentence.

use leaksieve_core::guess::training::{BIT, GAP, Spelling, encode_trie};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::Corpus;
use crate::phrases::{Phrase, words_of};

/// Rarer English runs, by the chance of meeting them in a text, have no hope of a place.
const RAREST_BITS: f32 = 24.0;
/// What a word costs if neither model has it.
const UNKNOWN_BITS: f32 = 27.0;
/// What a word costs more when no run leads to it. It is high, to spare passphrases of unrelated words.
const BACK_OFF_BITS: f32 = 4.0;
/// A word of under four letters costs half as much again beyond this, or such words would spell any random string.
const COMMON_BITS: f32 = 8.0;
/// A password's words are more predictable than a text's, so a word within a run costs this share of its bits.
const SHARE_IN_A_RUN: f32 = 0.8;
/// The lists are small, so a word is not as common as it is in them.
const LISTED_WORD_BITS: f32 = 2.0;
/// How much the lists count beside English, when runs compete for room.
const WEIGHT_OF_LISTS: f32 = 3.0;

type Key = Box<[u8]>;

pub struct Run {
    pub symbols: Key,
    /// The chance of meeting it in a text.
    pub chance: f32,
    /// The length and the value of it, and of each run that it starts with.
    entries: Vec<(usize, u8)>,
}

#[derive(Clone, Copy)]
struct Odds {
    /// Of the last word, after the others.
    bits: f32,
    chance: f32,
}

fn key_of<'a>(words: impl Iterator<Item = &'a str>) -> Key {
    let folded = words.map(|word| Spelling::Folded.of(word.chars()));
    folded.collect::<Vec<_>>().join(&GAP).into()
}

/// A run without its last word.
fn history(run: &[u8]) -> Option<&[u8]> {
    run.iter().rposition(|&symbol| symbol == GAP).map(|gap| &run[..gap])
}

/// A run without its first word.
fn shorter(run: &[u8]) -> Option<&[u8]> {
    run.iter().position(|&symbol| symbol == GAP).map(|gap| &run[gap + 1..])
}

fn of_english(corpus: &Corpus) -> FxHashMap<Key, Odds> {
    /// The share of words that start a sentence.
    const STARTS: f32 = 0.15;
    let mut runs: FxHashMap<Key, Odds> = FxHashMap::default();
    let mut chances: FxHashMap<&str, f32> = [("<s>", STARTS)].into_iter().collect();
    for line in corpus.ngrams.iter().flat_map(|(_, rows)| rows.lines()) {
        let mut fields = line.split('\t');
        let (words, log10) = (fields.next().expect("words"), fields.next().expect("a probability"));
        let Some(before) = words.rsplit_once(' ').map_or(Some(&1.0), |(before, _)| chances.get(before)) else {
            continue;
        };
        let bits = -log10.parse::<f32>().expect("a probability") * std::f32::consts::LOG2_10;
        let chance = before * (-bits).exp2();
        if chance > (-RAREST_BITS).exp2() && !words.ends_with('>') {
            chances.insert(words, chance);
            let words = words.replace("<s>", "").replace(['\'', '.', '-'], "");
            // `we're` and `were` are one word here.
            let odds = runs.entry(key_of(words.split(' '))).or_insert(Odds { bits, chance: 0.0 });
            *odds = Odds { bits: odds.bits.min(bits), chance: odds.chance + chance };
        }
    }
    runs
}

fn of_phrases(phrases: &[Phrase]) -> FxHashMap<Key, Odds> {
    /// After any words, this much weight is kept for words that the lists lack.
    const UNSEEN: f32 = 0.3;
    let mut counts: FxHashMap<Key, f32> = FxHashMap::default();
    let (mut sentences, mut all) = (0.0, 0.0);
    for phrase in phrases {
        let words: Vec<String> = [String::new()].into_iter().chain(words_of(&phrase.text)).collect();
        // A listed phrase of one or two words is left to its token. `words` starts with the empty one.
        if words.len() > 3 || phrase.as_token == 0.0 {
            sentences += f64::from(phrase.as_sentence);
            for last in 1..words.len() {
                all += f64::from(phrase.as_sentence);
                for first in last.saturating_sub(2)..=last {
                    let run = key_of(words[first..=last].iter().map(String::as_str));
                    *counts.entry(run).or_default() += phrase.as_sentence;
                }
            }
        }
    }
    let odds = |(run, &count): (&Key, &f32)| {
        let before = match history(run) {
            None => all as f32,
            Some([]) => sentences as f32,
            Some(history) => counts[history],
        };
        (run.clone(), Odds { bits: ((before + UNSEEN) / count).log2(), chance: count / all as f32 })
    };
    counts.iter().map(odds).collect()
}

/// The runs, by how many bits they save for their room.
pub fn best_first(corpus: &Corpus, phrases: &[Phrase]) -> Vec<Run> {
    let mut runs = of_english(corpus);
    for (run, Odds { bits, chance }) in of_phrases(phrases) {
        let bits = if run.contains(&GAP) { bits } else { bits + LISTED_WORD_BITS };
        let odds = runs.entry(run).or_insert(Odds { bits, chance: 0.0 });
        *odds = Odds { bits: odds.bits.min(bits), chance: odds.chance + WEIGHT_OF_LISTS * chance };
    }
    let own_bits = |run: &[u8]| {
        let bits = runs.get(run)?.bits;
        Some(match history(run) {
            None if run.len() < 4 => bits + BACK_OFF_BITS + (bits - COMMON_BITS).max(0.0) / 2.0,
            None => bits + BACK_OFF_BITS,
            Some([]) => bits,
            Some(_) => bits * SHARE_IN_A_RUN,
        })
    };
    // Whole bits compress better, and 0 would be no value in a trie.
    let bits = |run: &[u8]| {
        let ends = std::iter::successors(Some(run), |run| shorter(run));
        ends.filter_map(own_bits).fold(UNKNOWN_BITS, f32::min).round().max(1.0)
    };
    let mut valued: Vec<(f32, Run)> = Vec::new();
    for (run, odds) in &runs {
        let saved = shorter(run).map_or(UNKNOWN_BITS, bits) - bits(run);
        let nodes = run.len() - history(run).map_or(0, <[u8]>::len);
        let starts = std::iter::successors(Some(&run[..]), |run| history(run)).filter(|run| !run.is_empty());
        if saved > 0.0 {
            let entries = starts.map(|run| (run.len(), (bits(run) * f32::from(BIT)) as u8)).collect();
            valued
                .push((odds.chance * saved / nodes as f32, Run { symbols: run.clone(), chance: odds.chance, entries }));
        }
    }
    valued.sort_unstable_by(|left, right| right.0.total_cmp(&left.0).then(left.1.symbols.cmp(&right.1.symbols)));
    valued.into_iter().map(|(_, run)| run).collect()
}

/// A trie of as many of the first runs as fit in `nodes`.
pub fn encode(runs: &[Run], nodes: usize) -> Vec<u8> {
    let (mut prefixes, mut entries) = (FxHashSet::default(), Vec::new());
    for run in runs {
        prefixes.extend((1..=run.symbols.len()).map(|length| &run.symbols[..length]));
        if prefixes.len() > nodes {
            break;
        }
        entries.extend(run.entries.iter().map(|&(length, value)| (&run.symbols[..length], value)));
    }
    entries.sort_unstable();
    entries.dedup();
    encode_trie(&entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_costs_by_how_often_it_follows_the_others() {
        let phrase = |text: &str| Phrase { text: text.into(), as_token: 1.0, as_sentence: 100.0 };
        let runs = of_phrases(&["I love my dog", "I love my cat", "I love Ünïcode too", "We love it"].map(phrase));
        let bits = |run: &str| (runs[run.as_bytes()].bits * 10.0).round() / 10.0;
        assert_eq!([" i", " i love", "love my", "love my dog", "love unicode"].map(bits), [0.4, 0.0, 1.0, 1.0, 2.0]);
    }
}
