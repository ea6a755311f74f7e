//! Estimates how many passwords cost up to each limit, by importance sampling (Dell'Amico and Filippone, CCS 2015).
//!
//! Passwords are drawn as rows of tokens and runs of words. The chance of drawing each is known exactly, and one
//! that is drawn with chance q stands for 1/q passwords. The model then says what it costs.

use leaksieve_core::guess::Model;
use leaksieve_core::guess::training::{BIT, Cost, GAP, SAMPLED_BITS, Splitter};
use rustc_hash::FxHashMap;

use crate::sentences::Run;
use crate::vocabulary::Token;

const SAMPLES: usize = 3_000_000;
/// How many runs of words are drawn from, and how often beside the tokens.
const RUNS: usize = 100_000;
const SHARE_OF_RUNS: f64 = 0.15;
/// A long repeat is cheap, but hardly ever drawn. One such draw would swamp the estimate, so a password counts as at
/// most this many bits rarer than its cost says.
const MOST_SURPRISE: Cost = 12;
const CHANCE_OF_ENDING: f64 = 0.25;

pub fn sample(model: &Model, tokens: &[Token], runs: &[Run]) -> [Cost; SAMPLED_BITS] {
    let parts = parts(tokens, &runs[..RUNS.min(runs.len())]);
    let mut chances: FxHashMap<&[u8], f64> = FxHashMap::default();
    parts.iter().for_each(|(part, chance)| *chances.entry(part).or_default() += chance);
    let mut total = 0.0;
    let cumulative: Vec<f64> = parts
        .iter()
        .map(|(_, chance)| {
            total += chance;
            total
        })
        .collect();

    let mut random = fastrand::Rng::with_seed(1);
    let mut splitter = Splitter::new(model, (SAMPLED_BITS as Cost - 1) * BIT);
    let mut passwords = [0.0; SAMPLED_BITS];
    for _ in 0..SAMPLES {
        let mut drawn = Vec::new();
        while drawn.is_empty() || random.f64() >= CHANCE_OF_ENDING {
            let point = random.f64() * total;
            drawn.extend(&parts[cumulative.partition_point(|&sum| sum < point)].0);
        }
        if let Some(split) = splitter.split(str::from_utf8(&drawn).expect("whole characters")) {
            let bits = (split.cost + BIT - 1) / BIT;
            let stands_for = (1.0 / chance_of(&drawn, &chances)).min(2_f64.powi((bits + MOST_SURPRISE).into()));
            passwords[bits as usize] += stands_for / SAMPLES as f64;
        }
    }
    let mut so_far = 1.0;
    passwords.map(|count| {
        so_far += count;
        (so_far.log2() * f64::from(BIT)).round() as Cost
    })
}

/// Tokens in their usual cases, and runs with and without spaces, with chances that add up to 1.
fn parts(tokens: &[Token], runs: &[Run]) -> Vec<(Vec<u8>, f64)> {
    let mut parts = Vec::new();
    for token in tokens {
        // Unknown words and numbers are drawn a character at a time.
        let weight = f64::from(token.expected()) * if token.symbols.len() == 1 { 4.0 } else { 1.0 };
        let mut capitalised = token.symbols.to_vec();
        capitalised[0].make_ascii_uppercase();
        let mut cases = vec![token.symbols.to_vec(), capitalised, token.symbols.to_ascii_uppercase()];
        cases.dedup();
        parts.extend(cases.into_iter().zip([weight, weight / 5.0, weight / 20.0]));
    }
    let of_tokens: f64 = parts.iter().map(|(_, weight)| weight).sum();
    let of_runs: f64 = runs.iter().map(|run| f64::from(run.chance)).sum();
    for run in runs {
        let (words, weight) =
            (run.symbols.trim_ascii_start(), f64::from(run.chance) / of_runs * of_tokens * SHARE_OF_RUNS);
        let joined = words.iter().copied().filter(|&symbol| symbol != GAP).collect();
        parts.extend([(joined, weight / 2.0), (words.to_vec(), weight / 4.0), ([words, b" "].concat(), weight / 4.0)]);
    }
    let total: f64 = parts.iter().map(|(_, weight)| weight).sum();
    parts.into_iter().map(|(part, weight)| (part, weight / total)).collect()
}

/// Sums over every way in which `password` could have been drawn.
fn chance_of(password: &[u8], chances: &FxHashMap<&[u8], f64>) -> f64 {
    let mut of_prefix = vec![1.0];
    for end in 1..=password.len() {
        let ways = (0..end).filter_map(|start| Some(of_prefix[start] * chances.get(&password[start..end])?));
        of_prefix.push(ways.sum::<f64>() * (1.0 - CHANCE_OF_ENDING));
    }
    of_prefix[password.len()] * CHANCE_OF_ENDING / (1.0 - CHANCE_OF_ENDING)
}
