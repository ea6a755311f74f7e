//! Turns ascending keys into a filter file, in one pass and constant memory.

mod cutter;
mod solver;
mod staging;
mod writer;

pub use cutter::{capacity, estimated_file_bytes};
pub use staging::Staging;
pub use writer::{Description, Writer, Written};
