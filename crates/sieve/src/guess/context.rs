//! The names and addresses of a person or a service, as pieces.
//!
//! An entry is kept as its parts run together: `Ann Lee-Smith` is `annleesmith`. Any parts that follow each other make
//! a piece, with or without dividers between them.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

use super::fold::{Folded, Spelling, is_divider};
use super::lattice::Source;
use super::leet;
use super::own_word::{self, Finder};

const SHORTEST_WORD: usize = 3;
const SHORTEST_NUMBER: usize = 4;
/// Parts that say nothing about their owner.
const GENERIC: [&[u8]; 9] = [b"com", b"org", b"net", b"edu", b"gov", b"www", b"http", b"https", b"the"];

/// Flags, above the symbol in the low byte.
const STARTS_ENTRY: u16 = 1 << 8;
const STARTS_PART: u16 = 1 << 9;
/// The end of an address, such as `com`, may end a piece but not start one.
const IS_SUFFIX: u16 = 1 << 10;

#[derive(Default)]
pub struct Context {
    symbols: Vec<u16>,
    /// Bit `symbol % 64` is set for each symbol that starts a part.
    initials: u64,
}

impl Context {
    pub fn new<'a>(entries: impl Iterator<Item = &'a str>) -> Self {
        let (mut context, mut folded) = (Self::default(), Vec::new());
        for entry in entries {
            context.symbols.reserve(entry.len().max(64));
            let is_address = entry.bytes().any(|byte| byte == b'@') || entry.contains("://");
            let fold = |character| (character, Folded::of(character));
            if entry.is_ascii() {
                context.add(
                    entry.bytes().map(|byte| (char::from(byte), Folded::of_ascii(byte))),
                    Spelling::Folded,
                    is_address,
                );
                continue;
            }
            folded.clear();
            if is_nfkc_quick(entry.chars()) == IsNormalized::Yes {
                folded.extend(entry.chars().map(fold));
            } else {
                // One character can become 18, which no name needs.
                folded.extend(entry.nfkc().take(entry.chars().count() * 5 / 4 + 1).map(fold));
            }
            context.add(folded.iter().copied(), Spelling::Folded, is_address);
            if folded.iter().any(|(_, folded)| folded.spelled_out().is_some()) {
                context.add(folded.iter().copied(), Spelling::SpelledOut, is_address);
            }
        }
        context
    }

    /// Parts end at dividers, between letters and digits, and before the capital in `ZorblaxCloud`.
    #[inline(always)]
    fn add(&mut self, characters: impl Iterator<Item = (char, Folded)>, spelling: Spelling, is_address: bool) {
        let (mut flags, mut previous, mut last_label) = (STARTS_ENTRY | STARTS_PART, ' ', None);
        for (character, folded) in characters {
            if u8::try_from(character).is_ok_and(is_divider) {
                flags |= STARTS_PART;
                last_label = (character == '.').then_some(self.symbols.len());
                continue;
            }
            let is_new_part = (previous.is_ascii_digit() != character.is_ascii_digit())
                | (previous.is_ascii_lowercase() & character.is_ascii_uppercase());
            flags |= u16::from(is_new_part) * STARTS_PART;
            for &symbol in spelling.symbols(&folded) {
                self.initials |= u64::from(flags != 0) << (symbol % 64);
                self.symbols.push(u16::from(symbol) | std::mem::take(&mut flags));
            }
            previous = character;
        }
        if let Some(suffix) = last_label.filter(|_| is_address).and_then(|start| self.symbols.get_mut(start)) {
            *suffix |= IS_SUFFIX;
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
        finder.spend(self.symbols.len() / 16);
        for (index, &symbol) in self.symbols.iter().enumerate() {
            if symbol & (STARTS_PART | IS_SUFFIX) == STARTS_PART && reads_as(typed, symbol as u8) && finder.spend(1) {
                self.follow(finder, start, index);
            }
        }
    }

    /// Compares the text with the parts from `first` on, and finds a piece at the end of each.
    fn follow(&self, finder: &mut Finder, start: usize, first: usize) {
        let (text, mut index) = (finder.text, first);
        for position in start..text.end() {
            if position % 4 == 3 && !finder.spend(1) {
                return;
            }
            let typed = text.symbols[position];
            if !reads_as(typed, self.symbols[index] as u8) {
                if is_divider(typed) {
                    continue;
                }
                return;
            }
            index += 1;
            let next = self.symbols.get(index).copied().unwrap_or(STARTS_ENTRY | STARTS_PART);
            let ends_entry = next & STARTS_ENTRY != 0;
            let is_everything = ends_entry && self.symbols[first] & STARTS_ENTRY != 0;
            let is_password = start == 0 && position + 1 == text.end();
            if (is_everything && is_password) || (next & STARTS_PART != 0 && is_telling(&self.symbols[first..index])) {
                finder.add(start..position + 1, Source::Context, own_word::COST);
            }
            if ends_entry {
                return;
            }
        }
    }
}

#[inline]
fn reads_as(typed: u8, symbol: u8) -> bool {
    typed == symbol || leet::letters(typed).0.contains(&symbol)
}

fn is_telling(parts: &[u16]) -> bool {
    let symbols = || parts.iter().map(|&symbol| symbol as u8);
    let is_number = symbols().take(SHORTEST_NUMBER).all(|symbol| symbol.is_ascii_digit());
    parts.len() >= if is_number { SHORTEST_NUMBER } else { SHORTEST_WORD }
        && !GENERIC.iter().any(|word| word.len() == parts.len() && symbols().eq(word.iter().copied()))
}
