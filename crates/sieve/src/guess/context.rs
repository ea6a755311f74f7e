//! The names and addresses of a person or a service, as pieces.
//!
//! An entry is kept as its parts run together: `Ann Lee-Smith` is `annleesmith`. Any parts that follow each other make
//! a piece, with or without dividers between them, forwards or backwards, and a long piece may have one slip.

mod address;

use super::fold::{Folded, Spelling, is_divider};
use super::lattice::Source;
use super::leet;
use super::own_word::{self, Finder};
use super::tables::{BIT, Cost};
use crate::unicode::{Form, normalise};

const SHORTEST_WORD: usize = 3;
/// Shorter numbers, reversed words and words with a slip would match by chance.
const SHORTEST_NUMBER: usize = 4;
const SHORTEST_REVERSED: usize = 4;
const SHORTEST_SLIPPED: usize = 6;
const REVERSAL: Cost = 3 * BIT;
const SLIP: Cost = 6 * BIT;
/// Parts that say nothing about their owner.
const GENERIC: [&[u8]; 9] = [b"com", b"org", b"net", b"edu", b"gov", b"www", b"http", b"https", b"the"];

/// Flags, above the symbol in the low byte.
const STARTS_ENTRY: u16 = 1 << 8;
const STARTS_PART: u16 = 1 << 9;
/// Punctuation, a mail provider's name and the end of an address may be within a piece, but make none alone.
const IS_IMPERSONAL: u16 = 1 << 10;
const IS_REVERSED: u16 = 1 << 11;

/// What an attacker may know of a password's owner.
#[derive(Default)]
pub struct Context {
    symbols: Vec<u16>,
    /// Where each part starts in `symbols`.
    parts: Vec<u32>,
    /// Bit `symbol % 64` is set for the first two symbols of each part.
    initials: u64,
}

impl Context {
    /// An entry may hold any character.
    pub fn new<'a>(entries: impl Iterator<Item = &'a str>) -> Self {
        let mut context = Self::default();
        for entry in entries {
            context.add(entry);
            if let Some(decoded) = address::without_punycode(entry) {
                context.add(&decoded);
            }
        }
        context.parts.reserve(16);
        for (index, &symbol) in context.symbols.iter().enumerate().filter(|(_, symbol)| *symbol & STARTS_PART != 0) {
            let second = context.symbols.get(index + 1).unwrap_or(&symbol);
            context.initials |= 1 << (symbol % 64) | 1 << (second % 64);
            context.parts.push(index as u32);
        }
        context
    }

    fn add(&mut self, entry: &str) {
        self.symbols.reserve(128.max(2 * entry.len()));
        // One character can become 18, which no name needs.
        let entry = normalise(entry, Form::Nfkc, 2 * entry.chars().count()).unwrap_or(entry.into());
        self.add_spelling(&entry, Spelling::Folded);
        if !entry.is_ascii() && entry.chars().any(|character| Folded::of(character).spelled_out().is_some()) {
            self.add_spelling(&entry, Spelling::SpelledOut);
        }
    }

    /// Parts end at dividers, around other punctuation, between letters and digits, and before the capital in
    /// `ZorblaxCloud`.
    fn add_spelling(&mut self, entry: &str, spelling: Spelling) {
        let (start, [provider, ending]) = (self.symbols.len(), address::impersonal_parts(entry));
        let (mut flags, mut previous) = (STARTS_ENTRY | STARTS_PART, Sort::Gap);
        for (offset, character) in entry.char_indices() {
            let sort = Sort::of(character);
            let is_in_word = matches!(
                (previous, sort),
                (Sort::Capital, Sort::Small)
                    | (Sort::Foreign, Sort::Small | Sort::Capital)
                    | (Sort::Small | Sort::Capital, Sort::Foreign)
            );
            flags |= u16::from(std::mem::replace(&mut previous, sort) != sort && !is_in_word) * STARTS_PART;
            let is_impersonal = sort == Sort::Punctuation || provider.contains(&offset) || ending.contains(&offset);
            let mut push = |symbol: u8| {
                self.symbols
                    .push(u16::from(symbol) | std::mem::take(&mut flags) | (u16::from(is_impersonal) * IS_IMPERSONAL));
            };
            match u8::try_from(character) {
                _ if sort == Sort::Gap => {}
                Ok(byte @ ..0x80) => push(byte.to_ascii_lowercase()),
                _ => spelling.symbols(&Folded::of(character)).iter().copied().for_each(push),
            }
        }
        self.add_reversed(start);
    }

    /// Adds the symbols from `start` on backwards.
    fn add_reversed(&mut self, start: usize) {
        let end = self.symbols.len();
        self.symbols.extend_from_within(start..);
        let reversed = &mut self.symbols[end..];
        // The bytes of a character's UTF-8 keep their order.
        reversed.chunk_by_mut(|_, &next| (next as u8).leading_ones() == 1).for_each(<[u16]>::reverse);
        reversed.reverse();
        let (mut flags, mut before) = (STARTS_ENTRY | STARTS_PART, 0);
        for symbol in reversed {
            // A part starts after the character that started one forwards.
            if (*symbol as u8).leading_ones() != 1 {
                flags |= std::mem::replace(&mut before, *symbol & STARTS_PART);
            }
            *symbol = (*symbol & (IS_IMPERSONAL | 0xff)) | IS_REVERSED | std::mem::take(&mut flags);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    /// Finds the pieces that start at `start`.
    #[inline]
    pub(super) fn find(&self, finder: &mut Finder, start: usize) {
        let typed = finder.text.at(start);
        let may_start = |symbol: &u8| self.initials >> (symbol % 64) & 1 != 0;
        if !may_start(&typed) && !leet::letters(typed).0.iter().any(may_start) {
            return;
        }
        finder.spend(self.parts.len() / 8);
        for first in self.parts.iter().map(|&first| first as usize) {
            let path = Path { start, first, position: start, index: first, has_slip: false };
            if reads_as(typed, self.symbols[first]) {
                self.follow(finder, path);
            } else if !self.ends_entry(first + 1) && reads_as(typed, self.symbols[first + 1]) {
                self.follow(finder, Path { index: first + 1, has_slip: true, ..path });
            }
        }
    }

    fn ends_entry(&self, index: usize) -> bool {
        self.symbols.get(index).is_none_or(|symbol| symbol & STARTS_ENTRY != 0)
    }

    /// Compares the text with the entry for as long as they agree, and finds a piece at the end of each part.
    fn follow(&self, finder: &mut Finder, mut path: Path) {
        let text = finder.text;
        while finder.spend(1) {
            let typed = text.at(path.position);
            if reads_as(typed, self.symbols[path.index]) {
                (path.position, path.index) = (path.position + 1, path.index + 1);
                if !self.arrive(finder, path) {
                    return;
                }
                continue;
            }
            if !path.has_slip && path.index > path.first && text.end() - path.start + 1 >= SHORTEST_SLIPPED {
                self.slip(finder, path);
            }
            if path.position >= text.end() || !is_gap(typed) {
                return;
            }
            path.position += 1;
        }
    }

    /// Goes on as if a character had been left out, mistyped, added, or swapped with the next.
    fn slip(&self, finder: &mut Finder, path: Path) {
        let Path { position, index, .. } = path;
        let text = finder.text;
        let (typed, meant) =
            (text.character_length(position), (self.symbols[index] as u8).leading_ones().max(1) as usize);
        let is_swap = !self.ends_entry(index + 1)
            && reads_as(text.at(position), self.symbols[index + 1])
            && reads_as(text.at(position + 1), self.symbols[index]);
        let slips = [(0, meant), (typed, meant), (typed, 0), (2, 2)];
        for &(typed, meant) in &slips[..3 + usize::from(is_swap)] {
            let path = Path { position: position + typed, index: index + meant, has_slip: true, ..path };
            let fits = path.position <= text.end() && path.index <= self.symbols.len();
            if fits && (meant == 0 || self.arrive(finder, path)) {
                self.follow(finder, path);
            }
        }
    }

    /// Adds the piece that `path` has covered, if it is one, and tells whether the entry goes on.
    #[inline]
    fn arrive(&self, finder: &mut Finder, Path { start, first, position, index, has_slip }: Path) -> bool {
        let ends_entry = self.ends_entry(index);
        if ends_entry || self.symbols[index] & STARTS_PART != 0 {
            let is_reversed = self.symbols[first] & IS_REVERSED != 0;
            let is_entry = ends_entry && self.symbols[first] & STARTS_ENTRY != 0 && !has_slip && !is_reversed;
            let shortest = match (has_slip, is_reversed) {
                (true, _) => SHORTEST_SLIPPED,
                (false, true) => SHORTEST_REVERSED,
                (false, false) => SHORTEST_WORD,
            };
            let is_password = start == 0 && position == finder.text.end();
            finder.spend((index - first) / 16);
            if (is_entry && is_password) || is_telling(&self.symbols[first..index], shortest) {
                let cost = own_word::COST + Cost::from(is_reversed) * REVERSAL + Cost::from(has_slip) * SLIP;
                finder.add(start..position, Source::Context, cost);
            }
        }
        !ends_entry
    }
}

/// A comparison under way: where it began in the text and in the entry, and how far it has got in each.
#[derive(Clone, Copy)]
struct Path {
    start: usize,
    first: usize,
    position: usize,
    index: usize,
    has_slip: bool,
}

#[inline]
fn is_gap(symbol: u8) -> bool {
    is_divider(symbol) || symbol < b' '
}

/// What kind of character it is, as far as an entry's parts go.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Gap,
    Digit,
    Small,
    Capital,
    Punctuation,
    /// A letter beyond ASCII.
    Foreign,
}

impl Sort {
    #[inline]
    fn of(character: char) -> Self {
        match character {
            'a'..='z' => Self::Small,
            'A'..='Z' => Self::Capital,
            '0'..='9' => Self::Digit,
            _ if u8::try_from(character).is_ok_and(is_gap) => Self::Gap,
            // Of ASCII and Latin-1, general punctuation and symbols, Chinese and Japanese punctuation, and emoji.
            ..='\u{bf}' | '\u{2000}'..='\u{2bff}' | '\u{3000}'..='\u{3004}' | '\u{3008}'..='\u{3020}' | '・' => {
                Self::Punctuation
            }
            '\u{1f000}'..='\u{1ffff}' => Self::Punctuation,
            _ => Self::Foreign,
        }
    }
}

#[inline]
fn reads_as(typed: u8, symbol: u16) -> bool {
    typed == symbol as u8 || leet::letters(typed).0.contains(&(symbol as u8))
}

/// Whether the parts have `shortest` symbols that are their owner's own.
fn is_telling(parts: &[u16], shortest: usize) -> bool {
    let personal = || parts.iter().filter(|&symbol| symbol & IS_IMPERSONAL == 0).map(|&symbol| symbol as u8);
    let is_number = personal().take(SHORTEST_NUMBER).all(|symbol| symbol.is_ascii_digit());
    // Two Chinese characters are a name, but a slip in one of them leaves little of it.
    let counts = |symbol: &u8| shortest == SHORTEST_WORD || symbol.leading_ones() != 1;
    personal().filter(counts).nth(shortest.max(if is_number { SHORTEST_NUMBER } else { 0 }) - 1).is_some()
        && !GENERIC.iter().any(|word| word.len() == parts.len() && personal().eq(word.iter().copied()))
}
