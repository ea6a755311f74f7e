//! Long work on a thread of its own. On one of libuv's it would keep a process or a worker from exiting.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use leaksieve_core::{Error, Result};
use napi::Env;
use napi_derive::napi;
use sieve_builder::Progress;
use sieve_builder::build::Summary;

use crate::build::JobSummary;
use crate::task::OrThrow;

#[napi(object, object_from_js = false)]
pub struct JobProgress {
    #[napi(ts_type = "import('leaksieve').Progress['phase']")]
    pub phase: &'static str,
    pub fraction: Option<f64>,
    pub entries: f64,
}

/// JavaScript polls it. Nothing calls back, so nothing can call into a worker that is gone.
#[napi]
pub struct Job {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<Summary>>>,
}

#[napi]
impl Job {
    pub(crate) fn start(work: impl FnOnce(&Arc<Progress>) -> Result<Summary> + Send + 'static) -> Result<Self> {
        let progress = Arc::default();
        let shared = Arc::clone(&progress);
        Ok(Self { progress, thread: Some(thread::Builder::new().spawn(move || work(&shared))?) })
    }

    #[napi(catch_unwind)]
    pub fn progress(&self) -> JobProgress {
        let progress = &self.progress;
        JobProgress {
            phase: progress.phase().as_str(),
            fraction: progress.fraction(),
            entries: progress.entries() as f64,
        }
    }

    #[napi(catch_unwind)]
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// The summary, or null while the work goes on. Throws if it failed.
    #[napi(catch_unwind)]
    pub fn poll(&mut self, env: &Env) -> napi::Result<Option<JobSummary>> {
        let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) else { return Ok(None) };
        thread.join().unwrap_or_else(|_| Err(Error::internal())).map(|summary| Some(summary.into())).or_throw(env)
    }
}

/// Runs when a worker is terminated, and lets the work remove its files.
impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}
