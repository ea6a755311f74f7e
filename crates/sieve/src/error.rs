use std::fmt::{self, Display};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, for programs. docs/api.md explains each to users.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    InvalidArgument,
    FilterFull,
    NotAFilter,
    UnsupportedVersion,
    Corrupt,
    Closed,
    Io,
    BadInput,
    PartialInput,
    WouldLoseData,
    Busy,
    OptionsChanged,
    Aborted,
    Internal,
}

impl Code {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InvalidArgument => "LEAKSIEVE_INVALID_ARGUMENT",
            Self::FilterFull => "LEAKSIEVE_FILTER_FULL",
            Self::NotAFilter => "LEAKSIEVE_NOT_A_FILTER",
            Self::UnsupportedVersion => "LEAKSIEVE_UNSUPPORTED_VERSION",
            Self::Corrupt => "LEAKSIEVE_CORRUPT",
            Self::Closed => "LEAKSIEVE_CLOSED",
            Self::Io => "LEAKSIEVE_IO",
            Self::BadInput => "LEAKSIEVE_BAD_INPUT",
            Self::PartialInput => "LEAKSIEVE_PARTIAL_INPUT",
            Self::WouldLoseData => "LEAKSIEVE_WOULD_LOSE_DATA",
            Self::Busy => "LEAKSIEVE_BUSY",
            Self::OptionsChanged => "LEAKSIEVE_OPTIONS_CHANGED",
            Self::Aborted => "LEAKSIEVE_ABORTED",
            Self::Internal => "LEAKSIEVE_INTERNAL",
        }
    }

    #[cold]
    pub fn error(self, cause: impl Into<String>) -> Error {
        Error { code: self, cause: cause.into(), cure: None }
    }
}

/// Its `Display` is worded for programmers.
#[derive(Clone, Debug)]
pub struct Error {
    pub code: Code,
    pub cause: String,
    /// What to do, with each setting as `{name}` or `{name=value}` for the interface to word as an option or a flag.
    /// It never holds users' text.
    pub cure: Option<String>,
}

impl Error {
    pub fn cure(self, cure: impl Into<String>) -> Self {
        Self { cure: Some(cure.into()), ..self }
    }

    /// Names the file or stream that the error is about.
    pub fn within(self, name: impl Display) -> Self {
        Self { cause: format!("{name}: {}", self.cause), ..self }
    }

    /// For what only a bug can cause.
    pub fn internal() -> Self {
        Code::Internal.error("leaksieve failed internally; please report this as a bug")
    }

    /// Runs `work`, turning a panic into an error. The panic's text is dropped, as it could quote input.
    pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Self::internal()))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)?;
        self.cure.iter().try_for_each(|cure| write!(formatter, "; {}", with_options(cure)))
    }
}

/// Words the settings of a cure as a JavaScript caller writes them.
fn with_options(cure: &str) -> String {
    let word = |part: &str| {
        let Some((setting, rest)) = part.split_once('}') else { return part.to_owned() };
        match setting.split_once('=') {
            None => format!("{setting}{rest}"),
            Some((name, value)) if value == "true" || value.parse::<u64>().is_ok() => format!("{name}: {value}{rest}"),
            Some((name, value)) => format!("{name}: '{value}'{rest}"),
        }
    };
    cure.replace("} {", "}, {").split('{').map(word).collect()
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Code::Io.error(error.to_string())
    }
}

pub trait AtPath<T> {
    /// Names the file that a failure is about.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Error>> AtPath<T> for std::result::Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().within(path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cure_names_options_and_leaves_a_file_name_alone() {
        let error = Code::BadInput.error("columns").cure("give {separator=,} {column=2}, {force=true} or {format}");
        assert_eq!(
            error.within("{a}").to_string(),
            "{a}: columns; give separator: ',', column: 2, force: true or format"
        );
    }
}
