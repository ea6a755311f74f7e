//! Reduces characters to the bytes that the model knows, called symbols.
//!
//! Case and accents are dropped. Cyrillic and Hangul become the QWERTY keys that type them, so `пароль` and `gfhjkm` are
//! one word, as are `사랑` and `tkfkd`. Other scripts stay UTF-8.

/// The keys of `а` to `я`.
const RUSSIAN_KEYS: &[u8; 32] = b"f,dult;pbqrkvyjghcnea[wxio]sm'.z";
const RUSSIAN_IN_LATIN: [&str; 32] = [
    "a", "b", "v", "g", "d", "e", "zh", "z", "i", "y", "k", "l", "m", "n", "o", "p", "r", "s", "t", "u", "f", "h",
    "ts", "ch", "sh", "sch", "", "y", "", "e", "yu", "ya",
];

/// The keys of Hangul's first consonants, vowels and last consonants on the two-set layout, in Unicode's order and
/// without shift. A space is no key.
const HANGUL_FIRSTS: &[u8; 19] = b"rrseefaqqttdwwczxvg";
const HANGUL_VOWELS: &[u8; 2 * 21] = b"k o i o j p u p h hkhohly n njnpnlb m mll ";
const HANGUL_LASTS: &[u8; 2 * 28] = b"  r r rts swsge f frfafqftfxfvfga q qtt t d w c z x v g ";

/// The trie keeps the symbol 0 for itself.
#[inline]
pub fn ascii_symbol(byte: u8) -> u8 {
    byte.to_ascii_lowercase().max(1)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Latin,
    Accented,
    /// A letter that folds to the keys that type it.
    Keyed,
    OtherLetter,
    NotLetter,
}

#[derive(Clone, Copy)]
pub struct Folded {
    bytes: [u8; 5],
    length: u8,
    pub lower: char,
    pub kind: Kind,
}

impl Folded {
    #[inline(always)]
    pub fn of(character: char) -> Self {
        let one = |symbol, lower, kind| Self { bytes: [symbol, 0, 0, 0, 0], length: 1, lower, kind };
        let russian = |index: u32| {
            let lower = char::from_u32('а' as u32 + index).unwrap_or(character);
            one(RUSSIAN_KEYS[index as usize], lower, Kind::Keyed)
        };
        match character {
            '\0'..='\x7f' => Self::of_ascii(character as u8),
            'А'..='я' => russian((character as u32 - 'А' as u32) % 32),
            'ё' | 'Ё' => one(b't', 'ё', Kind::Keyed),
            'і' | 'І' => one(b's', 'і', Kind::Keyed),
            'ї' | 'Ї' => one(b']', 'ї', Kind::Keyed),
            'є' | 'Є' => one(b'\'', 'є', Kind::Keyed),
            'ґ' | 'Ґ' => one(b'u', 'ґ', Kind::Keyed),
            '\u{1100}'..='\u{1112}' | '\u{1161}'..='\u{1175}' | '\u{11a8}'..='\u{11c2}' | '가'..='힣' => {
                Self::of_hangul(character)
            }
            // `§`, `°` and the like share one symbol, so that each is one step of a walk.
            '\u{80}'..='\u{bf}' => one(0x7f, character, Kind::NotLetter),
            // Scripts without case skip Unicode's tables, which are slow.
            '\u{5d0}'..='\u{109f}' | '\u{3041}'..='\u{9fff}' => Self::unchanged(character, Kind::OtherLetter),
            '\u{1f000}'..='\u{1ffff}' => Self::unchanged(character, Kind::NotLetter),
            _ => Self::of_rare(character),
        }
    }

    #[inline(always)]
    pub fn of_ascii(byte: u8) -> Self {
        let kind = if byte.is_ascii_alphabetic() { Kind::Latin } else { Kind::NotLetter };
        Self { bytes: [ascii_symbol(byte), 0, 0, 0, 0], length: 1, lower: byte.to_ascii_lowercase().into(), kind }
    }

    /// Takes a syllable or one of its letters.
    fn of_hangul(character: char) -> Self {
        let vowel = |index: usize| HANGUL_VOWELS.as_chunks::<2>().0[index];
        let last = |index: usize| HANGUL_LASTS.as_chunks::<2>().0[index];
        let keys = match character as usize {
            code @ ..=0x1112 => [[HANGUL_FIRSTS[code - 0x1100], b' '], *b"  ", *b"  "],
            code @ ..=0x1175 => [vowel(code - 0x1161), *b"  ", *b"  "],
            code @ ..=0x11c2 => [last(code - 0x11a7), *b"  ", *b"  "],
            code => {
                let index = code - '가' as usize;
                [[HANGUL_FIRSTS[index / (21 * 28)], b' '], vowel(index / 28 % 21), last(index % 28)]
            }
        };
        let mut folded = Self { bytes: [0; 5], length: 0, lower: character, kind: Kind::Keyed };
        for &key in keys.as_flattened().iter().filter(|&&key| key != b' ') {
            folded.bytes[usize::from(folded.length)] = key;
            folded.length += 1;
        }
        folded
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
                match crate::unicode::base(lower) {
                    base @ 'a'..='z' => [base as u8, 0],
                    base if base.is_lowercase() => return Self { lower, ..Self::unchanged(base, Kind::OtherLetter) },
                    // Combining marks.
                    '\u{300}'..='\u{36f}'
                    | '\u{483}'..='\u{489}'
                    | '\u{591}'..='\u{5c7}'
                    | '\u{1ab0}'..='\u{1aff}'
                    | '\u{1dc0}'..='\u{1dff}'
                    | '\u{20d0}'..='\u{20ff}'
                    | '\u{fe20}'..='\u{fe2f}' => return Self::unchanged(lower, Kind::OtherLetter),
                    _ => return Self::unchanged(lower, Kind::NotLetter),
                }
            }
        };
        Self { bytes: [first, second, 0, 0, 0], length: 1 + u8::from(second != 0), lower, kind: Kind::Accented }
    }

    fn unchanged(lower: char, kind: Kind) -> Self {
        let mut bytes = [0; 5];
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
            'і' => Some("i"),
            'ї' => Some("yi"),
            'є' => Some("ye"),
            'ґ' => Some("g"),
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
