//! Checks a whole list of passwords or hashes, on several cores.

mod batch;
mod online;
mod report;
mod shared;

use std::sync::Arc;

use leaksieve_core::{Checker, HashKind};

use batch::{Batch, Findings};
use report::Reporter;
pub use report::{Count, Totals};

use crate::list::{
    BadLine, Input, List, Parsed, Purpose, ReadOptions, Syntax, Tally, hash_in, read_records, without_bom,
};
use crate::workers::Workers;
use crate::{Progress, Result};

/// With this many lookups at once, a filter on disk can serve neighbours with one read.
const DISK_BATCH_RECORDS: usize = 1 << 18;
/// Each thread holds a batch, which takes about 50 MB.
const MAX_DISK_THREADS: usize = 4;
/// About a batch of hashes, and of passwords.
const DISK_CHUNK_BYTES: [usize; 2] = [10 << 20, 4 << 20];
/// Few enough to stay in a core's cache.
const MEMORY_BATCH_RECORDS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub json: bool,
    /// Leaves out what passes.
    pub quiet: bool,
    /// Adds the sentence that a refusal has for the password's owner.
    pub explains: bool,
    /// Ends with the groups of entries that have the same password.
    pub shared: bool,
    /// The count from which a hash is leaked, if the caller will ask the online service.
    pub online: Option<u32>,
}

/// What all threads know.
struct Auditor {
    checker: Checker,
    /// The same without its filters.
    builtin: Checker,
    settings: Settings,
    /// A password that looks like a hash is looked up as one too.
    reads_both_ways: bool,
    /// The input is one such password, which looks like this kind.
    lone_hash: Option<HashKind>,
    holds_hashes: bool,
}

/// What the caller has to do next.
pub enum Step {
    Print(String),
    /// Ask the online service how often it has seen these hashes, and give the counts to the next step.
    Ask(Vec<String>),
}

type Chunks = Box<dyn Iterator<Item = Result<Parsed<Result<Findings>>>>>;

pub struct Audit {
    auditor: Arc<Auditor>,
    /// `None` once all have been reported.
    chunks: Option<Chunks>,
    unanswered: Option<Parsed<Findings>>,
    reporter: Reporter,
    pub progress: Arc<Progress>,
}

impl Audit {
    pub fn start(
        checker: Checker,
        settings: Settings,
        input: &Input,
        options: &ReadOptions,
        purpose: Purpose,
        input_bytes: Option<u64>,
    ) -> Result<Self> {
        options.check(purpose)?;
        let progress = Arc::new(Progress::default());
        progress.measure(input_bytes);
        let mut list = List::open(input, options, purpose, &progress)?;
        let (syntax, (head, is_all)) = (list.syntax, list.head());
        let reads_both_ways = options.format.is_none() || matches!(input, Input::Typed(_));
        let holds_hashes = syntax.holds_hashes();
        let lone_hash =
            hash_in(without_bom(head)).filter(|_| reads_both_ways && is_all && !holds_hashes).map(|(kind, _)| kind);

        let (mut threads, mut batch_records) = (0, MEMORY_BATCH_RECORDS);
        if checker.filters().iter().any(|filter| filter.is_on_disk()) && settings.online.is_none() {
            threads = std::thread::available_parallelism()?.get().min(MAX_DISK_THREADS);
            batch_records = DISK_BATCH_RECORDS;
            list.chunk_bytes = DISK_CHUNK_BYTES[usize::from(!holds_hashes)];
        }
        let builtin = checker.with_filters(Vec::new());
        let auditor = Arc::new(Auditor { checker, builtin, settings, reads_both_ways, lone_hash, holds_hashes });
        let judge = Arc::clone(&auditor);
        let chunks =
            list.parse(&Workers::new(threads)?, &progress, move |text| judge.judge(text, &syntax, batch_records));
        Ok(Self { auditor, chunks: Some(Box::new(chunks)), unanswered: None, reporter: Reporter::default(), progress })
    }

    /// Goes on, until the audit is over. `counts` answer the step before, if that asked anything.
    pub fn step(&mut self, counts: &[u32]) -> Result<Option<Step>> {
        let settings = self.auditor.settings;
        let parsed = if let (Some(mut parsed), Some(threshold)) = (self.unanswered.take(), settings.online) {
            parsed.value.answer(counts, threshold)?;
            parsed
        } else if let Some(parsed) = self.chunks.as_mut().and_then(Iterator::next) {
            let Parsed { value, tally, lines_before } = parsed?;
            Parsed { value: value?, tally, lines_before }
        } else {
            if self.chunks.take().is_some() {
                self.reporter.totals.sharing = self.reporter.sharing.group(self.auditor.holds_hashes) as u64;
            }
            return Ok(self.reporter.sharing.write_part(settings.json).map(Step::Print));
        };
        if parsed.value.questions.is_empty() {
            return Ok(Some(Step::Print(self.reporter.report(parsed, &self.auditor))));
        }
        let questions = &self.unanswered.insert(parsed).value.questions;
        Ok(Some(Step::Ask(questions.iter().map(online::Question::to_hex).collect())))
    }

    pub fn totals(&self) -> Totals {
        self.reporter.totals
    }

    /// If the input is one line that was taken for a password but looks like a hash: its kind, and whether it was looked up.
    pub fn lone_hash(&self) -> Option<(HashKind, bool)> {
        let auditor = &self.auditor;
        auditor.lone_hash.map(|kind| (kind, auditor.settings.online.is_some() || auditor.checker_of(kind).is_some()))
    }
}

impl Auditor {
    /// What can look up this kind of hash: the filters, or else the built-in list alone.
    fn checker_of(&self, kind: HashKind) -> Option<&Checker> {
        [&self.checker, &self.builtin].into_iter().find(|checker| checker.check_judges(kind).is_ok())
    }

    /// A bad line is told apart from other errors, since only the reader knows its number in the whole list.
    fn judge(
        &self,
        text: &[u8],
        syntax: &Syntax,
        batch_records: usize,
    ) -> std::result::Result<(Result<Findings>, Tally), BadLine> {
        let (mut batch, mut outcome) = (Batch::new(self), Ok(()));
        let tally = read_records(text, syntax, |record| {
            if outcome.is_ok() {
                batch.push(record);
                if batch.len() >= batch_records {
                    outcome = batch.judge();
                }
            }
        })?;
        Ok((outcome.and_then(|()| batch.judge()).map(|()| batch.findings), tally))
    }
}
