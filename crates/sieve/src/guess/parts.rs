//! Says what the parts of a password are.
//!
//! The cheapest split alone does not tell: random text holds short tokens by chance, and is split into those too.

use std::ops::Range;

use super::lattice::{Lattice, Piece, Source};
use super::pieces::{is_mark, is_walk, order_of};
use super::tables::{BIT, Cost, class};
use super::text::{Tally, Text};

/// What a letter costs in random text. A digit costs about the same there, and a byte of another script less.
const RANDOM_SYMBOL: Cost = 19 * BIT / 4;
const RANDOM_BYTE: Cost = 3 * BIT;
/// Chance hardly ever makes a token this long, or one that costs this much less than random text.
const SURE_LENGTH: usize = 6;
const SURE_SAVING: Cost = 7 * BIT;
/// An unknown word among others costs less than this on top of random letters.
const UNKNOWN_WORD: Cost = 16 * BIT;
/// Words that cost more than this each do not go together.
const WORD_OF_A_PHRASE: Cost = 9 * BIT;
/// The mean length of the EFF's words, for counting words that are run together.
const LETTERS_A_WORD: usize = 7;

/// What a part of a password is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A word, a name or a common password.
    Word,
    /// Words that are known to go together.
    Phrase,
    /// A character many times, or a copy of earlier text.
    Repeat,
    /// Digits, letters, weekdays or months in order.
    Sequence,
    /// Neighbouring keys.
    Keyboard,
    /// A date or a year.
    Date,
    /// Other digits, and phone numbers.
    Number,
    /// A space or a mark between two other parts.
    Separator,
    /// None of the others.
    Random,
    /// A part of the context.
    Context,
    /// A banned word.
    Banned,
}
use PieceKind::*;

impl PieceKind {
    /// The name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Word => "word",
            Phrase => "phrase",
            Repeat => "repeat",
            Sequence => "sequence",
            Keyboard => "keyboard",
            Date => "date",
            Number => "number",
            Separator => "separator",
            Random => "random",
            Context => "context",
            Banned => "banned",
        }
    }
}

/// A part of a password, in symbols.
#[derive(Clone)]
pub struct Part {
    pub range: Range<usize>,
    pub kind: PieceKind,
    pub cost: Cost,
}

impl Part {
    /// How much less it costs than random text of its length.
    pub fn saving(&self, text: &Text) -> i32 {
        let each = if text.at(self.range.start).is_ascii() { RANDOM_SYMBOL } else { RANDOM_BYTE };
        self.range.len() as i32 * i32::from(each) - i32::from(self.cost)
    }

    /// About how many words it has, if it is made of words.
    pub fn words(&self, text: &Text) -> usize {
        let tally = text.between(self.range.start, self.range.end);
        let by_length = (usize::from(tally.letters) + LETTERS_A_WORD / 3) / LETTERS_A_WORD;
        by_length.max(usize::from(tally.others) + 1)
    }

    /// Whether it is only letters, in small ones, capitals or with a first capital.
    fn is_plainly_spelled(&self, text: &Text) -> bool {
        let Tally { letters, capitals, digits, others, .. } = text.between(self.range.start, self.range.end);
        digits + others == 0 && (capitals == letters || capitals == u16::from(text.is_capital(self.range.start)))
    }

    fn is_digits(&self, text: &Text) -> bool {
        usize::from(text.between(self.range.start, self.range.end).digits) == self.range.len()
    }
}

pub fn characters(tally: Tally) -> usize {
    usize::from(tally.letters + tally.digits + tally.others)
}

/// The parts of the text before `end`, in order.
pub fn parts(lattice: &Lattice, end: usize) -> Vec<Part> {
    let (text, mut parts) = (lattice.text, Vec::<Part>::with_capacity(16));
    let mut split = lattice.split_to(end).peekable();
    while let Some(piece) = split.next() {
        let cost = piece.total - split.peek().map_or(0, |before| before.total);
        let mut part = Part { range: piece.range(), kind: kind_of(&piece, text), cost };
        let last = part.range.end - 1;
        // These take in the gap after them.
        if matches!(part.kind, Phrase | Context | Banned)
            && last > part.range.start
            && last + 1 < end
            && is_mark(text, last)
        {
            parts.push(Part { range: last..last + 1, kind: Separator, cost: 0 });
            part.range.end = last;
        }
        if part.kind == Phrase && i32::from(cost) > part.words(text) as i32 * i32::from(WORD_OF_A_PHRASE) {
            push_words_backwards(&mut parts, &part, text);
        } else {
            parts.push(part);
        }
    }
    parts.reverse();
    parts.split_mut(|part| part.kind == Separator).for_each(|stretch| doubt_words(stretch, text));
    trust_words(&mut parts, text);
    doubt_short_parts(&mut parts, text);
    join(&mut parts, text);
    parts
}

/// What a piece would be if it were no chance.
fn kind_of(piece: &Piece, text: &Text) -> PieceKind {
    let range = piece.range();
    let tally = text.between(range.start, range.end);
    let is_number = tally.letters == 0 && tally.digits > 0 && tally.digits >= (3 * tally.others).min(7);
    let may_be_in_order = piece.class == class::SEQUENCE_TOKEN || (is_number && range.len() >= 3);
    match (piece.source, piece.class) {
        (Source::Context, _) => Context,
        (Source::Banned, _) => Banned,
        (_, class::REPEAT | class::REPEAT_TOKEN) => Repeat,
        (_, class::DATE | class::DATE_TOKEN | class::YEAR) => Date,
        (Source::Token(_), _) | (_, class::SENTENCE) if is_copies(&text.symbols[range.clone()]) => Repeat,
        (_, class::SENTENCE) => Phrase,
        (_, class::SEQUENCE) if is_walk(piece) => Keyboard,
        (_, class::SEQUENCE) => Sequence,
        (Source::Token(_), _) if may_be_in_order && let Some(kind) = order_of(text, range.clone()) => kind,
        _ if is_number => Number,
        (Source::Token(_), _) if tally.letters > 0 => {
            let has_gap = tally.others > 0 && (range.start + 1..range.end - 1).any(|position| is_gap(text, position));
            if has_gap { Phrase } else { Word }
        }
        _ if range.len() == 1 && is_mark(text, range.start) => Separator,
        _ => Random,
    }
}

/// Whether it is a shorter text several times, and too long to be a word like `murmur`.
fn is_copies(symbols: &[u8]) -> bool {
    let length = symbols.len();
    length > SURE_LENGTH
        && (1..=length / 2)
            .any(|period| symbols[period] == symbols[0] && symbols[period..] == symbols[..length - period])
}

fn is_gap(text: &Text, position: usize) -> bool {
    is_mark(text, position) && matches!(text.at(position), b' ' | b'-' | b'_' | b'.' | b',')
}

/// Parts a row of words at its gaps, and before each capital that follows a small letter.
fn push_words_backwards(parts: &mut Vec<Part>, row: &Part, text: &Text) {
    let mut end = row.range.end;
    for start in row.range.clone().rev() {
        let is_edge = start == row.range.start
            || is_gap(text, start) != is_gap(text, start - 1)
            || (text.is_capital(start) && !text.is_capital(start - 1));
        if is_edge {
            let cost = (i32::from(row.cost) * (end - start) as i32 / row.range.len() as i32) as Cost;
            let kind = match usize::from(text.between(start, end).digits) {
                _ if is_gap(text, start) => Separator,
                0 => Word,
                digits if digits == end - start => Number,
                // With leetspeak, nearly any text is a row of unlikely words.
                _ => Random,
            };
            parts.push(Part { range: start..end, kind, cost });
            end = start;
        }
    }
}

/// Among scraps of a letter or two, a token is a word only if chance would hardly make it.
fn doubt_words(stretch: &mut [Part], text: &Text) {
    let tokens = || stretch.iter().filter(|part| part.kind == Word);
    let (count, length) = (tokens().count(), tokens().map(|part| part.range.len()).sum::<usize>());
    let is_scrap = |part: &Part| match part.range.len() {
        ..3 => true,
        length => part.saving(text) < 0 && ((length == 3 && count > 1) || !part.is_plainly_spelled(text)),
    };
    let is_sure =
        |part: &Part| (part.range.len() >= SURE_LENGTH && !is_scrap(part)) || part.saving(text) >= SURE_SAVING.into();
    let is_text = !tokens().any(is_scrap)
        || tokens().map(|part| part.saving(text)).sum::<i32>() > length as i32 * i32::from(BIT)
        || 3 * tokens().filter(|part| is_sure(part)).map(|part| part.range.len()).sum::<usize>() > length;
    let is_alone = stretch.len() == 1;
    for part in stretch.iter_mut().filter(|part| part.kind == Word) {
        let is_likely = match part.range.len() {
            1 => is_alone,
            2 => is_alone || part.saving(text) >= 0,
            _ => part.is_plainly_spelled(text) || !is_scrap(part),
        };
        if !(is_sure(part) || (is_text && is_likely)) {
            part.kind = Random;
        }
    }
}

/// Among words with separators, letters that the model does not know are a word too.
fn trust_words(parts: &mut Vec<Part>, text: &Text) {
    let length_of = |kind| parts.iter().filter(|part| part.kind == kind).map(|part| part.range.len()).sum::<usize>();
    if length_of(Separator) < 2 || 3 * length_of(Word) <= length_of(Random) {
        return;
    }
    let mut trusted = Vec::with_capacity(parts.len());
    for row in parts.chunk_by(|left, right| left.kind != Separator && right.kind != Separator) {
        let range = row[0].range.start..row[row.len() - 1].range.end;
        let word = Part { range, kind: Word, cost: row.iter().map(|part| part.cost).sum() };
        let is_unknown = row[0].kind != Separator
            && row.iter().all(|part| matches!(part.kind, Word | Random) || part.range.len() == 1);
        if is_unknown
            && word.is_plainly_spelled(text)
            && word.words(text) <= 2
            && word.saving(text) > (-UNKNOWN_WORD).into()
        {
            trusted.push(word);
        } else {
            trusted.extend_from_slice(row);
        }
    }
    *parts = trusted;
}

/// A doubled character, a few digits or a mark within random text belong to it, and a mark at either end parts nothing.
fn doubt_short_parts(parts: &mut [Part], text: &Text) {
    for index in 0..parts.len() {
        let [before, after] = [index.wrapping_sub(1), index + 1].map(|index| parts.get(index));
        let part = &parts[index];
        let is_beside = |holds: &dyn Fn(&Part) -> bool| before.is_some_and(holds) || after.is_some_and(holds);
        let is_in_noise =
            is_beside(&|other| other.kind == Random && text.between(other.range.start, other.range.end).letters > 0);
        let is_in_number = part.is_digits(text) && is_beside(&|other| other.kind == Number);
        parts[index].kind = match (part.kind, part.range.len()) {
            (Repeat | Sequence | Keyboard | Date, ..=4) if is_in_number => Number,
            (Repeat, 1) if part.is_digits(text) => Number,
            (Sequence | Keyboard, ..SURE_LENGTH) if part.saving(text) < 0 => {
                if part.is_digits(text) {
                    Number
                } else {
                    Random
                }
            }
            (Repeat, 1) if before.is_some_and(|before| before.range.len() > 1 || before.kind != Repeat) => Random,
            (Repeat | Number, ..=2) | (Word, ..=2) if is_in_noise => Random,
            (Separator, _) if text.at(part.range.start) == b' ' && before.is_some() && after.is_some() => Separator,
            (Separator, _) if before.is_none() || after.is_none() || is_in_noise => Random,
            (kind, _) => kind,
        };
    }
}

/// Joins neighbours of a kind that has no inner borders, and a run to the character that it repeats.
fn join(parts: &mut Vec<Part>, text: &Text) {
    parts.dedup_by(|next, part| {
        let is_run = next.kind == Repeat
            && matches!(part.kind, Random | Number | Separator)
            && text.codes[part.range.start..next.range.end.min(next.range.start + 2)]
                .windows(2)
                .all(|two| two[0] == two[1]);
        let joins = is_run || (part.kind == next.kind && matches!(next.kind, Random | Number | Separator));
        if joins {
            *part = Part { range: part.range.start..next.range.end, kind: next.kind, cost: part.cost + next.cost };
        }
        joins
    });
}
