//! Sorts tokens into classes by what comes before and after them.

use std::ops::Range;

use leaksieve_core::guess::training::{CLASSES, Piece, Split, class};

use crate::vocabulary::Token;

/// How often each class came before a token, and then how often each came after.
pub type Company = [f32; 2 * CLASSES];

const LEARNED: Range<usize> = class::FIRST_LEARNED as usize..CLASSES;
/// How many classes tokens of each shape start out in.
const SPREAD: [usize; 9] = [3, 2, 4, 3, 3, 2, 3, 4, 10];

fn shape(symbols: &[u8]) -> usize {
    let is_number = symbols.iter().all(u8::is_ascii_digit);
    let is_word = symbols.iter().all(u8::is_ascii_lowercase);
    match symbols.len() {
        1 if is_word => 0,
        1 if is_number => 1,
        _ if !symbols.iter().any(u8::is_ascii_alphanumeric) => 2,
        2 if is_number => 3,
        _ if is_number => 4,
        _ if !is_word => 5,
        2 => 6,
        3 => 7,
        _ => 8,
    }
}

pub fn first_guess(symbols: &[u8]) -> u8 {
    if !symbols.is_ascii() {
        return class::FOREIGN;
    }
    let shape = shape(symbols);
    let arbitrary = symbols.iter().map(|&symbol| usize::from(symbol)).sum::<usize>() % SPREAD[shape];
    (LEARNED.start + SPREAD[..shape].iter().sum::<usize>() + arbitrary) as u8
}

/// A word that the lists say more of than the leaks do is in the class of words.
pub fn settle(token: &mut Token) {
    if token.symbols.len() > 1 && token.symbols.is_ascii() && token.prior > token.seen() {
        token.class = class::WORD;
    }
}

/// The class of a token that is an instance of a pattern, from how it splits without itself.
pub fn of_pattern(split: &Split) -> Option<u8> {
    let symbols = &split.text.symbols;
    let has_letter = symbols.iter().any(u8::is_ascii_lowercase);
    let has_period = |period: usize| symbols[period..] == symbols[..symbols.len() - period];
    let covered = |classes: &[u8]| -> usize {
        split.pieces.iter().filter(|piece| classes.contains(&piece.class)).map(|piece| piece.range().len()).sum()
    };
    let is_single = |piece: &&Piece| piece.range().len() == 1;
    let in_sequence = covered(&[class::SEQUENCE, class::SEQUENCE_TOKEN]);
    let singles = if symbols.len() > 4 { split.pieces.iter().filter(is_single).count() } else { 0 };
    if symbols.len() < 4 || !symbols.is_ascii() {
        None
    } else if (1..=symbols.len() / 2).any(has_period) {
        // `mama` and `anna` are words first.
        (!has_letter || symbols.len() >= 6 || has_period(1)).then_some(class::REPEAT_TOKEN)
    } else if in_sequence + singles == symbols.len() && in_sequence > 2 * singles {
        Some(class::SEQUENCE_TOKEN)
    } else {
        let in_date = covered(&[class::DATE, class::DATE_TOKEN, class::YEAR]);
        (!has_letter && symbols.len() >= 6 && 2 * in_date > symbols.len()).then_some(class::DATE_TOKEN)
    }
}

/// Moves each token to the class that best explains its company. One with little company follows others of its shape.
pub fn sort(tokens: &mut [Token], company: &[Company]) {
    let mut of_class = [[0.5_f64; 2 * CLASSES]; CLASSES];
    let mut of_shape = [[0.01_f64; CLASSES]; SPREAD.len()];
    for (token, company) in tokens.iter().zip(company) {
        let class = usize::from(token.class);
        of_class[class].iter_mut().zip(company).for_each(|(sum, &count)| *sum += f64::from(count));
        of_shape[shape(&token.symbols)][class] += 1.0;
    }
    let likelihoods = of_class.map(|counts| {
        let half = counts.iter().sum::<f64>() / 2.0;
        counts.map(|count| (count / half).log2())
    });
    let priors = of_shape.map(|counts| counts.map(f64::log2));
    for (token, company) in tokens.iter_mut().zip(company).filter(|(token, _)| token.class >= class::FIRST_LEARNED) {
        let mut scores = priors[shape(&token.symbols)];
        for (neighbour, &count) in company.iter().enumerate().filter(|(_, count)| **count > 0.0) {
            LEARNED.for_each(|class| scores[class] += f64::from(count) * likelihoods[class][neighbour]);
        }
        token.class = LEARNED.max_by(|&left, &right| scores[left].total_cmp(&scores[right])).expect("a class") as u8;
    }
}

/// The class that holds the most long words.
pub fn of_names(tokens: &[Token]) -> u8 {
    let mut counts = [0.0; CLASSES];
    for token in
        tokens.iter().filter(|token| token.symbols.len() >= 6 && token.symbols.iter().all(u8::is_ascii_lowercase))
    {
        counts[usize::from(token.class)] += f64::from(token.count);
    }
    LEARNED.max_by(|&left, &right| counts[left].total_cmp(&counts[right])).expect("a class") as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_start_out_in_all_of_the_learned_classes() {
        assert_eq!(SPREAD.iter().sum::<usize>(), LEARNED.len());
    }
}
