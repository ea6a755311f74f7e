//! Reads lists of passwords and hashes as people really have them.
//!
//! A misread list lets its passwords through for ever, so whatever is doubtful is an error that names the line.

mod chunks;
mod detect;
mod folder;
#[cfg(fuzzing)]
pub mod fuzzing;
mod problem;
mod range;
mod reader;
mod rows;

use std::str::FromStr;

pub use chunks::{Encoding, Input};
pub(crate) use folder::{RangeFiles, range_in_name};
pub(crate) use problem::BadLine;
use problem::Problem;
pub use range::MAX_RANGE_BYTES;
pub(crate) use range::{read_range_file, read_range_text};
pub(crate) use reader::{List, Parsed};
pub use rows::Tally;
pub(crate) use rows::{Row, Syntax, read_rows};

use crate::{Code, Error};

/// Have I Been Pwned divides its hashes into ranges by their first five hex digits.
pub const RANGE_COUNT: u32 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A password a line.
    Plain,
    /// The output of `uniq -c`: a count, a space, a password.
    Counted,
    /// A SHA-1 a line, with or without a count.
    Sha1,
    /// Bodies from the range API: 35 hex digits and a count a line.
    Ranges,
}

impl Format {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Counted => "counted",
            Self::Sha1 => "sha1",
            Self::Ranges => "ranges",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = [Self::Plain, Self::Counted, Self::Sha1].into_iter().find(|format| format.as_str() == name);
        known.ok_or_else(|| Code::InvalidArgument.error("the format must be plain, counted or sha1"))
    }
}

/// How to read lists. Whatever is `None` is worked out from the text.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub encoding: Option<Encoding>,
    /// Never worked out: an MD5 looks just like an NTLM hash.
    pub hash: sieve::HashKind,
    /// Every line needs a verdict, so none is a title, and a lone one is a password unless it is a SHA-1.
    pub is_audit: bool,
}
