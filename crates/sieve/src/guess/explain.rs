//! Says what is wrong with a password, from its cheapest split.

use super::lattice::{Lattice, Source};
use super::own_word::OwnWord;
use super::tables::class;
use super::text::Text;
use super::{Pattern, Weakness};

/// The longest context or banned word that matters: one that holds most of the password's letters, or that starts and
/// ends where pieces of the cheapest split do. So `ann` does not matter in `joanna1`.
pub fn own_word(lattice: &Lattice, own_words: &[OwnWord]) -> Option<Weakness> {
    let text = lattice.text;
    let edges: Vec<usize> = lattice.cheapest_split().map(|piece| piece.range().end).chain([0]).collect();
    let matters = |word: &&OwnWord| {
        let letters = text.between(word.range.start, word.range.end).letters;
        2 * letters > text.before(text.end()).letters
            || (edges.contains(&word.range.start) && edges.contains(&word.range.end))
    };
    own_words.iter().filter(matters).max_by_key(|word| word.range.len()).map(weakness)
}

/// A context or banned word with nothing around it but a few characters that are not letters. That is refused whatever
/// the decoration costs.
pub fn decorated_own_word(text: &Text, own_words: &[OwnWord]) -> Option<Weakness> {
    const LONGEST_PREFIX: usize = 4;
    const LONGEST_SUFFIX: usize = 6;
    let is_all = |word: &&OwnWord| {
        let (start, end) = (word.range.start, word.range.end);
        let (letters, decoration) = (text.between(start, end).letters, text.end() - (end - start));
        letters == text.before(text.end()).letters
            && (letters > 0 || decoration < end - start)
            && start <= LONGEST_PREFIX
            && text.end() - end <= LONGEST_SUFFIX
    };
    own_words.iter().filter(is_all).max_by_key(|word| word.range.len()).map(weakness)
}

fn weakness(word: &OwnWord) -> Weakness {
    if word.source == Source::Banned { Weakness::Banned } else { Weakness::Context }
}

/// The kind of piece that makes up most of the password.
pub fn pattern(lattice: &Lattice) -> Pattern {
    let text = lattice.text;
    let (mut repeated, mut in_sequence, mut in_date, mut in_words, mut words) = (0, 0, 0, 0, 0);
    for piece in lattice.cheapest_split() {
        let range = piece.range();
        match piece.class {
            class::REPEAT | class::REPEAT_TOKEN => repeated += range.len(),
            class::SEQUENCE | class::SEQUENCE_TOKEN => in_sequence += range.len(),
            class::DATE | class::DATE_TOKEN | class::YEAR => in_date += range.len(),
            _ if piece.source != Source::Rule && range.len() >= 2 => {
                let letters = text.between(range.start, range.end).letters;
                words += usize::from(letters >= 3 || (letters >= 2 && !text.at(range.start).is_ascii()));
                in_words += if letters > 0 || range.len() >= 5 { range.len() } else { 0 };
            }
            _ => {}
        }
    }
    let length = text.end();
    if 5 * repeated >= 2 * length && repeated >= 2 {
        Pattern::Repeat
    } else if 2 * in_sequence >= length && (words == 0 || in_sequence > 2 * in_words) {
        Pattern::Sequence
    } else if 2 * in_date > length && (words == 0 || in_date > 2 * in_words) {
        Pattern::Date
    } else if in_words < 4 || 3 * in_words < length - repeated - in_sequence - in_date {
        Pattern::Short
    } else if words > 1 {
        Pattern::Words
    } else {
        Pattern::Decorated
    }
}
