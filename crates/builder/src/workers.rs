use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Result};

/// One thread a core, for as long as a build or an audit lasts.
#[derive(Clone)]
pub struct Workers(Arc<ThreadPool>);

impl Workers {
    /// `threads` of 0 means every core, or `RAYON_NUM_THREADS`.
    pub fn new(threads: usize) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(std::io::Error::other)?;
        Ok(Self(Arc::new(pool)))
    }

    /// How many jobs one producer may have under way: enough to feed every thread, capped to bound memory.
    pub fn backlog(&self) -> usize {
        (self.0.current_num_threads() * 2).clamp(4, 12)
    }

    /// Runs parallel iterators and sorts on these threads.
    pub fn install(&self, work: impl FnOnce() + Send) {
        self.0.install(work);
    }
}

/// Jobs that run side by side and whose results are taken in the order they began, which keeps output the same on
/// any number of threads.
pub struct JobQueue<T> {
    workers: Workers,
    jobs: VecDeque<Receiver<Result<T>>>,
}

impl<T: Send + 'static> JobQueue<T> {
    pub fn new(workers: &Workers) -> Self {
        Self { workers: workers.clone(), jobs: VecDeque::new() }
    }

    pub fn push(&mut self, job: impl FnOnce() -> Result<T> + Send + 'static) {
        let (sender, receiver) = sync_channel(1);
        // Nobody listens once the work has failed or been cancelled.
        self.workers.0.spawn(move || drop(sender.send(Error::catch(job))));
        self.jobs.push_back(receiver);
    }

    /// Whether there are enough jobs to feed every thread. More would only take memory.
    pub fn is_full(&self) -> bool {
        self.jobs.len() >= self.workers.backlog()
    }

    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    /// Waits for the oldest job.
    pub fn pop(&mut self) -> Option<Result<T>> {
        self.jobs.pop_front().map(|job| job.recv().map_err(|_| Error::internal())?)
    }

    /// Forgets the jobs under way.
    pub fn clear(&mut self) {
        self.jobs.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_that_does_not_quote_it() -> Result<()> {
        let mut jobs = JobQueue::<()>::new(&Workers::new(1)?);
        jobs.push(|| panic!("hunter2"));
        let error = jobs.pop().unwrap().unwrap_err();
        assert!(error.code == crate::Code::Internal && !error.to_string().contains("hunter2"));
        Ok(())
    }
}
