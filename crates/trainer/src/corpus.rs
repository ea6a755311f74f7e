//! What the model learns from.

use std::fs::{read_dir, read_to_string};
use std::io;
use std::path::Path;

use sha1::{Digest, Sha1};

/// In bytes. Longer lines of the leaks are mostly hashes and rubbish.
const LONGEST: usize = 40;

/// The files that scripts/build-builtin.js prepares.
#[derive(Default)]
pub struct Corpus {
    /// Commonest first.
    pub john: String,
    pub burnett: String,
    pub unranked: String,
    /// What the built-in list holds whatever the model is.
    pub listed: String,
    /// A language's tag and its words, commonest first.
    pub words: Vec<(String, String)>,
    pub names: Vec<(String, String)>,
    /// English runs of one, two and three words, each with the log10 of its last word's chance.
    pub ngrams: Vec<(String, String)>,
}

#[derive(Clone, Copy)]
pub struct Password<'a> {
    pub text: &'a str,
    /// Each distinct password counts once, and the commonest ones a few times.
    pub weight: f32,
}

/// The name, without its extension, and the text of each file in `folder`, in order.
pub fn files_in(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in read_dir(folder)? {
        let path = entry?.path();
        files.push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), read_to_string(&path)?));
    }
    files.sort_unstable();
    Ok(files)
}

/// Passwords are set aside by the first byte of the SHA-1 of their lower-case form.
fn bucket(text: &str) -> u8 {
    Sha1::digest(text.to_lowercase())[0]
}

/// Whether it is kept for measuring. Nothing is learned from these, and none is added to the list.
pub fn is_for_measuring(text: &str) -> bool {
    bucket(text) < 4
}

/// The next four buckets are kept for choosing the trainer's constants.
fn is_for_training(text: &str) -> bool {
    bucket(text) >= 8
}

impl Corpus {
    pub fn read(folder: &Path) -> io::Result<Self> {
        let read = |name| read_to_string(folder.join(name).with_extension("txt"));
        Ok(Self {
            john: read("john")?,
            burnett: read("burnett")?,
            unranked: read("unranked")?,
            listed: read("listed")?,
            words: files_in(&folder.join("words"))?,
            names: files_in(&folder.join("names"))?,
            ngrams: files_in(&folder.join("ngrams"))?,
        })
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
        ranked
            .chain(unranked)
            .filter(|password| password.text.len() <= LONGEST && is_for_training(password.text))
            .collect()
    }
}
