//! Splits passwords with a model, and counts what the splits use.

use leaksieve_core::guess::training::*;

use crate::classes::Company;
use crate::corpus::Password;
use crate::draft::model_of;
use crate::vocabulary::{Candidates, Token};

pub struct Counts {
    pub choices: Vec<f64>,
    pub tokens: Vec<f32>,
    pub company: Vec<Company>,
    pub pieces: f64,
}

/// Costlier passwords are mostly generated ones, which would only blur the rest.
const MOST_COST: Cost = 66 * BIT;

/// Counts every `stride`th password, each for `stride`. `tokens` are those in `parts`.
pub fn count(
    passwords: &[Password],
    stride: usize,
    parts: &Parts,
    tokens: &[Token],
    mut candidates: Option<&mut Candidates>,
) -> Counts {
    let mut token_at = vec![0; parts.tokens.len()];
    let nodes = nodes_of(&parts.tokens, tokens.iter().map(|token| &token.symbols[..])).expect("the trie's tokens");
    (0..).zip(nodes).for_each(|(index, node)| token_at[node as usize] = index);
    let mut counts = Counts {
        choices: vec![0.0; CHOICES],
        tokens: vec![0.0; tokens.len()],
        company: vec![[0.0; 2 * CLASSES]; tokens.len()],
        pieces: 0.0,
    };
    let model = model_of(parts);
    let mut splitter = Splitter::new(&model, MOST_COST);
    for password in passwords.iter().step_by(stride) {
        if let Some(Split { text, pieces, .. }) = splitter.split(password.text) {
            let weight = password.weight * stride as f32;
            counts.add(text, pieces, &token_at, weight, emphasis(text));
            candidates.iter_mut().for_each(|candidates| add_candidates(candidates, text, pieces, weight));
        }
    }
    counts
}

/// The leaks are mostly older than the rules that ask for a digit, a symbol and often a capital, and than passphrases. So
/// the shape of such passwords counts for more, and that of short or plain ones for less. The counts of words are
/// left alone, or one password could make a token.
fn emphasis(text: &Text) -> f32 {
    let all = text.before(text.end());
    let gaps =
        text.symbols.windows(3).filter(|three| matches!(three, [b'a'..=b'z', b' ' | b'-' | b'_' | b'.', b'a'..=b'z']));
    if text.is_capital(0) && all.capitals < all.letters && all.digits > 0 && (1..=2).contains(&all.others) {
        12.0
    } else if all.capitals == 0 && all.letters >= 4 && all.digits > 0 && all.others == 1 {
        3.0
    } else if all.digits == 0 && gaps.count() >= 2 {
        10.0
    } else if text.end() < 10 || (all.digits + all.others + all.capitals == 0) {
        0.4
    } else {
        1.0
    }
}

impl Counts {
    fn add(&mut self, text: &Text, split: &[Piece], token_at: &[u32], weight: f32, emphasis: f32) {
        let class_at = |index: usize| usize::from(split.get(index).map_or(class::EDGE, |piece| piece.class));
        let mut choose = |choice: Choice| self.choices[choice as usize] += f64::from(weight * emphasis);
        choose(NEXT_CLASS.choice(class::EDGE.into(), class_at(0)));
        for (index, piece) in split.iter().enumerate() {
            choose(NEXT_CLASS.choice(text.stage(piece.end.into()) * CLASSES + class_at(index), class_at(index + 1)));
            piece.choices.into_iter().for_each(&mut choose);
            if let Source::Token(node) = piece.source {
                let token = token_at[node as usize] as usize;
                self.tokens[token] += if piece.range().len() == 1 { weight * emphasis } else { weight };
                self.company[token][class_at(index.wrapping_sub(1))] += weight * emphasis;
                self.company[token][CLASSES + class_at(index + 1)] += weight * emphasis;
            }
            self.pieces += f64::from(weight);
        }
    }
}

/// Any two pieces that follow each other, and any longer row that spells out letters.
fn add_candidates(candidates: &mut Candidates, text: &Text, split: &[Piece], weight: f32) {
    let is_letters = |piece: &Piece| text.symbols[piece.range()].iter().all(u8::is_ascii_lowercase);
    let mut add =
        |row: &[Piece]| candidates.add(&text.symbols[row[0].range().start..row[row.len() - 1].range().end], weight);
    split.windows(2).for_each(&mut add);
    for row in split.chunk_by(|left, right| is_letters(left) && is_letters(right)).filter(|row| row.len() > 2) {
        add(row);
        if row.len() > 3 {
            add(&row[1..]);
            add(&row[..row.len() - 1]);
        }
    }
}
