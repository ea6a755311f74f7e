use leaksieve_core::Error;
use napi::Env;
use napi::bindgen_prelude::{Buffer, ClassInstance};
use napi_derive::napi;
use sieve_builder::audit::{Audit, Count, Settings, Step};
use sieve_builder::list::{Input, Purpose};

use crate::checker::CheckerHandle;
use crate::filter::FilterHandle;
use crate::reading::Reading;
use crate::task::OrThrow;

#[napi(object, object_to_js = false)]
pub struct AuditSettings {
    pub reading: Reading,
    pub hashes: bool,
    pub json: bool,
    pub quiet: bool,
    pub explains: bool,
    pub shared: bool,
    /// The threshold, if the online service is to be asked.
    pub online: Option<u32>,
    /// An answer to a prompt, to check in place of standard input.
    pub typed: Option<String>,
    pub input_bytes: Option<f64>,
}

#[napi(object, object_from_js = false)]
pub struct AuditStep {
    pub text: Buffer,
    /// Hashes, whose counts the next step needs.
    pub questions: Vec<String>,
    /// How much of the input has been read, if its size is known.
    pub fraction: Option<f64>,
}

/// Each pair is how many were checked, and how many refused.
#[napi(object, object_from_js = false)]
pub struct AuditTotals {
    pub current: Vec<f64>,
    pub history: Vec<f64>,
    pub disabled: Vec<f64>,
    pub sharing: f64,
    pub not_utf8: f64,
    pub skipped: f64,
    pub without_hash: f64,
    /// The kind of hash that a lone password looks like.
    pub lone_hash: Option<&'static str>,
    pub was_looked_up: bool,
}

/// Checks the lines of standard input. It blocks, which suits the command alone.
#[napi]
pub struct StdinAudit(Audit);

#[napi]
impl StdinAudit {
    #[napi(constructor, catch_unwind)]
    pub fn new(
        env: &Env,
        checker: &CheckerHandle,
        filters: Vec<ClassInstance<FilterHandle>>,
        settings: AuditSettings,
    ) -> napi::Result<Self> {
        let AuditSettings { reading, hashes, json, quiet, explains, shared, online, typed, input_bytes } = settings;
        let start = || {
            let checker = checker.shared(filters.iter().map(|filter| &*filter.0))?;
            let settings = Settings { json, quiet, explains, shared, online };
            let input = typed.map_or(Input::Stdin, Input::Typed);
            let purpose = if hashes { Purpose::AuditHashes } else { Purpose::AuditPasswords };
            Audit::start(checker, settings, &input, &reading.options()?, purpose, input_bytes.map(|bytes| bytes as u64))
        };
        Error::catch(start).map(Self).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn step(&mut self, env: &Env, counts: Vec<u32>) -> napi::Result<Option<AuditStep>> {
        let (text, questions) = match Error::catch(|| self.0.step(&counts)).or_throw(env)? {
            Some(Step::Print(text)) => (text, Vec::new()),
            Some(Step::Ask(questions)) => (String::new(), questions),
            None => return Ok(None),
        };
        Ok(Some(AuditStep { text: text.into_bytes().into(), questions, fraction: self.0.progress.fraction() }))
    }

    #[napi(catch_unwind)]
    pub fn totals(&self) -> AuditTotals {
        let (totals, pair) = (self.0.totals(), |count: Count| vec![count.checked as f64, count.refused as f64]);
        let lone_hash = self.0.lone_hash();
        AuditTotals {
            current: pair(totals.current),
            history: pair(totals.history),
            disabled: pair(totals.disabled),
            sharing: totals.sharing as f64,
            not_utf8: totals.not_utf8 as f64,
            skipped: totals.skipped as f64,
            without_hash: totals.without_hash as f64,
            lone_hash: lone_hash.map(|(kind, _)| kind.as_str()),
            was_looked_up: lone_hash.is_some_and(|(_, was_looked_up)| was_looked_up),
        }
    }
}
