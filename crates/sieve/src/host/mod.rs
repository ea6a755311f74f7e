//! What a binding for JavaScript needs besides converting types: objects that stay on one thread and can be changed
//! or closed in place, and results as numbers and JSON. Rust programs have no use for it.

mod handle;
mod slot;

pub use handle::{Handle, remote_filter};
pub use slot::{Guard, Slot};
