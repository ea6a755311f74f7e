//! The filter file, as docs/format.md specifies it: a header, pages, perhaps counts, and an index.
//!
//! Nothing here does I/O. [`Layout`] says which bytes a key needs and what those bytes mean, so memory, a file and
//! an HTTP server are thin sources over one implementation.

mod batch;
pub mod counts;
pub mod geometry;
mod header;
pub mod index;
mod layout;
pub mod ribbon;

pub use geometry::{Geometry, sector_checksum};
pub use header::{Header, MAX_CREATED_AT, Request, damaged};
pub use layout::{ByteSource, Layout};

/// The finaliser of SplitMix64: a bijection in which each input bit changes half the output.
#[inline(always)]
pub fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
