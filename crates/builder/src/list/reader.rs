//! Reads a list on one thread and parses it on all, keeping the order.

use std::sync::Arc;

use super::chunks::{CHUNK_BYTES, Chunk};
use super::detect::{Detected, detect};
use super::read_ahead::ReadAhead;
use super::{BadLine, Grammar, Input, Purpose, ReadOptions, Syntax, Tally, range_in_name};
use crate::workers::{JobQueue, Workers};
use crate::{Progress, Result};

/// A list whose first chunk has been read and whose format is known.
pub struct List {
    name: String,
    pub syntax: Syntax,
    /// The lines above the first record.
    pub skipped: Tally,
    /// The size of the chunks after the first.
    pub chunk_bytes: usize,
    head: Chunk,
    rest: ReadAhead,
}

/// What was made of one chunk.
pub struct Parsed<T> {
    pub value: T,
    pub tally: Tally,
    pub lines_before: u64,
}

type Outcome<T> = std::result::Result<(T, Tally), BadLine>;

impl List {
    pub fn open(input: &Input, options: &ReadOptions, purpose: Purpose, progress: &Progress) -> Result<Self> {
        let rest = ReadAhead::start(input, options.encoding)?;
        rest.request(Vec::new(), CHUNK_BYTES);
        let mut head = rest.wait(progress)?;
        let range = if let Input::Path(path) = input { range_in_name(path) } else { None };
        let Detected { syntax, skipped_bytes, skipped } =
            detect(&head.text, options, purpose, range).map_err(|bad| bad.error(input, 0))?;
        head.text.drain(..skipped_bytes);
        Ok(Self { name: input.to_string(), syntax, skipped, chunk_bytes: CHUNK_BYTES, head, rest })
    }

    /// The first records, and whether they are all there is.
    pub fn head(&self) -> (&[u8], bool) {
        let Chunk { text, is_last, .. } = &self.head;
        (&text[..self.syntax.whole_records(text, *is_last)], *is_last)
    }

    /// Applies `parse` to every chunk, on `workers`.
    pub fn parse<T: Send + 'static, F: Fn(&[u8]) -> Outcome<T> + Send + Sync + 'static>(
        self,
        workers: &Workers,
        progress: &Arc<Progress>,
        parse: F,
    ) -> impl Iterator<Item = Result<Parsed<T>>> + use<T, F> {
        let Self { name, syntax, skipped, chunk_bytes, head, rest } = self;
        (0..workers.backlog()).for_each(|_| rest.request(Vec::new(), chunk_bytes));
        let (mut jobs, parse, progress) = (JobQueue::new(workers), Arc::new(parse), Arc::clone(progress));
        let (mut head, mut open_record) = (Some(head), Vec::new());
        let (mut lines_before, mut is_all_read) = (skipped.lines, false);
        std::iter::from_fn(move || {
            while !is_all_read && !jobs.is_full() {
                let ready = head.take().map(Ok).or_else(|| rest.ready());
                let Some(chunk) = ready.or_else(|| jobs.is_empty().then(|| rest.wait(&progress))) else { break };
                is_all_read = !chunk.as_ref().is_ok_and(|chunk| !chunk.is_last);
                let chunk = chunk.map(|chunk| syntax.recut(chunk, &mut open_record));
                let parse = Arc::clone(&parse);
                jobs.push(move || chunk.map(|chunk| (parse(&chunk.text), chunk)));
            }
            Some(jobs.pop()?.and_then(|(outcome, chunk): (Outcome<T>, Chunk)| {
                let (value, tally) = outcome.map_err(|bad| bad.error(&name, lines_before))?;
                progress.advance(chunk.input_bytes)?;
                rest.request(chunk.text, chunk_bytes);
                lines_before += tally.lines;
                Ok(Parsed { value, tally, lines_before: lines_before - tally.lines })
            }))
        })
    }
}

impl Syntax {
    /// The length of the start of `text` that holds only whole records. A quoted cell may go on in the next chunk.
    fn whole_records(&self, text: &[u8], is_last: bool) -> usize {
        match &self.grammar {
            Grammar::Table(table) if !is_last => table.whole_rows(text),
            _ => text.len(),
        }
    }

    /// Begins `chunk` with the record that the one before left open, and takes off the one that it leaves open.
    pub(super) fn recut(&self, mut chunk: Chunk, open_record: &mut Vec<u8>) -> Chunk {
        chunk.text.splice(..0, open_record.drain(..));
        open_record.extend(chunk.text.drain(self.whole_records(&chunk.text, chunk.is_last)..));
        chunk
    }
}
