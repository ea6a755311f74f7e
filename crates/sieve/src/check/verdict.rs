//! What a verdict is, and the forms in which it leaves Rust.

use strum::{FromRepr, IntoStaticStr, VariantArray};

use crate::guess::{Pattern, Weakness};
use crate::{Error, Result, json};

/// Whether to accept a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Why the password is refused, if it is.
    pub refusal: Option<Refusal>,
    /// How often it was seen, or 0 if no filter with counts holds it.
    pub count: u32,
}

/// What is wrong with a password. Each has a sentence, whose key is the reason and then any detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr, VariantArray)]
#[repr(u8)]
#[non_exhaustive]
pub enum Refusal {
    /// It is empty, blank or not text.
    #[strum(serialize = "invalid")]
    Missing = 1,
    #[strum(serialize = "invalid.long")]
    TooLong,
    /// It is under the minimum length.
    #[strum(serialize = "short")]
    Short,
    /// It reaches the minimum length only with outer whitespace or invisible characters.
    #[strum(serialize = "short.padded")]
    Padded,
    #[strum(serialize = "leaked")]
    Leaked,
    #[strum(serialize = "previous")]
    Previous,
    #[strum(serialize = "context")]
    Context,
    #[strum(serialize = "banned")]
    Banned,
    #[strum(serialize = "variation.decorated")]
    Decorated,
    #[strum(serialize = "variation.words")]
    Words,
    #[strum(serialize = "variation.repeat")]
    Repeat,
    #[strum(serialize = "variation.sequence")]
    Sequence,
    #[strum(serialize = "variation.date")]
    Date,
    #[strum(serialize = "variation.number")]
    Number,
    /// Every string of its length could be tried.
    #[strum(serialize = "variation.short")]
    FewCharacters,
    #[strum(serialize = "variation.predictable")]
    Predictable,
}

impl From<Weakness> for Refusal {
    fn from(weakness: Weakness) -> Self {
        match weakness {
            Weakness::Context => Self::Context,
            Weakness::Banned => Self::Banned,
            Weakness::Variation(Pattern::Decorated) => Self::Decorated,
            Weakness::Variation(Pattern::Words) => Self::Words,
            Weakness::Variation(Pattern::Repeat) => Self::Repeat,
            Weakness::Variation(Pattern::Sequence) => Self::Sequence,
            Weakness::Variation(Pattern::Date) => Self::Date,
            Weakness::Variation(Pattern::Number) => Self::Number,
            Weakness::Variation(Pattern::Short) => Self::FewCharacters,
            Weakness::Variation(Pattern::Predictable) => Self::Predictable,
        }
    }
}

impl Refusal {
    /// The key of its sentence.
    #[inline]
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// The `reason` of a verdict in JSON.
    #[inline]
    pub fn reason(self) -> &'static str {
        self.key().split('.').next().unwrap_or_default()
    }

    /// The `pattern` of a verdict in JSON.
    #[inline]
    pub fn pattern(self) -> Option<&'static str> {
        self.key().strip_prefix("variation.")
    }
}

impl Verdict {
    /// Appends the members of its JSON object, without the braces.
    pub fn write_json_members(self, message: Option<&str>, out: &mut String) {
        out.push_str(if self.refusal.is_some() { r#""ok":false"# } else { r#""ok":true"# });
        let (reason, pattern) = (self.refusal.map(Refusal::reason), self.refusal.and_then(Refusal::pattern));
        for (name, text) in [(r#","reason":"#, reason), (r#","message":"#, message), (r#","pattern":"#, pattern)] {
            if let Some(text) = text {
                out.push_str(name);
                json::write_text(text, out);
            }
        }
        if self.count > 0 {
            out.push_str(r#","count":"#);
            json::write_integer(self.count.into(), out);
        }
    }

    /// The count, and below it a byte that is 0 only for a pass. A number crosses to JavaScript at no cost.
    #[inline]
    pub fn to_number(self) -> f64 {
        (u64::from(self.count) << 8 | self.refusal.map_or(0, |refusal| refusal as u64)) as f64
    }

    /// Any number that [`to_number`](Self::to_number) did not give is an error.
    pub fn from_number(number: f64) -> Result<Self> {
        let verdict = Self { refusal: Refusal::from_repr(number as u64 as u8), count: (number as u64 >> 8) as u32 };
        if verdict.to_number() == number { Ok(verdict) } else { Err(Error::internal()) }
    }
}
