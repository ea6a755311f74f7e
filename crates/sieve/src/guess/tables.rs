//! The costs that training learns, other than those of tokens.
//!
//! They are one array of bytes. Each row of each table is a probability distribution over the choices in it.

/// Eighths of a bit: -8 log2 of a probability.
pub type Cost = i16;
pub const BIT: Cost = 8;

/// An index into the array of costs.
pub type Choice = u32;
/// Stands where a piece has no choice to make. It costs nothing.
pub const NO_CHOICE: Choice = 0;

/// Each piece has a class, and each class has a cost of following each other class.
pub const CLASSES: usize = 48;

pub mod class {
    /// The start and the end of the password.
    pub const EDGE: u8 = 0;
    pub const SAME_SYMBOL: u8 = 1;
    pub const SHORT_NUMBER: u8 = 2;
    pub const LONG_NUMBER: u8 = 3;
    pub const YEAR: u8 = 4;
    pub const DATE: u8 = 5;
    pub const REPEAT: u8 = 6;
    pub const SEQUENCE: u8 = 7;
    /// Tokens that are common instances of a pattern, such as `aaaa` and `qwerty`.
    pub const REPEAT_TOKEN: u8 = 8;
    pub const SEQUENCE_TOKEN: u8 = 9;
    pub const DATE_TOKEN: u8 = 10;
    /// Words and characters of scripts that the leaked lists lack.
    pub const FOREIGN: u8 = 11;
    /// Words of the dictionaries and lists that the leaks have little or nothing of.
    pub const WORD: u8 = 12;
    /// Two or more words, at what they cost as a sentence.
    pub const SENTENCE: u8 = 13;
    /// Training sorts all other tokens into the classes from this one on, by the company that they keep.
    pub const FIRST_LEARNED: u8 = 14;
}

#[derive(Clone, Copy)]
pub struct Table {
    pub start: usize,
    pub rows: usize,
    pub width: usize,
}

impl Table {
    const fn followed_by(self, rows: usize, width: usize) -> Self {
        Self { start: self.end(), rows, width }
    }

    pub const fn end(self) -> usize {
        self.start + self.rows * self.width
    }

    /// The last row and the last column also stand for all beyond them.
    #[inline]
    pub fn choice(self, row: usize, column: usize) -> Choice {
        (self.start + row.min(self.rows - 1) * self.width + column.min(self.width - 1)) as Choice
    }
}

/// The kinds of beginning that `Text::stage` tells apart.
pub const STAGES: usize = 32;
/// The stages of ten or more symbols that are all small letters.
pub const SMALL_LETTER_STAGES: [usize; 2] = [16, 24];

/// The class of the next piece, by the stage and the class of the last.
pub const NEXT_CLASS: Table = Table { start: 1, rows: STAGES * CLASSES, width: CLASSES };
pub const CAPITALS: Table = NEXT_CLASS.followed_by(15, 5);
pub const NUMBER_LENGTH: Table = CAPITALS.followed_by(2, 16);
/// A number's first two digits, by its length.
pub const NUMBER_START: Table = NUMBER_LENGTH.followed_by(14, 100);
pub const DATE_FORM: Table = NUMBER_START.followed_by(1, 16);
/// From 1900 on, alone and in a date.
pub const YEAR: Table = DATE_FORM.followed_by(2, 150);
pub const REPEAT_SOURCE: Table = YEAR.followed_by(1, 7);
pub const REPEAT_LENGTH: Table = REPEAT_SOURCE.followed_by(7, 16);
pub const SEQUENCE_KIND: Table = REPEAT_LENGTH.followed_by(1, 8);
pub const SEQUENCE_LENGTH: Table = SEQUENCE_KIND.followed_by(8, 12);

pub const TABLES: [Table; 10] = [
    NEXT_CLASS,
    CAPITALS,
    NUMBER_LENGTH,
    NUMBER_START,
    DATE_FORM,
    YEAR,
    REPEAT_SOURCE,
    REPEAT_LENGTH,
    SEQUENCE_KIND,
    SEQUENCE_LENGTH,
];
pub const CHOICES: usize = SEQUENCE_LENGTH.end();

/// The cost of one of `count` equally likely things, to within a quarter of a bit.
#[inline]
pub fn one_of(count: u64) -> Cost {
    let count = count.max(1);
    let whole_bits = count.ilog2();
    let eighths = (count << 3 >> whole_bits) & 7;
    (whole_bits * 8 + eighths as u32) as Cost
}
