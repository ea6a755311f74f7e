//! The verdict on a password, for every interface.
//!
//! It takes two pure steps. [`Policy::examine`] says which forms of the password need looking up, and
//! [`Policy::conclude`] what follows from the answers. Between them the host fetches from wherever its filters are.

mod batch;
mod evidence;
mod forms;
mod outcome;

pub use evidence::{Evidence, Lookup};
pub use forms::{Forms, MAX_PASSWORD_CHARACTERS};
pub use outcome::{Reason, Verdict};

use crate::guess::{Banned, Context, Limit, Model, Rules, Weakness};
use crate::{Code, Result};

/// Context often comes from a request, and is read anew at each check.
const MAX_CONTEXT_CHARACTERS: usize = 4096;
const MAX_CONTEXT_ENTRIES: usize = 256;

/// A caller's options. `None` is the default.
#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    pub variations: bool,
    pub min_guesses: Option<f64>,
    pub min_length: Option<u32>,
    pub threshold: Option<u32>,
    /// Whether any filter that will be consulted has counts.
    pub has_counts: bool,
    /// A word a line.
    pub banned: &'a str,
}

/// Settings, checked and made ready.
pub struct Policy {
    model: Model,
    limit: Limit,
    variations: bool,
    min_length: u32,
    threshold: u32,
    banned: Banned,
}

/// Reads a context that has an entry a line.
#[inline]
pub fn parse_context(lines: &str) -> Result<Context> {
    if lines.is_empty() {
        return Ok(Context::default());
    }
    let is_too_large =
        || lines.chars().count() > MAX_CONTEXT_CHARACTERS || lines.split('\n').nth(MAX_CONTEXT_ENTRIES).is_some();
    if lines.len() >= MAX_CONTEXT_ENTRIES && is_too_large() {
        let error = Code::InvalidArgument.error("the context has over 256 entries or 4,096 characters");
        return Err(error.cure("give a long list of words as {banned}"));
    }
    Ok(Context::new(lines.split('\n')))
}

impl Policy {
    pub fn new(model: Model, settings: Settings) -> Result<Self> {
        if settings.threshold.is_some() && !settings.has_counts {
            let error = Code::InvalidArgument.error("a threshold needs a filter with counts");
            return Err(error.cure("make one with {counts=true}, or leave out {threshold}"));
        }
        Ok(Self {
            limit: model.limit(settings.min_guesses)?,
            variations: settings.variations,
            min_length: settings.min_length.unwrap_or(0),
            threshold: settings.threshold.unwrap_or(1).max(1),
            banned: Banned::new(settings.banned.lines())?,
            model,
        })
    }

    /// The forms of `password` to look up. One that its length already refuses has none.
    #[inline]
    pub fn examine<'a>(&self, password: &'a [u8]) -> Forms<'a> {
        Forms::of(password, self.min_length as usize)
    }

    /// Adds what `filters` know of `forms` to `evidence`, passing over those that could change nothing.
    #[inline]
    pub fn gather<L: Lookup>(
        &self,
        forms: &Forms,
        filters: impl IntoIterator<Item = L>,
        mut evidence: Evidence,
    ) -> std::result::Result<Evidence, L::Error> {
        for filter in filters {
            if !self.is_leaked(evidence) || filter.has_counts() {
                for form in forms.iter() {
                    evidence.add(filter.sight(form)?);
                }
            }
        }
        Ok(evidence)
    }

    /// A filter with no counts always refuses what it holds.
    #[inline]
    pub fn is_leaked(&self, evidence: Evidence) -> bool {
        evidence.is_listed || evidence.count >= self.threshold
    }

    /// The rules, in their order.
    #[inline]
    pub fn conclude(&self, forms: &Forms, evidence: Evidence, context: &Context) -> Verdict {
        let reason = match forms.judged_text() {
            _ if self.is_leaked(evidence) => Some(Reason::Leaked),
            Err(reason) => Some(reason),
            Ok(text) => self.weakness(text, context),
        };
        Verdict { reason, count: evidence.count }
    }

    #[inline]
    fn weakness(&self, text: &str, context: &Context) -> Option<Reason> {
        let rules = Rules { limit: self.limit, variations: self.variations, context, banned: &self.banned };
        self.model.weakness(text, &rules).map(|weakness| match weakness {
            Weakness::Variation(pattern) => Reason::Variation(pattern),
            Weakness::Context => Reason::Context,
            Weakness::Banned => Reason::Banned,
        })
    }

    /// Both steps, for filters that answer at once.
    #[inline]
    pub fn check<L: Lookup>(
        &self,
        password: &[u8],
        context: &Context,
        filters: impl IntoIterator<Item = L>,
    ) -> std::result::Result<Verdict, L::Error> {
        let forms = self.examine(password);
        Ok(self.conclude(&forms, self.gather(&forms, filters, Evidence::default())?, context))
    }

    /// What to tell the person who chose the password.
    pub fn message(&self, reason: Reason) -> String {
        reason.message(self.min_length)
    }
}

#[cfg(all(test, feature = "builtin"))]
mod tests;
