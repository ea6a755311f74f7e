//! Checks a whole list of passwords or hashes, on all cores.

use std::sync::Arc;

use crate::list::{BadLine, Format, Input, List, Parsed, ReadOptions, Row, Syntax, Tally, read_rows};
use crate::workers::Workers;
use crate::{Code, Filter, Key, Progress, Result};
use sieve::variation::{Context, is_variation};

/// One byte a line. lib/cli/check.js reads these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Finding {
    Blank,
    Ok,
    Leaked,
    Variation,
    Context,
    NotUtf8,
    /// Left to the caller, who knows Unicode's normal forms and the limit on length.
    Referred,
}

/// Longer passwords are referred.
const MAX_JUDGED_BYTES: usize = 256;

pub struct Auditor {
    pub filters: Vec<Arc<Filter>>,
    /// The list to try variations against.
    pub variations: Option<Arc<Filter>>,
    pub context: Context,
}

/// The findings for a run of lines.
#[derive(Default)]
pub struct Findings {
    pub lines_before: u64,
    /// How much of the input has been read, if its size is known.
    pub fraction: Option<f64>,
    pub by_line: Vec<u8>,
    /// The passwords that were referred, in order.
    pub referred: Vec<String>,
}

pub type Audit = Box<dyn Iterator<Item = Result<Findings>>>;

impl Auditor {
    pub fn audit(self, input: &Input, input_bytes: Option<u64>, options: ReadOptions) -> Result<Audit> {
        let progress = Arc::new(Progress::default());
        progress.measure(input_bytes);
        let list = List::open(input, ReadOptions { is_audit: true, ..options }, &progress)?;
        let syntax = list.syntax;
        if options.format.is_none() && matches!(syntax.format(), Format::Sha1 | Format::Ranges) {
            let cure = "these look like SHA-1 hashes; give --hashes, or --format plain if they are passwords";
            return Err(Code::BadInput.error(cure).within(input));
        }
        let chunks = list.parse(&Workers::new(0)?, &progress, move |text| self.judge_chunk(text, syntax))?;
        Ok(Box::new(chunks.map(move |parsed| {
            let Parsed { value: findings, lines_before, .. } = parsed?;
            Ok(Findings { lines_before, fraction: progress.fraction(), ..findings? })
        })))
    }

    fn judge_chunk(&self, text: &[u8], syntax: Syntax) -> std::result::Result<(Result<Findings>, Tally), BadLine> {
        let (mut findings, mut failure) = (Findings::default(), None);
        let tally = read_rows(text, syntax, |line, row, _| {
            findings.by_line.resize(line as usize - 1, Finding::Blank as u8);
            match self.judge(row, &mut findings.referred) {
                Ok(finding) => findings.by_line.push(finding as u8),
                Err(error) => failure = Some(error),
            }
        })?;
        Ok((failure.map_or(Ok(findings), Err), tally))
    }

    fn judge(&self, row: Row, referred: &mut Vec<String>) -> Result<Finding> {
        let key = match row {
            Row::Password(password) => Key::of_password(password),
            Row::Hash(key) => key,
        };
        for filter in &self.filters {
            if filter.contains(key)? {
                return Ok(Finding::Leaked);
            }
        }
        let Row::Password(password) = row else { return Ok(Finding::Ok) };
        let Ok(password) = str::from_utf8(password) else { return Ok(Finding::NotUtf8) };
        if !password.is_ascii() || !(1..=MAX_JUDGED_BYTES).contains(&password.len()) {
            referred.push(password.to_owned());
            return Ok(Finding::Referred);
        }
        match &self.variations {
            Some(list) if is_variation(password, list)? => Ok(Finding::Variation),
            _ if self.context.matches(password) => Ok(Finding::Context),
            _ => Ok(Finding::Ok),
        }
    }
}
