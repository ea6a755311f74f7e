//! What the model learns from.

use std::fs::read_to_string;
use std::io;
use std::path::Path;

use sha1::{Digest, Sha1};

/// The files that scripts/build-builtin.js prepares.
pub struct Corpus {
    /// Commonest first.
    pub john: String,
    burnett: String,
    unranked: String,
    words: String,
    pub listed: String,
}

#[derive(Clone, Copy)]
pub struct Password<'a> {
    pub text: &'a str,
    /// Each distinct password counts once, and the commonest ones a few times.
    pub weight: f32,
}

pub struct Word<'a> {
    pub language: u8,
    pub text: &'a str,
    pub count: f32,
}

/// Passwords are set aside by the first byte of the SHA-1 of their lower-case form.
fn bucket(text: &str) -> u8 {
    Sha1::digest(text.to_lowercase())[0]
}

/// Whether it is kept for measuring. Nothing is learned from these, and none is added to the list.
pub fn is_for_measuring(text: &str) -> bool {
    bucket(text) < 4
}

/// The next four buckets are kept for choosing the trainer's constants and the default limit.
fn is_for_training(text: &str) -> bool {
    bucket(text) >= 8
}

impl Corpus {
    pub fn read(folder: &Path) -> io::Result<Self> {
        let read = |name| read_to_string(folder.join(name).with_extension("txt"));
        let (john, burnett, unranked) = (read("john")?, read("burnett")?, read("unranked")?);
        Ok(Self { john, burnett, unranked, words: read("words")?, listed: read("listed")? })
    }

    pub fn passwords(&self) -> Vec<Password<'_>> {
        let by_rank = |(rank, text)| {
            let weight = match rank {
                0..1_000 => 16.0,
                1_000..10_000 => 8.0,
                10_000..100_000 => 3.0,
                _ => 1.0,
            };
            Password { text, weight }
        };
        let ranked = [&self.john, &self.burnett].into_iter().flat_map(|list| list.lines().enumerate().map(by_rank));
        let unranked = self.unranked.lines().map(|text| Password { text, weight: 1.0 });
        ranked.chain(unranked).filter(|password| password.text.len() <= 40 && is_for_training(password.text)).collect()
    }

    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        let words = self.words.lines().map(|line| {
            let fields: Vec<&str> = line.split('\t').collect();
            let [language, text, count] = fields[..] else { panic!("a line of words.txt lacks a field") };
            Word { language: language.parse().expect("a language"), text, count: count.parse().expect("a count") }
        });
        words.filter(|word| !is_for_measuring(word.text))
    }
}
