//! What a verdict is, and how it is put into words.

use crate::guess::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Why the password is refused, if it is.
    pub reason: Option<Reason>,
    /// How often it was seen, or 0 if no filter with counts holds it.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Invalid,
    Short,
    Leaked,
    Variation(Pattern),
    Context,
    Banned,
}

const REASONS: [Reason; 13] = [
    Reason::Invalid,
    Reason::Short,
    Reason::Leaked,
    Reason::Context,
    Reason::Banned,
    Reason::Variation(Pattern::Decorated),
    Reason::Variation(Pattern::Words),
    Reason::Variation(Pattern::Repeat),
    Reason::Variation(Pattern::Sequence),
    Reason::Variation(Pattern::Date),
    Reason::Variation(Pattern::Number),
    Reason::Variation(Pattern::Short),
    Reason::Variation(Pattern::Predictable),
];

impl Verdict {
    /// Verdicts cross to JavaScript as one number, which is 0 only for a pass with no count.
    #[inline]
    pub fn to_number(self) -> f64 {
        let place = self.reason.map_or(0, |reason| 1 + REASONS.iter().take_while(|known| **known != reason).count());
        f64::from(self.count) * Self::KINDS as f64 + place as f64
    }

    /// A verdict's number is its count times this, plus its kind.
    pub const KINDS: usize = REASONS.len() + 1;

    /// The reason of each kind, if it is a refusal.
    pub fn reason_of_kind(kind: usize) -> Option<Reason> {
        REASONS.get(kind.checked_sub(1)?).copied()
    }
}

impl Reason {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Short => "short",
            Self::Leaked => "leaked",
            Self::Variation(_) => "variation",
            Self::Context => "context",
            Self::Banned => "banned",
        }
    }

    pub fn pattern(self) -> Option<&'static str> {
        let Self::Variation(pattern) = self else { return None };
        Some(match pattern {
            Pattern::Decorated => "decorated",
            Pattern::Words => "words",
            Pattern::Repeat => "repeat",
            Pattern::Sequence => "sequence",
            Pattern::Date => "date",
            Pattern::Number => "number",
            Pattern::Short => "short",
            Pattern::Predictable => "predictable",
        })
    }

    pub(super) fn message(self, min_length: u32) -> String {
        let fault = match self {
            Self::Invalid => return "A password is required, as text of 1 to 4,096 characters.".into(),
            Self::Short => return format!("This password is too short. Please use at least {min_length} characters."),
            Self::Leaked => "appears in known data breaches",
            Self::Context => "is too close to your name, your e-mail address or the name of this service",
            Self::Banned => "is too close to a word that this service does not allow",
            Self::Variation(Pattern::Decorated) => "is too close to one that appears in known data breaches",
            Self::Variation(Pattern::Words) => "is made of common words or names, which are easy to guess",
            Self::Variation(Pattern::Repeat) => "repeats itself, which makes it easy to guess",
            Self::Variation(Pattern::Sequence) => {
                "follows a sequence or neighbouring keys, which makes it easy to guess"
            }
            Self::Variation(Pattern::Date) => "is mostly a date, which is easy to guess",
            Self::Variation(Pattern::Number) => "is mostly a number, which is easy to guess",
            Self::Variation(Pattern::Predictable) => "follows common habits, which makes it easy to guess",
            Self::Variation(Pattern::Short) => "is too short or too simple, which makes it easy to guess",
        };
        format!("This password {fault}. Please choose a safer one.")
    }
}
