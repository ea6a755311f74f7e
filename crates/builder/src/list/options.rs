//! What a user can say about how lists are read.

use std::str::FromStr;

use leaksieve_core::HashKind;

use super::Encoding;
use super::cells::Separators;
use crate::{Code, Error, Result};

/// How to read lists. Whatever is `None` is worked out from the text.
#[derive(Clone, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub encoding: Option<Encoding>,
    pub columns: Option<Columns>,
}

/// What a list is read for. In an audit every line needs a verdict, so none is taken for a title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// For a filter of this hash. It is never worked out, since an MD5 looks just like an NTLM hash.
    Build(HashKind),
    AuditPasswords,
    AuditHashes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A password a line.
    Plain,
    /// The output of `uniq -c`: a count, a space, a password.
    Counted,
    /// A hash a line, with or without a count.
    Hashes(HashKind),
    /// Bodies from the range API: the end of a hash and a count a line.
    Ranges,
    Columns,
}

impl Format {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Counted => "counted",
            Self::Hashes(kind) => kind.as_str(),
            Self::Ranges => "ranges",
            Self::Columns => "columns",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        [Self::Plain, Self::Counted, Self::Hashes(HashKind::Sha1), Self::Hashes(HashKind::Ntlm)]
            .into_iter()
            .find(|format| format.as_str() == name)
            .ok_or_else(|| Code::InvalidArgument.error("the format must be plain, counted, sha1 or ntlm"))
    }
}

#[derive(Clone, Debug)]
pub struct Columns {
    pub(super) separators: Option<Separators>,
    pub(super) credential: Column,
    pub(super) count: Option<Column>,
    pub(super) name: Option<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Column {
    /// From 0.
    At(usize),
    Named(String),
}

impl Columns {
    /// A column is a number from 1, or a name in the header. Gives `None` if nothing is given.
    pub fn new(
        separator: Option<&str>,
        column: Option<&str>,
        count: Option<&str>,
        name: Option<&str>,
    ) -> Result<Option<Self>> {
        let Some(column) = column else {
            let error = Code::InvalidArgument.error("it is not said which column holds the passwords");
            return separator.or(count).or(name).map_or(Ok(None), |_| Err(error.cure("give {column}")));
        };
        Ok(Some(Self {
            separators: separator.map(str::parse).transpose()?,
            credential: column.parse()?,
            count: count.map(str::parse).transpose()?,
            name: name.map(str::parse).transpose()?,
        }))
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse::<f64>() {
            Ok(number) if number >= 1.0 && number.fract() == 0.0 => Ok(Self::At((number as u32 - 1) as usize)),
            Err(_) if !text.trim().is_empty() => Ok(Self::Named(text.trim().to_lowercase())),
            _ => Err(Code::InvalidArgument.error("a column is a whole number from 1, or a name in the header")),
        }
    }
}

impl ReadOptions {
    /// Refuses settings that contradict each other.
    pub(crate) fn check(&self, purpose: Purpose) -> Result<()> {
        let invalid = |cause: &str, cure: &str| Err(Code::InvalidArgument.error(cause).cure(cure));
        match (self.format, purpose) {
            (Some(Format::Hashes(listed)), Purpose::Build(stored)) if listed != stored => invalid(
                "the lists' hash is not the filter's, and one cannot be turned into the other",
                &format!("give {{hash={}}}", listed.as_str()),
            ),
            (Some(Format::Counted), _) if self.columns.is_some() => {
                invalid("a counted list has no columns", "leave out {format}, and give {countColumn}")
            }
            _ => Ok(()),
        }
    }
}
