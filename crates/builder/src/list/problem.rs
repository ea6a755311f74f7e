//! Why a line is refused, and the cure. No message quotes the line.

use std::fmt::Display;

use leaksieve_core::HashKind;

use super::cells::Separators;
use super::shape::Shape;
use crate::{Code, Error};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    // Not a list at all.
    Empty,
    TooLong,
    Binary,
    ZeroBytes,
    Html,
    /// Holds the name of its format.
    Export(&'static str),
    // Among hashes.
    /// Holds the kind that was found.
    WrongHash(HashKind),
    /// Holds the kind that was wanted, unless either would do.
    NotAHash(Option<HashKind>),
    NotARangeLine,
    UnknownRange,
    DamagedAccount,
    UnknownLayout,
    UnannouncedHashes,
    // Among passwords.
    NotUtf8,
    NotCounted,
    MayBeCounted,
    /// Holds what turned up below the passwords.
    Mixed(&'static str),
    Columns(Separators),
    // Among columns.
    UnknownSeparator,
    UnknownColumn,
    SameColumn,
    TooFewColumns,
    FaultyQuotes,
    NotACount,
    /// Where counts are to be stored.
    NoCount,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    /// From 1, within the text that was read.
    pub line: u64,
    pub problem: Problem,
}

impl Problem {
    pub fn on(self, line: u64) -> BadLine {
        BadLine { line, problem: self }
    }

    /// What is wrong with a line of this shape where a hash of the `wanted` kind should be.
    pub(super) fn among_hashes(shape: Shape, wanted: Option<HashKind>) -> Self {
        match shape {
            Shape::Html => Self::Html,
            Shape::Hash { kind, .. } | Shape::RangeLine(kind) if wanted.is_some_and(|wanted| wanted != kind) => {
                Self::WrongHash(kind)
            }
            _ => Self::NotAHash(wanted),
        }
    }

    fn error(self) -> Error {
        let name = |kind| if kind == HashKind::Sha1 { "a SHA-1" } else { "an NTLM hash" };
        let (cause, cure): (&str, &str) = match self {
            Self::Empty => ("no entries", "check that this is the right list, and is whole"),
            Self::TooLong => ("the line is over 1 MB", "give a text file with one entry a line"),
            Self::Binary => (
                "NUL or control bytes, as in an archive, a filter or another binary file",
                "unpack it first (only gzip and bzip2 are read directly), give {encoding} if it is UTF-16 with no \
                 byte-order mark, or remove the line",
            ),
            Self::ZeroBytes => ("a stretch of zero bytes, as a crash or a cut download leaves", "fetch the list again"),
            Self::Html => ("this is HTML, probably an error page saved by mistake", "download it again"),
            Self::Export(format) => (
                &format!("this is {format}"),
                "save the passwords one a line or as CSV, or give {format=plain} if every line is a password",
            ),
            Self::WrongHash(found) => (
                &format!("this is {} by its length, which is not the kind that was asked for", name(found)),
                &format!("give {{hash={}}} if they all are, or {{format=plain}} if they are passwords", found.as_str()),
            ),
            Self::NotAHash(Some(kind)) => (
                &format!("expected {} as HASH or HASH:COUNT", name(kind)),
                "remove the line or fetch the list again; give {column} if it has more columns, or {format=plain} if \
                 it holds passwords",
            ),
            Self::NotAHash(None) => (
                "expected a SHA-1, an NTLM hash or an account with its hash",
                "remove the line, give {column} if the list has columns, or leave out {hashes} if these are passwords",
            ),
            Self::NotARangeLine => ("expected the end of a hash, and a count", "download this range again"),
            Self::UnknownRange => (
                "this is one range of Have I Been Pwned, whose rows lack the first five digits of the hash",
                "name the file after them, as in 5BAA6.txt",
            ),
            Self::DamagedAccount => ("this account's NTLM hash is missing or cut", "dump it again, or remove the line"),
            Self::UnknownLayout => (
                "the line may hold a hash, but is not one account in a known layout",
                "give each account a line and each export a run of its own, give {column}, or remove the line",
            ),
            Self::UnannouncedHashes => {
                ("these look like hashes", "give {hashes=true}, or {format=plain} if they are passwords")
            }
            Self::NotUtf8 => ("not UTF-8", "save the file as UTF-8"),
            Self::NotCounted => ("expected a count and a password", "remove the line, or give {format=plain}"),
            Self::MayBeCounted => (
                "the lines begin with numbers that may be counts",
                "give {format=counted}, or {format=plain} if each whole line is a password",
            ),
            Self::Mixed(other) => (
                &format!("the list seems to mix passwords and {other}"),
                "give them as separate files, or give {format=plain} if every line is a password",
            ),
            Self::Columns(separators) => (
                "the lines seem to have several columns, or quotes",
                &format!(
                    "give {{separator={separators}}} and the passwords' {{column}}, by its number or its name, or \
                     {{format=plain}} if each whole line is a password"
                ),
            ),
            Self::UnknownSeparator => ("it is not clear what separates the columns", "give {separator}"),
            Self::UnknownColumn => {
                ("no header has this column's name just once", "check {separator} and the name, or give a number")
            }
            Self::SameColumn => ("the passwords are in one column with the counts or names", "check {column}"),
            Self::TooFewColumns => ("too few columns", "check {separator} and {column}, or remove the line"),
            Self::FaultyQuotes => (
                "the quotes around this password do not match, or it holds a line break",
                "double each quote within a quoted cell, or remove the line",
            ),
            Self::NotACount => ("the count is not a whole number", "check {countColumn}, or remove the line"),
            Self::NoCount => return crate::build::uncounted_error(),
        };
        Code::BadInput.error(cause).cure(cure)
    }
}

impl BadLine {
    /// The error for this line of a text that follows `lines_before` others in the input `name`.
    pub fn error(self, name: impl Display, lines_before: u64) -> Error {
        self.problem.error().within(format_args!("{name}, line {}", lines_before + self.line))
    }
}
