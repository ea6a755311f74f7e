//! Reads lists and makes filters of them, or checks them in bulk. The rules of the `sieve` crate hold here too.

#![forbid(unsafe_code)]

pub mod audit;
pub mod build;
pub mod download;
pub mod list;
mod progress;
mod workers;
mod write;

use leaksieve_core::{Code, Error, Filter, Key, Result};
pub use progress::{Phase, Progress};
