//! Why a line is refused, and the cure. No message quotes the line.

use std::fmt::Display;

use leaksieve_core::HashKind;

use super::shape::Shape;
use crate::{Code, Error};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    // Not a list at all.
    Empty,
    TooLong,
    Binary,
    ZeroBytes,
    Tar,
    Filter,
    Html,
    Xml,
    Json,
    // Among hashes.
    /// Holds the kind that was found.
    WrongHash(HashKind),
    OtherHashes,
    /// Holds the kind that was wanted, unless either would do.
    NotAHash(Option<HashKind>),
    NotARangeLine(HashKind),
    UnknownRange,
    DamagedAccount,
    UnannouncedHashes,
    // Among passwords.
    NotCounted,
    HashesAmongPasswords,
    CountsAmongPasswords,
    ColumnsAmongPasswords,
    /// Holds the settings that read them.
    Columns(String),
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
        const SEPARATELY: &str = "give them as separate files, or give {format=plain} if every line is a password";
        const NOT_HASHES: &str =
            "remove the line or download the list again, or give {format=plain} if it holds passwords";
        let (cause, cure) = match self {
            Self::Empty => ("no entries", "check that this is the right list, and is whole"),
            Self::TooLong => ("the line is over 1 MB", "give a text file with one entry a line"),
            Self::Binary => (
                "NUL or control bytes, as in an archive or other binary file",
                "unpack it first (only gzip and bzip2 are read directly), give {encoding} if it is UTF-16 with no \
                 byte-order mark, or remove the line",
            ),
            Self::ZeroBytes => (
                "a stretch of zero bytes, where a crash or an unfinished download has left out part of the list",
                "fetch the list again, or remove the line",
            ),
            Self::Tar => ("this is a tar archive", "unpack it with tar -xf, and give the lists in it"),
            Self::Filter => (
                "this is a leaksieve filter, which cannot be turned back into a list",
                "give the lists that it was made of",
            ),
            Self::Html => ("this is HTML, probably an error page saved by mistake", "download it again"),
            Self::Xml => (
                "this is XML: an export, or an error page saved by mistake",
                "save the passwords one a line or as CSV, or give {format=plain} if every line is a password",
            ),
            Self::Json => (
                "this is JSON",
                "save the passwords one a line (jq -r does that) or as CSV, or give {format=plain} if every line is a \
                 password",
            ),
            Self::WrongHash(HashKind::Ntlm) => (
                "this is an NTLM or MD5 hash, where a SHA-1 was expected",
                "give {hash=ntlm} if they are all NTLM, or {format=plain} if they are passwords",
            ),
            Self::WrongHash(HashKind::Sha1) => (
                "this is a SHA-1, where an NTLM hash was expected",
                "give {hash=sha1} if they are all SHA-1, or {format=plain} if they are passwords",
            ),
            Self::OtherHashes => (
                "these look like hashes, but not SHA-1s or NTLM hashes written as HASH or HASH:COUNT",
                "convert them, or give {format=plain} if they are passwords",
            ),
            Self::NotAHash(Some(HashKind::Sha1)) => ("expected a SHA-1 as HASH or HASH:COUNT", NOT_HASHES),
            Self::NotAHash(Some(HashKind::Ntlm)) => ("expected an NTLM hash as HASH or HASH:COUNT", NOT_HASHES),
            Self::NotAHash(None) => (
                "expected a SHA-1, an NTLM hash or a line of pwdump output",
                "remove the line, or leave out {hashes} if these are passwords",
            ),
            Self::NotARangeLine(HashKind::Sha1) => ("expected 35 hex digits and a count", "download this range again"),
            Self::NotARangeLine(HashKind::Ntlm) => ("expected 27 hex digits and a count", "download this range again"),
            Self::UnknownRange => (
                "this is one range of Have I Been Pwned, whose rows lack the first five digits of the hash",
                "name the file after them, as in 5BAA6.txt",
            ),
            Self::DamagedAccount => ("this account's NTLM hash is missing or cut", "dump it again, or remove the line"),
            Self::UnannouncedHashes => {
                ("these look like hashes", "give {hashes=true}, or {format=plain} if they are passwords")
            }
            Self::NotCounted => (
                "expected a count, a space and a password",
                "remove the line, or give {format=plain} if the list has no counts",
            ),
            Self::HashesAmongPasswords => ("the list seems to mix passwords and hashes", SEPARATELY),
            Self::CountsAmongPasswords => ("the list seems to mix bare passwords and counted ones", SEPARATELY),
            Self::ColumnsAmongPasswords => (
                "the list seems to mix bare passwords and lines with several columns",
                "move those lines to a file that is read with {separator} and {column}, or give {format=plain} if \
                 every line is a password",
            ),
            Self::Columns(settings) => {
                let cure = format!("give {settings}, or {{format=plain}} if each whole line is a password");
                return Code::BadInput.error("the lines seem to have several columns, or quotes").cure(cure);
            }
            Self::UnknownSeparator => ("it is not clear what separates the columns", "give {separator}"),
            Self::UnknownColumn => (
                "there is no header that has this column's name just once",
                "check {column}, {countColumn} and {separator}, or give the column's number",
            ),
            Self::SameColumn => ("the passwords and the counts are in one column", "check {column} and {countColumn}"),
            Self::TooFewColumns => {
                ("the line has too few columns", "check {separator} and {column}, or remove the line")
            }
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
