//! Splits passwords with a model, and counts what the splits use.

use leaksieve_core::guess::Model;
use leaksieve_core::guess::training::*;

use crate::classes::Company;
use crate::corpus::Password;
use crate::vocabulary::{Candidates, Token};

pub struct Counts {
    pub choices: Vec<f64>,
    pub tokens: Vec<f32>,
    pub company: Vec<Company>,
    pub candidates: Candidates,
    pub pieces: f64,
}

/// Counts every `stride`th password, each for `stride`. `trie` is the model's, and `tokens` are those in it.
pub fn count(passwords: &[Password], stride: usize, model: &Model, trie: &[u8], tokens: &[Token]) -> Counts {
    let token_at = tokens_by_node(trie, tokens);
    let mut counts = Counts {
        choices: vec![0.0; CHOICES],
        tokens: vec![0.0; tokens.len()],
        company: vec![[0.0; 2 * CLASSES]; tokens.len()],
        candidates: Candidates::default(),
        pieces: 0.0,
    };
    let (mut text, mut memory, mut split) = (Text::default(), Memory::default(), Vec::new());
    // Costlier passwords are mostly generated ones, which would only blur the rest.
    let bound = 70 * BIT;
    for password in passwords.iter().step_by(stride) {
        text.read(password.text, usize::MAX);
        let mut lattice = Lattice::new(model, &text, &mut memory, bound);
        if search(&mut lattice, &[]).is_some() {
            split.clear();
            split.extend(lattice.cheapest_split());
            split.reverse();
            counts.add(&text, &split, &token_at, password.weight * stride as f32, emphasis(&text));
            counts.add_candidates(&text, &split, password.weight * stride as f32);
        }
    }
    counts
}

/// The leaks are mostly older than the rules that ask for a capital, a digit and a symbol, and than passphrases. So
/// the shape of such passwords counts for more, and that of short or plain ones for less. The counts of words are
/// left alone, or one password could make a token.
fn emphasis(text: &Text) -> f32 {
    let all = text.before(text.end());
    let gaps =
        text.symbols.windows(3).filter(|three| matches!(three, [b'a'..=b'z', b' ' | b'-' | b'_' | b'.', b'a'..=b'z']));
    if text.is_capital(0) && all.capitals < all.letters && all.digits > 0 && (1..=2).contains(&all.others) {
        12.0
    } else if all.digits == 0 && gaps.count() >= 2 {
        10.0
    } else if text.end() < 10 || (all.digits + all.others + all.capitals == 0) {
        0.4
    } else {
        1.0
    }
}

fn tokens_by_node(trie: &[u8], tokens: &[Token]) -> Vec<u32> {
    let mut token_at = vec![0; trie.len()];
    let trie = Trie::new(trie).expect("a trie");
    for (index, token) in tokens.iter().enumerate() {
        let node =
            token.symbols.iter().enumerate().try_fold(ROOT, |node, (depth, &symbol)| trie.child(node, depth, symbol));
        token_at[node.expect("a token of the trie") as usize] = index as u32;
    }
    token_at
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

    /// Any two pieces that follow each other, and any longer row that spells out letters.
    fn add_candidates(&mut self, text: &Text, split: &[Piece], weight: f32) {
        let is_letters = |piece: &Piece| text.symbols[piece.range()].iter().all(u8::is_ascii_lowercase);
        let mut add = |row: &[Piece]| {
            self.candidates.add(&text.symbols[row[0].range().start..row[row.len() - 1].range().end], weight)
        };
        split.windows(2).for_each(&mut add);
        for row in split.chunk_by(|left, right| is_letters(left) && is_letters(right)).filter(|row| row.len() > 2) {
            add(row);
            if row.len() > 3 {
                add(&row[1..]);
                add(&row[..row.len() - 1]);
            }
        }
    }
}
