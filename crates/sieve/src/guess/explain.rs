//! Says what is wrong with a password, from its cheapest split.

use super::lattice::{Lattice, Source};
use super::own_word::OwnWord;
use super::parts::{Part, PieceKind, characters, parts};
use super::text::Text;
use super::{Pattern, Weakness};

/// So many characters are too few, whatever they are.
const SHORT: usize = 7;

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

/// What makes up most of the password.
pub fn pattern(lattice: &Lattice) -> Pattern {
    /// What may be added to a word, however short that is, and still be little: a year and a symbol.
    const LITTLE: usize = 5;
    let text = lattice.text;
    let [mut repeated, mut in_order, mut in_dates, mut in_numbers, mut in_words, mut gaps, mut stray_letters] = [0; 7];
    let mut words = 0;
    for Part { range, kind, .. } in parts(lattice, text.end()) {
        let tally = text.between(range.start, range.end);
        let total = match kind {
            PieceKind::Repeat => &mut repeated,
            PieceKind::Sequence | PieceKind::Keyboard => &mut in_order,
            PieceKind::Date => &mut in_dates,
            PieceKind::Number => &mut in_numbers,
            PieceKind::Separator => &mut gaps,
            PieceKind::Word | PieceKind::Phrase | PieceKind::Context | PieceKind::Banned => {
                words += 1 + usize::from(kind == PieceKind::Phrase);
                &mut in_words
            }
            PieceKind::Random => {
                stray_letters += usize::from(tally.letters);
                continue;
            }
        };
        *total += characters(tally);
    }
    let all = text.before(text.end());
    let (length, digits) = (characters(all), usize::from(all.digits));
    let is_most = |part: usize| 2 * part > length - gaps;
    let (added, is_worded) = (length - gaps - in_words, 2 * stray_letters < in_words);
    // The text that a repeat copies belongs to it, so two copies are enough.
    if 5 * repeated >= 2 * length && repeated >= 2 {
        Pattern::Repeat
    } else if words > 0 && is_worded && added <= in_words.max(if words == 1 { LITTLE } else { 0 }) {
        if words == 1 { Pattern::Decorated } else { Pattern::Words }
    } else if is_most(in_order) {
        Pattern::Sequence
    } else if is_most(in_dates) {
        Pattern::Date
    } else if is_most(in_numbers) || (is_most(digits) && 2 * usize::from(all.letters) < digits && length > SHORT) {
        Pattern::Number
    } else if length <= SHORT {
        Pattern::Short
    } else {
        Pattern::Predictable
    }
}

/// The pattern of a password that is refused only since there are few of its length and alphabet.
pub fn short(text: &Text) -> Pattern {
    let all = text.before(text.end());
    if usize::from(all.digits) == text.end() && text.end() > SHORT { Pattern::Number } else { Pattern::Short }
}
