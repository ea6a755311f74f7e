//! Node-API glue. The logic is in crates/, and the argument checks and the public API are in lib/.
//!
//! Passwords reach this crate only after lib/ has checked their type, because napi quotes a value that it cannot
//! convert in its error.

pub mod audit;
pub mod bloom;
pub mod build;
pub mod download;
mod fast_call;
pub mod filter;
mod info;
mod job;
mod output;
mod reading;
pub mod remote;
mod task;
