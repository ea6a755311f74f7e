//! Node-API glue. The logic is in crates/, and the public API is in lib/.
//!
//! Passwords reach this crate only after lib/ has checked their type, because napi quotes a value that it cannot
//! convert in its error. It quotes a panic too, so whatever reads a password or a list runs inside `Error::catch`.

mod argument;
pub mod audit;
pub mod bloom;
pub mod build;
pub mod checker;
mod cold_reads;
pub mod download;
mod fast_call;
pub mod filter;
mod held;
mod info;
mod job;
mod output;
mod page_cache;
pub mod reading;
pub mod remote;
mod task;
mod verification;

/// The default hook prints a panic's text, which may quote a password.
#[napi_derive::module_init]
fn hide_panic_text() {
    std::panic::set_hook(Box::new(|panic| {
        use std::io::Write;
        if let Some(location) = panic.location() {
            // Nothing is left to do if standard error is closed.
            let _ = writeln!(std::io::stderr(), "leaksieve failed internally at {location}");
        }
    }));
}

/// Windows unloads the addon when the last worker that uses it ends, though threads of ours may still be running in it.
#[napi_derive::napi(module_exports)]
pub fn stay_loaded() {
    napi::bindgen_prelude::retain_current_module_for_unload_safety();
}
