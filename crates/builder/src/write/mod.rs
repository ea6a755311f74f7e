//! Turns ascending entries into a filter file, in one pass and constant memory.

mod checksums;
mod cutter;
mod ladder;
mod output;
mod page;
mod parked;
mod recipe;
mod record;
mod scratch;
mod solver;
mod staging;
mod writer;

pub use cutter::estimated_file_bytes;
pub use output::{MAX_OUTPUTS, Output, Outputs};
pub use recipe::Recipe;
pub use scratch::{Scratch, in_the_way};
pub use staging::Staging;
pub use writer::{Description, Writer, Written};
