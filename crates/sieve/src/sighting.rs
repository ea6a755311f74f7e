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

/// A sighting crosses to JavaScript and back as its count, as 0 if absent, or as -1 if merely listed.
impl Sighting {
    #[inline]
    pub fn to_number(self) -> f64 {
        match self {
            Self::Absent => 0.0,
            Self::Listed => -1.0,
            Self::Counted(count) => count.get().into(),
        }
    }

    pub fn from_number(number: f64) -> Self {
        match NonZeroU32::new(number as u32) {
            Some(count) => Self::Counted(count),
            None => Self::from(number != 0.0),
        }
    }
}

impl From<bool> for Sighting {
    #[inline]
    fn from(is_listed: bool) -> Self {
        if is_listed { Self::Listed } else { Self::Absent }
    }
}
