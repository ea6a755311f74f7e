//! Filters of leaked passwords, and the verdict on a password. It has no threads and no C, and builds for WebAssembly.
//!
//! Two rules hold throughout: a failure is an [`Error`] and never the answer "absent", and no error holds a password.

#![forbid(unsafe_code)]

pub mod bloom;
mod error;
mod filter;
pub mod format;
pub mod guess;
mod hash;
mod key;
#[cfg(feature = "files")]
pub mod positioned;
mod query;
pub mod range;
mod remote;
mod replacement;
mod sighting;
pub mod unicode;
pub mod verdict;

pub use error::{AtPath, Code, Error, Result};
pub use filter::Filter;
pub use key::{HashKind, Key};
pub use query::{Query, Subject};
pub use remote::{Step, locate_index};
pub use replacement::{Contents, check_complete};
pub use sighting::Sighting;
