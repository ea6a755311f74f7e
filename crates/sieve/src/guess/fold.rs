//! Reduces characters to the bytes that the model knows, called symbols.
//!
//! Case and accents are dropped. A Cyrillic letter becomes the QWERTY key that it sits on, so `пароль` and `gfhjkm` are
//! one word, and walks over a Russian keyboard need no layout of their own. Other scripts stay UTF-8.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// The keys of `а` to `я`.
const RUSSIAN_KEYS: &[u8; 32] = b"f,dult;pbqrkvyjghcnea[wxio]sm'.z";
const RUSSIAN_IN_LATIN: [&str; 32] = [
    "a", "b", "v", "g", "d", "e", "zh", "z", "i", "y", "k", "l", "m", "n", "o", "p", "r", "s", "t", "u", "f", "h",
    "ts", "ch", "sh", "sch", "", "y", "", "e", "yu", "ya",
];

/// The trie keeps the symbol 0 for itself.
#[inline]
pub fn ascii_symbol(byte: u8) -> u8 {
    byte.to_ascii_lowercase().max(1)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Latin,
    Accented,
    Cyrillic,
    OtherLetter,
    NotLetter,
}

#[derive(Clone, Copy)]
pub struct Folded {
    bytes: [u8; 4],
    length: u8,
    pub lower: char,
    pub kind: Kind,
}

impl Folded {
    #[inline(always)]
    pub fn of(character: char) -> Self {
        let one = |symbol, lower, kind| Self { bytes: [symbol, 0, 0, 0], length: 1, lower, kind };
        let russian = |index: u32| {
            let lower = char::from_u32('а' as u32 + index).unwrap_or(character);
            one(RUSSIAN_KEYS[index as usize], lower, Kind::Cyrillic)
        };
        match character {
            '\0'..='\x7f' => Self::of_ascii(character as u8),
            'А'..='я' => russian((character as u32 - 'А' as u32) % 32),
            'ё' | 'Ё' => one(b't', 'ё', Kind::Cyrillic),
            // `§`, `°` and the like share one symbol, so that each is one step of a walk.
            '\u{80}'..='\u{bf}' => one(0x7f, character, Kind::NotLetter),
            // Scripts without case skip Unicode's tables, which are slow.
            '\u{5d0}'..='\u{109f}' | '\u{3041}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' => {
                Self::unchanged(character, Kind::OtherLetter)
            }
            '\u{1f000}'..='\u{1ffff}' => Self::unchanged(character, Kind::NotLetter),
            _ => Self::of_rare(character),
        }
    }

    #[inline(always)]
    pub fn of_ascii(byte: u8) -> Self {
        let kind = if byte.is_ascii_alphabetic() { Kind::Latin } else { Kind::NotLetter };
        Self { bytes: [ascii_symbol(byte), 0, 0, 0], length: 1, lower: byte.to_ascii_lowercase().into(), kind }
    }

    fn of_rare(character: char) -> Self {
        let lower = character.to_lowercase().next().unwrap_or(character);
        let [first, second] = match lower {
            'ß' => *b"ss",
            'æ' => *b"ae",
            'œ' => *b"oe",
            'ø' => [b'o', 0],
            'ł' => [b'l', 0],
            'đ' | 'ð' => [b'd', 0],
            'ı' => [b'i', 0],
            'ς' => return Self::unchanged('σ', Kind::OtherLetter),
            _ => {
                let mut base = None;
                decompose_canonical(lower, |part| _ = base.get_or_insert(part));
                match base.unwrap_or(lower) {
                    base @ 'a'..='z' => [base as u8, 0],
                    base if base.is_lowercase() => return Self { lower, ..Self::unchanged(base, Kind::OtherLetter) },
                    base if is_combining_mark(base) => return Self::unchanged(lower, Kind::OtherLetter),
                    _ => return Self::unchanged(lower, Kind::NotLetter),
                }
            }
        };
        Self { bytes: [first, second, 0, 0], length: 1 + u8::from(second != 0), lower, kind: Kind::Accented }
    }

    fn unchanged(lower: char, kind: Kind) -> Self {
        let mut bytes = [0; 4];
        let length = lower.encode_utf8(&mut bytes).len() as u8;
        Self { bytes, length, lower, kind }
    }

    #[inline]
    pub fn symbols(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    /// How the letter is written by those who have only `a` to `z`, where that differs from its symbols.
    pub fn spelled_out(&self) -> Option<&'static str> {
        match self.lower {
            'ä' => Some("ae"),
            'ö' | 'ø' => Some("oe"),
            'ü' => Some("ue"),
            'å' => Some("aa"),
            'ё' => Some("e"),
            'а'..='я' => Some(RUSSIAN_IN_LATIN[self.lower as usize - 'а' as usize]),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Spelling {
    /// `Müller` is `muller`, and `Иван` is `bdfy`.
    Folded,
    /// `Müller` is `mueller`, and `Иван` is `ivan`.
    SpelledOut,
}

impl Spelling {
    #[inline]
    pub fn symbols(self, folded: &Folded) -> &[u8] {
        match self {
            Self::Folded => folded.symbols(),
            Self::SpelledOut => folded.spelled_out().map_or(folded.symbols(), str::as_bytes),
        }
    }

    pub fn of(self, characters: impl Iterator<Item = char>) -> Vec<u8> {
        let mut symbols = Vec::new();
        characters.for_each(|character| symbols.extend_from_slice(self.symbols(&Folded::of(character))));
        symbols
    }
}

/// What divides the parts of a name or an address.
#[inline]
pub fn is_divider(symbol: u8) -> bool {
    matches!(symbol, b' ' | b'\t' | b'.' | b'-' | b'_' | b'@' | b'+' | b',' | b'/' | b':' | b'\'' | b'&')
}
