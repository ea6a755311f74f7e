use leaksieve_core::Error;
use napi::Env;
use napi::bindgen_prelude::{Buffer, ClassInstance};
use napi_derive::napi;
use sieve_builder::audit::{Audit, Auditor, Style};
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
    /// An answer to a prompt, to check in place of standard input.
    pub typed: Option<String>,
    pub input_bytes: Option<f64>,
}

#[napi(object, object_from_js = false)]
pub struct AuditReport {
    pub text: Buffer,
    pub checked: f64,
    pub refused: f64,
    pub not_utf8: f64,
    pub skipped: f64,
    /// How much of the input has been read, if its size is known.
    pub fraction: Option<f64>,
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
        let AuditSettings { reading, hashes, json, quiet, typed, input_bytes } = settings;
        let start = || {
            let auditor = Auditor {
                checker: checker.shared(filters.iter().map(|filter| &*filter.0))?,
                style: Style { json, quiet, explains: typed.is_some() },
            };
            let input = typed.map_or(Input::Stdin, Input::Typed);
            let purpose = if hashes { Purpose::AuditHashes } else { Purpose::AuditPasswords };
            auditor.audit(&input, input_bytes.map(|bytes| bytes as u64), &reading.options()?, purpose)
        };
        Error::catch(start).map(Self).or_throw(env)
    }

    #[napi(getter, catch_unwind)]
    pub fn may_be_hash(&self) -> bool {
        self.0.may_be_hash
    }

    #[napi(catch_unwind)]
    pub fn read(&mut self, env: &Env) -> napi::Result<Option<AuditReport>> {
        Ok(Error::catch(|| self.0.reports.next().transpose()).or_throw(env)?.map(|report| AuditReport {
            text: report.text.into_bytes().into(),
            checked: report.checked as f64,
            refused: report.refused as f64,
            not_utf8: report.not_utf8 as f64,
            skipped: report.skipped as f64,
            fraction: self.0.progress.fraction(),
        }))
    }
}
