//! The model of sentences: single words, and runs of two and three, each with the cost of its last word.
//!
//! It joins a model of spoken and written English with one counted in the lists of phrases. A run costs what the
//! cheaper of the two says. A run whose first word is empty starts a sentence.

use leaksieve_core::guess::training::{BIT, GAP, Spelling, encode_trie};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::Corpus;
use crate::knob;
use crate::phrases::{Phrase, words_of};

/// Rarer English runs, by the chance of meeting them in a text, have no hope of a place.
const RAREST_BITS: f32 = 24.0;
/// What a word costs if neither model has it.
const UNKNOWN_BITS: f32 = 27.0;

type Key = Box<[u8]>;

pub struct Run {
    pub symbols: Key,
    /// The chance of meeting it in a text.
    pub chance: f32,
    /// It and the runs that it starts with, with their values.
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
        // Without the empty one, a phrase of two words is a token. A template's are not.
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
    let (back_off, share, listed, least) =
        (knob("BACK", 4.0), knob("SCALE", 0.8), knob("LISTED", 3.0), knob("LEAST", 1.0));
    let short = knob("SHORT", 0.5);
    let mut runs = of_english(corpus);
    for (run, Odds { bits, chance }) in of_phrases(phrases) {
        let bits = if run.contains(&GAP) { bits } else { bits + knob("LU", 2.0) };
        let odds = runs.entry(run).or_insert(Odds { bits, chance: 0.0 });
        *odds = Odds { bits: odds.bits.min(bits), chance: odds.chance + listed * chance };
    }
    let own_bits = |run: &[u8]| {
        let bits = runs.get(run)?.bits;
        Some(match history(run) {
            None => bits + back_off + if run.len() < 4 { short * (bits - 8.0).max(0.0) } else { 0.0 },
            Some([]) => bits,
            Some(_) => bits * share,
        })
    };
    let bits = |run: &[u8]| {
        let ends = std::iter::successors(Some(run), |run| shorter(run));
        ends.filter_map(own_bits).fold(UNKNOWN_BITS, f32::min).round().max(least)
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
