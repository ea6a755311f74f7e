//! Reads lists of passwords and hashes as people really have them.
//!
//! A misread list lets its passwords through for ever. So whatever is doubtful is an error that names the line, or is
//! stored in each form that it may have.
//!
//! Bytes come from an `input`, are unpacked (`decode`), and are cut into `chunks`. From the `shape` of the first lines,
//! `detect` chooses a [`Syntax`], by which `records` reads every chunk. `reader` puts these together.

mod cells;
mod chunks;
mod columnar;
mod decode;
mod detect;
mod dump;
mod folder;
#[cfg(fuzzing)]
pub mod fuzzing;
mod hashes;
mod input;
mod lines;
mod options;
mod problem;
mod range;
mod read_ahead;
mod reader;
mod records;
mod sample;
mod shape;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod watch;
mod words;

pub use decode::Encoding;
pub(crate) use folder::{RangeFiles, range_in_name};
pub(crate) use hashes::{HASH_KINDS, hash_in};
pub use input::Input;
pub(crate) use lines::without_bom;
pub use options::{Columns, Format, Purpose, ReadOptions};
pub(crate) use problem::{BadLine, Problem};
pub use range::MAX_RANGE_BYTES;
pub(crate) use range::{RangeReader, read_range_text};
pub(crate) use reader::{List, Parsed};
pub use records::Tally;
pub(crate) use records::{Account, Credential, Record, read_records};
pub(crate) use syntax::{Grammar, Syntax};
pub use words::read_words;

/// Have I Been Pwned divides its hashes into ranges by their first five hex digits.
pub const RANGE_COUNT: u32 = 1 << 20;
