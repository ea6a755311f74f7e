//! Checks a whole list of passwords or hashes, on several cores.

mod batch;
mod report;

use std::sync::Arc;

use leaksieve_core::Checker;

use batch::Batch;
pub use report::{Report, Style};

use crate::list::{BadLine, Input, List, Parsed, Purpose, ReadOptions, Syntax, Tally, hash_in, read_records};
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

pub struct Auditor {
    pub checker: Checker,
    pub style: Style,
}

pub struct Audit {
    pub reports: Box<dyn Iterator<Item = Result<Report>>>,
    /// The input is one line that was taken for a password, but may be a hash.
    pub may_be_hash: bool,
    pub progress: Arc<Progress>,
}

impl Auditor {
    pub fn audit(
        self,
        input: &Input,
        input_bytes: Option<u64>,
        options: &ReadOptions,
        purpose: Purpose,
    ) -> Result<Audit> {
        options.check(purpose)?;
        let progress = Arc::new(Progress::default());
        progress.measure(input_bytes);
        let mut list = List::open(input, options, purpose, &progress)?;
        let (syntax, (head, is_all)) = (list.syntax, list.head());
        let is_guess = options.format.is_none() || matches!(input, Input::Typed(_));
        let may_be_hash = is_guess && is_all && !syntax.holds_hashes() && hash_in(head).is_some();

        let mut threads = 0;
        if self.has_filter_on_disk() {
            threads = std::thread::available_parallelism()?.get().min(MAX_DISK_THREADS);
            list.chunk_bytes = DISK_CHUNK_BYTES[usize::from(!syntax.holds_hashes())];
        }
        let (auditor, workers) = (Arc::new(self), Workers::new(threads)?);
        let judge = Arc::clone(&auditor);
        let chunks = list.parse(&workers, &progress, move |text| judge.judge_chunk(text, &syntax));
        let reports = chunks.map(move |parsed| {
            let Parsed { value: findings, tally, lines_before } = parsed?;
            Ok(Report::of(&findings?, lines_before, tally, auditor.style, &auditor.checker))
        });
        Ok(Audit { reports: Box::new(reports), may_be_hash, progress })
    }

    fn has_filter_on_disk(&self) -> bool {
        self.checker.filters().iter().any(|filter| filter.is_on_disk())
    }

    /// A bad line is told apart from other errors, since only the reader knows its number in the whole list.
    fn judge_chunk(
        &self,
        text: &[u8],
        syntax: &Syntax,
    ) -> std::result::Result<(Result<batch::Findings>, Tally), BadLine> {
        let capacity = if self.has_filter_on_disk() { DISK_BATCH_RECORDS } else { MEMORY_BATCH_RECORDS };
        let (mut batch, mut outcome) = (Batch::default(), Ok(()));
        let tally = read_records(text, syntax, |record| {
            if outcome.is_ok() {
                batch.push(record);
                if batch.len() == capacity {
                    outcome = batch.judge(self);
                }
            }
        })?;
        Ok((outcome.and_then(|()| batch.judge(self)).map(|()| batch.findings), tally))
    }
}
