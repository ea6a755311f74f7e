//! A checker's options, and all of their validation.

use super::{MAX_PASSWORD_CHARACTERS, Traits, context};
use crate::{Code, Error, Result};

/// What a [`Checker`](super::Checker) refuses, and how it words that. The defaults are safe.
#[derive(Clone)]
pub struct Options {
    /// Whether to use the built-in list and the model.
    pub builtin: bool,
    /// Whether the model refuses what is easy to guess for anyone, such as `Summer2026!`.
    pub variations: bool,
    /// Refuses what the model would reach in fewer guesses, from 1e3 to 1e16.
    pub min_guesses: Option<f64>,
    /// The fewest characters to accept.
    pub min_length: u32,
    /// Refuses what a filter with counts has seen this often, and not all that it holds.
    pub threshold: Option<u32>,
    /// An organisation's own words, which a password must not be made from.
    pub banned: Vec<String>,
    /// Names that a password must not be made from, such as the service's.
    pub context: Option<Vec<String>>,
    /// The password that is being replaced, for calls that give none.
    pub previous: Option<String>,
    /// The BCP 47 tag of the sentences' language, for calls that give none.
    pub locale: String,
    /// Sentences to use in place of the built-in ones, with their keys.
    pub messages: Vec<(String, String)>,
    /// Whether a check pauses to have the caller confirm that a password is leaked.
    pub confirm: bool,
    /// Whether the caller meant to give a filter, so that having none is a mistake unless there is the built-in data.
    pub expects_filter: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            builtin: true,
            variations: true,
            min_guesses: None,
            min_length: 0,
            threshold: None,
            banned: Vec::new(),
            context: None,
            previous: None,
            locale: String::new(),
            messages: Vec::new(),
            confirm: false,
            expects_filter: false,
        }
    }
}

/// An option's value in a language that does not check types.
pub enum Value {
    Boolean(bool),
    Number(f64),
    Text(String),
    /// The entries that are text, and whether all were.
    List(Vec<String>, bool),
    Record(Vec<(String, String)>),
    Function,
    /// Each call will bring its own.
    PerCall,
    Other,
}

impl Options {
    /// What [`set`](Self::set) takes.
    pub const NAMES: [&str; 12] = [
        "filter",
        "builtin",
        "variations",
        "minGuesses",
        "minLength",
        "threshold",
        "banned",
        "context",
        "previous",
        "locale",
        "messages",
        "confirm",
    ];

    /// Sets an option by its name in JavaScript. An error never quotes the value.
    pub fn set(&mut self, name: &str, value: Value) -> Result<()> {
        let is_whole = |number: f64| f64::from(number as u32) == number;
        match (name, value) {
            ("filter", _) => self.expects_filter = true,
            ("builtin", Value::Boolean(is_on)) => self.builtin = is_on,
            ("variations", Value::Boolean(is_on)) => self.variations = is_on,
            ("builtin" | "variations", _) => return Err(must_be(name, "a boolean")),
            ("minGuesses", Value::Number(guesses)) => self.min_guesses = Some(guesses),
            ("minGuesses", _) => return Err(must_be(name, "a number")),
            ("minLength", Value::Number(length)) if is_whole(length) => self.min_length = length as u32,
            ("threshold", Value::Number(count)) if is_whole(count) => self.threshold = Some(count as u32),
            ("minLength" | "threshold", _) => return Err(must_be(name, "a whole number")),
            ("banned", Value::List(words, true)) => self.banned = words,
            ("banned", _) => return Err(must_be(name, "an array or other iterable of strings")),
            ("context", Value::Text(entry)) => self.context = Some(vec![entry]),
            ("context", Value::List(entries, _)) => self.context = Some(entries),
            ("context", Value::PerCall) => self.context = Some(Vec::new()),
            ("context", _) => return Err(must_be(name, "a string or an array of strings")),
            ("previous", Value::Text(password)) => self.previous = Some(password),
            ("previous", Value::PerCall) => self.previous = Some(String::new()),
            ("locale", Value::Text(tag)) => self.locale = tag,
            ("locale", Value::PerCall) => {}
            ("previous" | "locale", _) => return Err(must_be(name, "a string")),
            ("messages", Value::Record(sentences)) => self.messages = sentences,
            ("messages", _) => return Err(must_be(name, "an object of strings")),
            ("confirm", Value::Function) => self.confirm = true,
            ("confirm", _) => return Err(must_be(name, "a function")),
            _ => return Err(Code::InvalidArgument.error(format!("unknown option \"{name}\""))),
        }
        Ok(())
    }

    pub(super) fn context(&self) -> &[String] {
        self.context.as_deref().unwrap_or_default()
    }

    pub(super) fn validate(&self, has_list: bool, filters: &[Traits]) -> Result<()> {
        let invalid = |cause: &str, cure: &str| Err(Code::InvalidArgument.error(cause).cure(cure));
        let has_banned = self.banned.iter().any(|word| !word.trim().is_empty());
        let has_own_words = self.context.is_some() || self.previous.is_some() || has_banned;
        if !has_list && !self.variations && filters.is_empty() && (self.expects_filter || !has_own_words) {
            let cause = "there is no list, no model and no filter, so every leaked password would pass";
            return invalid(cause, "give a {filter}, or leave {builtin} and {variations} on");
        } else if self.min_guesses.is_some() && !self.variations {
            let cause = "a number of guesses sets the model, which is off without the built-in data or variations";
            return invalid(cause, "leave out {minGuesses}");
        } else if self.min_length as usize > MAX_PASSWORD_CHARACTERS {
            return invalid("no password could have the minimum length", "give {minLength} from 1 to 4096");
        } else if self.context().len() > context::MAX_ENTRIES {
            return invalid("the context has over 256 entries", "give a long list of words as {banned}");
        }
        match self.threshold {
            None => Ok(()),
            Some(0) => invalid("the threshold is 0", "give {threshold=1} or more"),
            Some(_) if !filters.iter().any(|filter| filter.has_counts) => invalid(
                "a threshold needs a filter with counts",
                "make one with {counts=true}, or leave out {threshold}",
            ),
            Some(threshold) => filters.iter().try_for_each(|filter| filter.check_threshold(threshold)),
        }
    }
}

fn must_be(name: &str, expected: &str) -> Error {
    Code::InvalidArgument.error(format!("the option \"{name}\" must be {expected}"))
}
