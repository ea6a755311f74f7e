//! Reads a list on one thread and parses it on all, keeping the order.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, channel, sync_channel};
use std::time::Duration;

use super::chunks::{Chunk, Chunks};
use super::detect::{Detected, detect};
use super::{BadLine, Input, ReadOptions, Syntax, Tally, range_in_name};
use crate::workers::{Pending, Workers};
use crate::{Code, Error, Progress, Result};

/// How often a reader that waits on a silent pipe looks whether it was cancelled.
const PATIENCE: Duration = Duration::from_millis(50);

/// A list whose first chunk has been read and whose format is known.
pub struct List {
    name: String,
    pub syntax: Syntax,
    /// The lines above the first row.
    pub skipped: Tally,
    head: Chunk,
    rest: Chunks,
}

/// What was made of one chunk.
pub struct Parsed<T> {
    pub value: T,
    pub tally: Tally,
    pub lines_before: u64,
}

type Outcome<T> = std::result::Result<(T, Tally), BadLine>;

struct Job<T> {
    outcome: Pending<Outcome<T>>,
    input_bytes: u64,
    is_last: bool,
}

impl List {
    pub fn open(input: &Input, options: ReadOptions, progress: &Progress) -> Result<Self> {
        if input.file_bytes().is_some() {
            return Self::open_blocking(input, options);
        }
        let (sender, receiver) = sync_channel(1);
        let input = input.clone();
        std::thread::Builder::new().spawn(move || drop(sender.send(Self::open_blocking(&input, options))))?;
        receive(&receiver, progress)
    }

    fn open_blocking(input: &Input, options: ReadOptions) -> Result<Self> {
        let name = input.to_string();
        let mut rest = Chunks::open(input, options.encoding).map_err(|error| unreadable(&name, error))?;
        let mut head = rest.read(Vec::new()).map_err(|error| unreadable(&name, error))?;
        let range = if let Input::Path(path) = input { range_in_name(path) } else { None };
        let Detected { syntax, skipped_bytes, skipped } =
            detect(&head.text, options, range).map_err(|bad| bad.error(&name, 0))?;
        head.text.drain(..skipped_bytes);
        Ok(Self { name, syntax, skipped, head, rest })
    }

    /// The first rows, and whether they are all there is.
    pub fn head(&self) -> (&[u8], bool) {
        (&self.head.text, self.head.is_last)
    }

    /// Applies `parse` to every chunk, on `workers`.
    pub fn parse<T: Send + 'static, F: Fn(&[u8]) -> Outcome<T> + Send + Sync + 'static>(
        self,
        workers: &Workers,
        progress: &Arc<Progress>,
        parse: F,
    ) -> Result<impl Iterator<Item = Result<Parsed<T>>> + use<T, F>> {
        let (sender, receiver) = sync_channel(workers.backlog());
        let (name, mut lines_before) = (self.name.clone(), self.skipped.lines);
        let (workers, progress) = (workers.clone(), Arc::clone(progress));
        // Not joined: it may be blocked on a pipe. It ends when it finds that nobody listens.
        std::thread::Builder::new().spawn(move || self.feed(&workers, Arc::new(parse), &sender))?;
        let mut finished = false;
        Ok(std::iter::from_fn(move || {
            (!std::mem::replace(&mut finished, true)).then(|| {
                let job: Job<T> = receive(&receiver, &progress)?;
                let (value, tally) = job.outcome.wait()?.map_err(|bad| bad.error(&name, lines_before))?;
                progress.advance(job.input_bytes)?;
                let parsed = Parsed { value, tally, lines_before };
                lines_before += tally.lines;
                finished = job.is_last;
                Ok(parsed)
            })
        }))
    }

    fn feed<T: Send + 'static>(
        mut self,
        workers: &Workers,
        parse: Arc<impl Fn(&[u8]) -> Outcome<T> + Send + Sync + 'static>,
        jobs: &SyncSender<Result<Job<T>>>,
    ) {
        let (recycle, used_buffers) = channel();
        let mut next = Ok(self.head);
        loop {
            let job = next.map(|Chunk { text, input_bytes, is_last }| {
                let (parse, recycle) = (Arc::clone(&parse), recycle.clone());
                let outcome = workers.spawn(move || {
                    let outcome = parse(&text);
                    drop(recycle.send(text));
                    Ok(outcome)
                });
                Job { outcome, input_bytes, is_last }
            });
            let more = job.as_ref().is_ok_and(|job| !job.is_last);
            if jobs.send(job).is_err() || !more {
                return;
            }
            next = self
                .rest
                .read(used_buffers.try_recv().unwrap_or_default())
                .map_err(|error| unreadable(&self.name, error));
        }
    }
}

/// A sender that vanishes has panicked. That must not pass for the end of the list.
fn receive<T>(receiver: &Receiver<Result<T>>, progress: &Progress) -> Result<T> {
    loop {
        match receiver.recv_timeout(PATIENCE) {
            Ok(message) => return message,
            Err(RecvTimeoutError::Timeout) => progress.advance(0)?,
            Err(RecvTimeoutError::Disconnected) => return Err(Error::internal()),
        }
    }
}

/// An error that is not the system's comes from a decompressor.
pub fn unreadable(name: impl std::fmt::Display, error: io::Error) -> Error {
    match error.raw_os_error() {
        Some(_) => Error::from(error),
        None => Code::BadInput.error(format!("the compressed data is cut or damaged ({error}); download it again")),
    }
    .within(name)
}
