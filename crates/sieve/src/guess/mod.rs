//! Whether a password that no list holds would still be guessed.

use crate::variation::{self, is_variation};
use crate::{Filter, Result};

pub struct Model(Filter);

#[derive(Clone, Copy)]
pub struct Limit;

#[derive(Default)]
pub struct Context(variation::Context);

#[derive(Default)]
pub struct Banned(variation::Context);

pub struct Rules<'a> {
    pub limit: Limit,
    pub variations: bool,
    pub context: &'a Context,
    pub banned: &'a Banned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    Variation(Pattern),
    Context,
    Banned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Decorated,
    Words,
    Repeat,
    Sequence,
    Date,
    Short,
}

impl Context {
    pub fn new<'a>(entries: impl Iterator<Item = &'a str>) -> Self {
        Self(variation::Context::new(&entries.collect::<Vec<_>>().join("\n")))
    }
}

impl Banned {
    pub fn new<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        Ok(Self(Context::new(words).0))
    }
}

impl Model {
    #[cfg(feature = "builtin")]
    pub fn builtin() -> Result<Self> {
        Filter::builtin().map(Self)
    }

    pub fn from_bytes(bytes: &'static [u8]) -> Result<Self> {
        Filter::from_static(bytes).map(Self)
    }

    pub fn limit(&self, _min_guesses: Option<f64>) -> Result<Limit> {
        Ok(Limit)
    }

    pub fn weakness(&self, password: &str, rules: &Rules) -> Option<Weakness> {
        if rules.banned.0.matches(password) {
            Some(Weakness::Banned)
        } else if rules.context.0.matches(password) {
            Some(Weakness::Context)
        } else {
            (rules.variations && is_variation(password, &self.0).unwrap_or(true))
                .then_some(Weakness::Variation(Pattern::Decorated))
        }
    }
}
