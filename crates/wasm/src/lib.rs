//! WebAssembly glue, which lib/wasm/binding.js gives the addon's interface. The data is loaded apart.
//!
//! Numbers are parameters. Bytes and text are pushed before a call, and objects are known by a number.

mod bloom;
mod filter;
mod host;
mod objects;
mod policy;
mod remote;
