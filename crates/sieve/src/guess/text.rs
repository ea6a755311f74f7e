//! A password as symbols, with what folding dropped kept beside them.

use super::fold::{Folded, Kind, ascii_symbol};

/// Running totals of what stands before a position, so that those of any piece are one subtraction.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub letters: u16,
    pub capitals: u16,
    pub digits: u16,
    pub others: u16,
    /// Accents, and changes between letters that fold to their keys and others, which count twice.
    pub oddities: u16,
}

impl Tally {
    #[inline]
    fn add(&mut self, is_letter: bool, is_capital: bool, is_digit: bool) {
        self.letters += u16::from(is_letter);
        self.capitals += u16::from(is_capital);
        self.digits += u16::from(is_digit);
        self.others += u16::from(!is_letter & !is_digit);
    }
}

#[derive(Default)]
pub struct Text {
    pub symbols: Vec<u8>,
    /// For each symbol, the low 16 bits of its character in lower case.
    pub codes: Vec<u16>,
    /// One more than there are symbols.
    tallies: Vec<Tally>,
    /// Whether the password goes on after the last symbol.
    pub is_cut: bool,
}

impl Text {
    /// Takes up to `most` characters of `password`.
    pub fn read(&mut self, password: &str, most: usize) {
        self.wipe();
        self.tallies.push(Tally::default());
        match &password.as_bytes()[..password.len().min(most)] {
            start if start.is_ascii() => {
                self.read_ascii(start);
                self.is_cut = start.len() < password.len();
            }
            _ => {
                let mut characters = password.chars();
                self.read_any(characters.by_ref().take(most));
                self.is_cut = characters.next().is_some();
            }
        }
    }

    /// What `read_any` does, several times as fast.
    fn read_ascii(&mut self, bytes: &[u8]) {
        self.symbols.extend(bytes.iter().map(|&byte| ascii_symbol(byte)));
        self.codes.extend(self.symbols.iter().map(|&symbol| u16::from(symbol)));
        let mut tally = Tally::default();
        self.tallies.extend(bytes.iter().map(move |&byte| {
            // Subtractions, since branches on the kind of a random character are mispredicted.
            let is_within = |byte: u8, first: u8, count: u8| byte.wrapping_sub(first) < count;
            tally.add(is_within(byte | 0x20, b'a', 26), is_within(byte, b'A', 26), is_within(byte, b'0', 10));
            tally
        }));
    }

    fn read_any(&mut self, characters: impl Iterator<Item = char>) {
        let (mut tally, mut was_keyed) = (Tally::default(), None);
        for character in characters {
            let folded = Folded::of(character);
            let (is_letter, is_keyed) = (folded.kind != Kind::NotLetter, folded.kind == Kind::Keyed);
            let changes_script = is_letter && was_keyed.replace(is_keyed) == Some(!is_keyed);
            tally.oddities += u16::from(folded.kind == Kind::Accented) + 2 * u16::from(changes_script);
            tally.add(is_letter, is_letter && folded.lower != character, character.is_ascii_digit());
            for &symbol in folded.symbols() {
                self.symbols.push(symbol);
                self.codes.push(folded.lower as u16);
                self.tallies.push(tally);
            }
        }
    }

    /// The buffers outlive a check, and the password should not.
    pub fn wipe(&mut self) {
        self.symbols.fill(0);
        self.codes.fill(0);
        self.symbols.clear();
        self.codes.clear();
        self.tallies.clear();
    }

    #[inline]
    pub fn end(&self) -> usize {
        self.symbols.len()
    }

    /// The symbol at `position`, or 0 outside the text.
    #[inline]
    pub fn at(&self, position: usize) -> u8 {
        self.symbols.get(position).copied().unwrap_or(0)
    }

    #[inline]
    pub fn before(&self, position: usize) -> Tally {
        self.tallies[position]
    }

    #[inline]
    pub fn between(&self, start: usize, end: usize) -> Tally {
        let (start, end) = (self.tallies[start], self.tallies[end]);
        Tally {
            letters: end.letters - start.letters,
            capitals: end.capitals - start.capitals,
            digits: end.digits - start.digits,
            others: end.others - start.others,
            oddities: end.oddities - start.oddities,
        }
    }

    #[inline]
    pub fn is_capital(&self, position: usize) -> bool {
        self.between(position, position + 1).capitals > 0
    }

    /// What is likely to come next depends on how long the password is so far, and on whether it has had a capital,
    /// a digit and anything else.
    #[inline]
    pub fn stage(&self, position: usize) -> usize {
        let Tally { capitals, digits, others, .. } = self.before(position);
        let length = usize::from(position >= 6) + usize::from(position >= 10) + usize::from(position >= 13);
        let has_other = others > 0;
        8 * length + 4 * usize::from(capitals > 0) + 2 * usize::from(digits > 0) + usize::from(has_other)
    }

    /// How many symbols the character at `position` has. A repeat may end within a character, where this gives 0.
    #[inline]
    pub fn character_length(&self, position: usize) -> usize {
        match self.at(position).leading_ones() {
            0 => 1,
            1 => 0,
            length => length as usize,
        }
    }

    /// How many digits in a row start at `position`, up to `most`.
    #[inline]
    pub fn digits_at(&self, position: usize, most: usize) -> usize {
        self.symbols.iter().skip(position).take(most).take_while(|symbol| symbol.is_ascii_digit()).count()
    }

    /// The value of `length` digits.
    #[inline]
    pub fn number(&self, position: usize, length: usize) -> usize {
        self.symbols[position..position + length].iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'))
    }
}
