//! How many guesses a password takes, and what it is made of.

use std::ops::Range;

use super::fold::Folded;
use super::lattice::{Lattice, Piece, Source};
use super::own_word::OwnWord;
use super::tables::{BIT, Cost, class};
use super::text::Text;
use super::{Limit, MOST_CHARACTERS, Model, Rules, SCRATCH, search};

/// An `f64` holds little more.
const MOST_BITS: Cost = 1000;

/// How strong a password is. It holds none of its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// Finite, and at least 1.
    pub guesses: f64,
    /// In order, and covering the whole password.
    pub pieces: Vec<Span>,
}

/// A part of a password.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Byte offsets, on the boundaries of characters.
    pub range: Range<usize>,
    /// What it is.
    pub kind: PieceKind,
}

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

impl PieceKind {
    /// The name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Word => "word",
            Self::Phrase => "phrase",
            Self::Repeat => "repeat",
            Self::Sequence => "sequence",
            Self::Keyboard => "keyboard",
            Self::Date => "date",
            Self::Number => "number",
            Self::Separator => "separator",
            Self::Random => "random",
            Self::Context => "context",
            Self::Banned => "banned",
        }
    }

    fn of(piece: &Piece, text: &Text) -> Self {
        let range = piece.range();
        let tally = text.between(range.start, range.end);
        match (piece.source, piece.class) {
            (Source::Context, _) => Self::Context,
            (Source::Banned, _) => Self::Banned,
            (_, class::REPEAT | class::REPEAT_TOKEN) => Self::Repeat,
            (_, class::SEQUENCE | class::SEQUENCE_TOKEN) => Self::Sequence,
            (_, class::DATE | class::DATE_TOKEN | class::YEAR) => Self::Date,
            _ if tally.letters == 0 && tally.digits > 0 => Self::Number,
            (Source::Token(_), _) if tally.letters > 0 && range.len() >= 4 => Self::Word,
            _ if matches!(text.symbols[range], [b' ' | b'-' | b'_' | b'.']) => Self::Separator,
            _ => Self::Random,
        }
    }
}

impl Limit {
    /// About how many passwords the limit refuses.
    pub fn guesses(self) -> f64 {
        power_of_two(self.guesses.into())
    }
}

/// Two to the power of `cost` in bits, which is the same on every platform.
fn power_of_two(cost: i32) -> f64 {
    /// The eighth root of two.
    const STEP: f64 = 1.090_507_732_665_257_7;
    let cost = cost.clamp(0, (MOST_BITS * BIT).into()) as u64;
    (0..cost % 8).fold(f64::from_bits((1023 + cost / 8) << 52), |power, _| power * STEP)
}

impl Model {
    /// Takes a password in NFKC. The limit and `variations` make no difference.
    pub fn estimate(&self, password: &str, rules: &Rules) -> Estimate {
        SCRATCH.with_borrow_mut(|(text, memory)| {
            text.read(password, MOST_CHARACTERS);
            let mut lattice = Lattice::new(self, text, memory, MOST_BITS * BIT);
            search::run(&mut lattice, &OwnWord::all_in(text, rules));
            // What the search did not reach counts as random.
            let reached = lattice.furthest();
            let mut pieces = vec![Span { range: reached..text.end(), kind: PieceKind::Random }];
            let span = |piece: Piece| Span { range: piece.range(), kind: PieceKind::of(&piece, text) };
            pieces.extend(lattice.split_to(reached).map(span));
            pieces.reverse();
            let cost = lattice.cost_to(reached).unwrap_or(0);
            let sampled = cost.min(64 * BIT);
            let known = i32::from(self.limit_at(sampled).guesses + (cost - sampled));
            let guesses = power_of_two(known + (text.end() - reached) as i32 * i32::from(4 * BIT));
            text.wipe();
            Estimate { guesses, pieces: in_bytes(password, pieces) }
        })
    }
}

/// Turns offsets in symbols into offsets in bytes, and joins neighbours that are both random or both numbers.
fn in_bytes(password: &str, mut pieces: Vec<Span>) -> Vec<Span> {
    let (mut characters, mut symbols, mut bytes) = (password.chars(), 0, 0);
    for piece in &mut pieces {
        let start = bytes;
        while symbols < piece.range.end
            && let Some(character) = characters.next()
        {
            symbols += Folded::of(character).symbols().len();
            bytes += character.len_utf8();
        }
        piece.range = start..bytes;
    }
    if let Some(last) = pieces.last_mut() {
        last.range.end = password.len();
    }
    pieces.retain(|piece| !piece.range.is_empty());
    pieces.dedup_by(|next, piece| {
        let joins = piece.kind == next.kind && matches!(next.kind, PieceKind::Random | PieceKind::Number);
        if joins {
            piece.range.end = next.range.end;
        }
        joins
    });
    pieces
}
