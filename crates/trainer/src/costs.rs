//! Turns counts into the costs that a model stores.

use std::collections::BTreeMap;

use leaksieve_core::guess::training::*;

use crate::vocabulary::Token;

/// What a password costs more for having ten or more small letters and nothing else. Generated passwords of that kind are
/// the first to exceed their budgets, and would otherwise hold the limit down for every other kind.
const ONLY_SMALL_LETTERS: u8 = (5 * BIT / 2) as u8;

fn cost(probability: f64) -> u8 {
    (-probability.log2() * f64::from(BIT)).round() as u8
}

/// A rare choice needs no exact cost, and fewer different bytes compress better.
fn coarse(cost: u8) -> u8 {
    let step = match Cost::from(cost) / BIT {
        ..3 => 2,
        3..7 => 4,
        7..11 => 8,
        _ => 16,
    };
    cost.saturating_add(step / 2) / step * step
}

/// Each row leans a little on the sum of its table's rows, so that rare rows are sensible and nothing is impossible.
pub fn of_choices(counts: &[f64], name_class: u8) -> Vec<u8> {
    let mut counts = counts.to_vec();
    expect_recent_years(&mut counts);
    expect_words_and_sentences(&mut counts, name_class.into());
    expect_rare_patterns(&mut counts);
    let mut costs = vec![0; CHOICES];
    for table in TABLES {
        let rows = || counts[table.start..table.end()].chunks(table.width);
        let overall = shares(&(0..table.width).map(|column| rows().map(|row| row[column]).sum()).collect::<Vec<_>>());
        for (row, costs) in rows().zip(costs[table.start..].chunks_mut(table.width)) {
            let total: f64 = row.iter().sum();
            // As much as 30 passwords, and half a percent of the row.
            let leaning = 30.0 + total * 0.005;
            for ((cost_there, count), share) in costs.iter_mut().zip(row).zip(&overall) {
                *cost_there = coarse(cost((count + leaning * share) / (total + leaning)));
            }
        }
    }
    for stage in SMALL_LETTER_STAGES {
        for class in (1..CLASSES).filter(|&class| class != class::FOREIGN.into()) {
            costs[NEXT_CLASS.choice(stage * CLASSES + class, class::EDGE.into()) as usize] += ONLY_SMALL_LETTERS;
        }
    }
    costs
}

/// Each count's share, after 2% of the whole has been spread evenly.
fn shares(counts: &[f64]) -> Vec<f64> {
    let floor = 1.0 + counts.iter().sum::<f64>() * 0.02 / counts.len() as f64;
    let total: f64 = counts.iter().map(|count| count + floor).sum();
    counts.iter().map(|count| (count + floor) / total).collect()
}

/// People use the current year, and the leaks are older than the passwords that will be checked.
fn expect_recent_years(counts: &mut [f64]) {
    for row in counts[YEAR.start..YEAR.end()].chunks_mut(YEAR.width) {
        let total: f64 = row.iter().sum();
        for (year, count) in (1900..).zip(row) {
            let share = match year {
                2024..=2031 => 0.015,
                2015..=2036 => 0.004,
                _ => 0.0,
            };
            *count = count.max(share * total);
        }
    }
}

/// Long repeats, other keyboards and unusual dates are rare in the leaks, but no harder to guess for that.
fn expect_rare_patterns(counts: &mut [f64]) {
    for table in [DATE_FORM, REPEAT_LENGTH, SEQUENCE_KIND, SEQUENCE_LENGTH] {
        for row in counts[table.start..table.end()].chunks_mut(table.width) {
            // No choice is rarer than 0.4 times the average one.
            let least = row.iter().sum::<f64>() * 0.4 / table.width as f64;
            row.iter_mut().for_each(|count| *count = count.max(least));
        }
    }
}

/// How many passwords start with a listed word, a word of another script and a sentence, for each one of the leaks.
const FIRST_SHARES: [(u8, f64); 3] = [(class::WORD, 0.18), (class::FOREIGN, 0.15), (class::SENTENCE, 0.05)];
/// Later in a password, a listed word is this many times as likely as a token of the class of names.
const LATER_WORDS: f64 = 1.5;

/// The leaks cannot say how these classes are used, so they are taken to be used as names are. A word of another script
/// is followed by another half the time.
fn expect_words_and_sentences(counts: &mut [f64], names: usize) {
    let [edge, word, foreign, sentence] = [class::EDGE, class::WORD, class::FOREIGN, class::SENTENCE].map(usize::from);
    for stage in counts[NEXT_CLASS.start..NEXT_CLASS.end()].as_chunks_mut::<CLASSES>().0.chunks_mut(CLASSES) {
        for row in &mut stage[1..] {
            (row[word], row[sentence]) = (row[word].max(row[names] * LATER_WORDS), row[names]);
        }
        let starts: f64 = stage[edge].iter().sum();
        FIRST_SHARES.into_iter().for_each(|(class, share)| stage[edge][usize::from(class)] = starts * share);
        (stage[word], stage[foreign], stage[sentence]) = (stage[names], stage[names], stage[names]);
        stage[foreign][foreign] = stage[names].iter().sum();
    }
}

/// The same costs, but with nothing to pay for starting or ending a password.
pub fn neutral(costs: &[u8], counts: &[f64]) -> Vec<u8> {
    let rows = || counts[NEXT_CLASS.start..NEXT_CLASS.end()].chunks(CLASSES);
    let mut uses: Vec<f64> = (0..CLASSES).map(|class| rows().map(|row| row[class]).sum()).collect();
    let passwords = std::mem::take(&mut uses[usize::from(class::EDGE)]);
    FIRST_SHARES.into_iter().for_each(|(class, share)| uses[usize::from(class)] = passwords * share);
    let mut costs = costs.to_vec();
    costs[NEXT_CLASS.start..].iter_mut().zip(shares(&uses)).for_each(|(start, share)| *start = cost(share));
    costs[NEXT_CLASS.start..NEXT_CLASS.end()].chunks_mut(CLASSES).for_each(|row| row[usize::from(class::EDGE)] = 0);
    costs
}

/// Gives each token a byte that stands for its class and its cost.
pub fn of_tokens(tokens: &[Token]) -> (Vec<u8>, TokenCodes) {
    let mut totals = [0.0; CLASSES];
    tokens.iter().for_each(|token| totals[usize::from(token.class)] += f64::from(token.expected()));
    let exact = |token: &Token| {
        let cost = cost(f64::from(token.expected()) / totals[usize::from(token.class)]);
        // A word's rank is a rough guide, so it is kept to a whole bit, which compresses better.
        let step = if matches!(token.class, class::WORD | class::FOREIGN) { BIT as u8 } else { 1 };
        [token.class, cost.saturating_add(step / 2) / step * step]
    };
    let book = |token: &Token| token.symbols.len().min(CODED_LENGTHS) - 1;

    let mut weights = vec![BTreeMap::new(); CODED_LENGTHS];
    tokens
        .iter()
        .for_each(|token| *weights[book(token)].entry(exact(token)).or_default() += f64::from(token.expected()));
    let groups: Vec<Vec<Group>> = weights.into_iter().map(merge).collect();
    let mut codes = [[[0; 2]; 256]; CODED_LENGTHS];
    for (codes, groups) in codes.iter_mut().zip(&groups) {
        codes[1..].iter_mut().zip(groups).for_each(|(code, group)| *code = [group.first[0], group.mean.round() as u8]);
    }
    let value = |token| groups[book(token)].partition_point(|group| group.first <= exact(token)) as u8;
    (tokens.iter().map(value).collect(), codes)
}

/// Neighbouring costs of one class that share a code.
struct Group {
    first: [u8; 2],
    mean: f64,
    weight: f64,
}

/// Joins the neighbours that lose least by it, until a byte can tell the groups apart.
fn merge(weights: BTreeMap<[u8; 2], f64>) -> Vec<Group> {
    let mut groups: Vec<Group> =
        weights.into_iter().map(|(first, weight)| Group { first, mean: first[1].into(), weight }).collect();
    while groups.len() > 255 {
        let loss = |index: usize| {
            let (left, right) = (&groups[index - 1], &groups[index]);
            (left.mean - right.mean).powi(2) * left.weight * right.weight / (left.weight + right.weight)
        };
        let joinable = (1..groups.len()).filter(|&index| groups[index - 1].first[0] == groups[index].first[0]);
        let index =
            joinable.min_by(|&left, &right| loss(left).total_cmp(&loss(right))).expect("fewer classes than codes");
        let right = groups.remove(index);
        let left = &mut groups[index - 1];
        left.mean = (left.mean * left.weight + right.mean * right.weight) / (left.weight + right.weight);
        left.weight += right.weight;
    }
    groups
}
