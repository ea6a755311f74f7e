use std::num::NonZeroU32;

/// What a filter knows of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    Absent,
    /// Held by a filter that has no counts.
    Listed,
    /// Held, and seen this many times.
    Counted(NonZeroU32),
}
