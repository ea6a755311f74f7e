use napi::Env;
use napi::bindgen_prelude::{ClassInstance, Uint8Array};
use napi_derive::napi;
use sieve::variation::Context;
use sieve_builder::audit::{Audit, Auditor};
use sieve_builder::list::Input;

use crate::filter::FilterHandle;
use crate::reading::Reading;
use crate::task::OrThrow;

#[napi(object, object_from_js = false)]
pub struct AuditFindings {
    pub lines_before: f64,
    pub fraction: Option<f64>,
    pub by_line: Uint8Array,
    pub referred: Vec<String>,
}

/// Checks the lines of standard input. It blocks, which suits the command alone.
#[napi]
pub struct StdinAudit(Audit);

#[napi]
impl StdinAudit {
    #[napi(constructor, catch_unwind)]
    pub fn new(
        env: &Env,
        filters: Vec<ClassInstance<FilterHandle>>,
        variations: Option<&FilterHandle>,
        context: String,
        reading: Reading,
        input_bytes: f64,
    ) -> napi::Result<Self> {
        let start = || {
            let filters = filters.iter().map(|handle| handle.filter()).collect::<Result<_, _>>()?;
            let variations = variations.map(FilterHandle::filter).transpose()?;
            Auditor { filters, variations, context: Context::new(&context) }.audit(
                &Input::Stdin,
                Some(input_bytes as u64),
                reading.options()?,
            )
        };
        start().map(Self).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn read(&mut self, env: &Env) -> napi::Result<Option<AuditFindings>> {
        Ok(self.0.next().transpose().or_throw(env)?.map(|findings| AuditFindings {
            lines_before: findings.lines_before as f64,
            fraction: findings.fraction,
            by_line: findings.by_line.into(),
            referred: findings.referred,
        }))
    }
}
