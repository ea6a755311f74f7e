//! Turns ascending keys into a filter file, in one pass and constant memory.

mod cutter;
mod output;
mod recipe;
mod solver;
mod staging;
mod writer;

pub use cutter::estimated_file_bytes;
pub use output::{Output, folder_of};
pub use recipe::Recipe;
pub use staging::Staging;
pub use writer::{Description, Writer, Written};
