//! WebAssembly glue. It converts types, and gives JavaScript the classes that the addon has. The data is loaded apart.

mod bloom;
mod checker;
mod convert;
mod data;
mod filter;
mod remote;
