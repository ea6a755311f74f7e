//! Why a line is refused, and the cure. No message quotes the line.

use std::fmt::Display;

use crate::{Code, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    TooLong,
    Binary,
    Html,
    Ntlm,
    OtherHashes,
    NotAHash,
    NotARangeRow,
    UnknownRange,
    NotCounted,
    HashesAmongPasswords,
    MaybeCounted,
    Table,
}

#[derive(Clone, Copy, Debug)]
pub struct BadLine {
    /// From 1, within the text that was read.
    pub line: u64,
    pub problem: Problem,
}

impl Problem {
    pub fn on(self, line: u64) -> BadLine {
        BadLine { line, problem: self }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::TooLong => "the line is over 1 MB; give a text file with one entry a line",
            Self::Binary => {
                "NUL or control bytes, as in an archive or other binary file; unpack it first (only gzip and bzip2 \
                 are read directly), give --encoding if it is UTF-16 with no byte-order mark, or remove the line"
            }
            Self::Html => "this is HTML, probably an error page saved by mistake; download it again",
            Self::Ntlm => {
                "this is an NTLM (or MD5) hash, and only SHA-1 can be used; download the SHA-1 edition, or give \
                 --format plain if these are passwords"
            }
            Self::OtherHashes => {
                "these look like hashes, but not SHA-1s written as HASH or HASH:COUNT; convert them, or give \
                 --format plain if they are passwords"
            }
            Self::NotAHash => {
                "expected a SHA-1 as HASH or HASH:COUNT; remove the line or download the list again, or give \
                 --format plain if it holds passwords"
            }
            Self::NotARangeRow => "expected 35 hex digits and a count; download this range again",
            Self::UnknownRange => {
                "this is one range of Have I Been Pwned, whose rows lack the first five digits of the hash; name \
                 the file after them, as in 5BAA6.txt"
            }
            Self::NotCounted => {
                "expected a count, a space and a password; remove the line, or give --format plain if the list has \
                 no counts"
            }
            Self::HashesAmongPasswords => {
                "the list seems to mix passwords and hashes; give them as separate files, or give --format plain if \
                 every line is a password"
            }
            Self::MaybeCounted => {
                "the lines begin with numbers, which may be counts or part of the passwords; give --format counted \
                 or --format plain"
            }
            Self::Table => {
                "the lines have several columns, or quotes; keep only the bare passwords, or give --format plain if each whole line \
                 is a password"
            }
        }
    }
}

impl BadLine {
    /// The error for this line of a text that follows `lines_before` others in the input `name`.
    pub fn error(self, name: impl Display, lines_before: u64) -> Error {
        Code::BadInput.error(format!("{name}, line {}: {}", lines_before + self.line, self.problem.explanation()))
    }
}
