//! How to read the lines of one list, once that has been worked out.

use leaksieve_core::HashKind;

use super::table::{Content, Table};
use super::{Encoding, Format};

#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub grammar: Grammar,
    /// For the bytes in `$HEX[..]`. The rest of the text is decoded already.
    pub(super) encoding: Option<Encoding>,
    /// Most passwords begin with a space, so that is padding too.
    pub(super) is_indented: bool,
    /// What pads the end of a line besides spaces and tabs: the separator before a spreadsheet's empty column.
    pub(super) padding: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    /// A list that was only guessed to be plain is refused if another format turns up in it.
    Plain {
        is_guess: bool,
    },
    /// If the counts are a guess, each whole line may be a passphrase.
    Counted {
        is_guess: bool,
    },
    Hashes(HashKind),
    Range(HashKind, u32),
    /// Hashes of either kind, and accounts. A tool's dump also has lines about other things.
    AnyHashes {
        is_dump: bool,
    },
    Table(Table),
}

impl From<Grammar> for Syntax {
    fn from(grammar: Grammar) -> Self {
        Self { grammar, encoding: None, is_indented: false, padding: b' ' }
    }
}

impl Syntax {
    pub fn format(&self) -> Format {
        match self.grammar {
            Grammar::Plain { .. } => Format::Plain,
            Grammar::Counted { .. } => Format::Counted,
            Grammar::Hashes(kind) => Format::Hashes(kind),
            Grammar::Range(..) => Format::Ranges,
            Grammar::AnyHashes { .. } | Grammar::Table(_) => Format::Columns,
        }
    }

    pub(super) fn without_padding<'t>(&self, mut text: &'t [u8]) -> &'t [u8] {
        while let [rest @ .., last] = text
            && (matches!(last, b' ' | b'\t') || *last == self.padding)
        {
            text = rest;
        }
        text
    }

    pub fn holds_hashes(&self) -> bool {
        match self.grammar {
            Grammar::Plain { .. } | Grammar::Counted { .. } => false,
            Grammar::Table(table) => table.content != Content::Passwords,
            Grammar::Hashes(_) | Grammar::Range(..) | Grammar::AnyHashes { .. } => true,
        }
    }
}
