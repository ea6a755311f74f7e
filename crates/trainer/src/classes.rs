//! Sorts tokens into classes by what comes before and after them.

use std::ops::Range;

use leaksieve_core::guess::training::{CLASSES, class};

use crate::vocabulary::Token;

pub const NO_LANGUAGE: u8 = u8::MAX;

/// How often each class came before a token, and then how often each came after.
pub type Company = [f32; 2 * CLASSES];

const LEARNED: Range<usize> = class::FIRST_LEARNED as usize..CLASSES;
/// How many classes tokens of each shape start out in. The last seven shapes are the languages.
const SPREAD: [usize; 16] = [3, 2, 4, 3, 3, 2, 3, 4, 4, 2, 1, 1, 1, 1, 1, 1];

fn shape(symbols: &[u8], language: u8) -> usize {
    let is_number = symbols.iter().all(u8::is_ascii_digit);
    let is_word = language != NO_LANGUAGE || symbols.iter().all(u8::is_ascii_lowercase);
    match symbols.len() {
        1 if is_word => 0,
        1 if is_number => 1,
        _ if !is_word && !symbols.iter().any(u8::is_ascii_alphanumeric) => 2,
        2 if is_number => 3,
        _ if is_number => 4,
        _ if !is_word => 5,
        2 => 6,
        3 => 7,
        _ if language == NO_LANGUAGE => 8,
        _ => 9 + usize::from(language).min(6),
    }
}

pub fn first_guess(symbols: &[u8], language: u8) -> u8 {
    if !symbols.is_ascii() {
        return class::FOREIGN;
    }
    let shape = shape(symbols, language);
    let arbitrary = symbols.iter().map(|&symbol| usize::from(symbol)).sum::<usize>() % SPREAD[shape];
    (LEARNED.start + SPREAD[..shape].iter().sum::<usize>() + arbitrary) as u8
}

/// Moves each token to the class that best explains its company. One with little company follows others of its shape.
pub fn sort(tokens: &mut [Token], company: &[Company]) {
    let mut of_class = [[0.5_f64; 2 * CLASSES]; CLASSES];
    let mut of_shape = [[0.01_f64; CLASSES]; SPREAD.len()];
    for (token, company) in tokens.iter().zip(company) {
        let class = usize::from(token.class);
        of_class[class].iter_mut().zip(company).for_each(|(sum, &count)| *sum += f64::from(count));
        of_shape[shape(&token.symbols, token.language)][class] += 1.0;
    }
    let likelihoods = of_class.map(|counts| {
        let half = counts.iter().sum::<f64>() / 2.0;
        counts.map(|count| (count / half).log2())
    });
    let priors = of_shape.map(|counts| counts.map(f64::log2));
    for (token, company) in tokens.iter_mut().zip(company).filter(|(token, _)| token.class >= class::FIRST_LEARNED) {
        let mut scores = priors[shape(&token.symbols, token.language)];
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
