#![cfg_attr(all(feature = "builtin", feature = "files"), doc = include_str!("../README.md"))]
#![forbid(unsafe_code)]

pub mod bloom;
mod check;
mod error;
mod filter;
pub mod format;
pub mod guess;
mod hash;
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod json;
mod key;
mod messages;
#[cfg(feature = "files")]
pub mod positioned;
mod query;
pub mod range;
mod remote;
mod replacement;
mod sighting;
mod unicode;

pub use check::{
    Answer, Call, Checker, Data, MAX_PASSWORD_CHARACTERS, Options, Place, Question, Refusal, Source, Stop, Strength,
    Traits, Value, Verdict, Waiting,
};
pub use error::{AtPath, Code, Error, Result};
pub use filter::Filter;
pub use guess::{PieceKind, Span};
pub use key::{HashKind, Key};
pub use messages::Advice;
pub use query::{Query, Subject};
pub use remote::{Step, locate_index};
pub use replacement::{Contents, check_complete};
pub use sighting::Sighting;
