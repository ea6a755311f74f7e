//! Checks every byte of a filter, on a thread of its own that neither `close` nor the process's exit waits for.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

use leaksieve_core::{Error, Filter, Result};
use napi::Env;
use napi_derive::napi;
use sieve_builder::Progress;

use crate::task::OrThrow;

/// JavaScript polls it.
#[napi]
pub struct Verification {
    progress: Arc<Progress>,
    outcome: Receiver<Result<Arc<Filter>>>,
    verified: Option<Arc<Filter>>,
}

#[napi]
impl Verification {
    pub(crate) fn start(work: impl FnOnce(&Progress) -> Result<Arc<Filter>> + Send + 'static) -> Result<Self> {
        let (progress, (sender, outcome)) = (Arc::<Progress>::default(), sync_channel(1));
        let shared = Arc::clone(&progress);
        std::thread::Builder::new().spawn(move || drop(sender.send(Error::catch(|| work(&shared)))))?;
        Ok(Self { progress, outcome, verified: None })
    }

    pub(crate) fn take_filter(&mut self) -> Result<Arc<Filter>> {
        self.verified.take().ok_or_else(Error::internal)
    }

    /// Whether it is done. Throws if the filter is bad.
    #[napi(catch_unwind)]
    pub fn poll(&mut self, env: &Env) -> napi::Result<bool> {
        match self.outcome.try_recv() {
            Ok(outcome) => self.verified = Some(outcome.or_throw(env)?),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => Err(Error::internal()).or_throw(env)?,
        }
        Ok(self.verified.is_some())
    }

    #[napi(catch_unwind)]
    pub fn fraction(&self) -> f64 {
        self.progress.fraction().unwrap_or(0.0)
    }

    /// Stops the thread, and lets go of the filter.
    #[napi(catch_unwind)]
    pub fn release(&mut self) {
        self.progress.cancel();
        (self.outcome, self.verified) = (sync_channel(0).1, None);
    }
}

impl Drop for Verification {
    fn drop(&mut self) {
        self.release();
    }
}

pub fn verify(filter: &Filter, progress: &Progress) -> Result<()> {
    progress.measure(Some(filter.header().file_bytes()));
    filter.verify(|bytes| progress.advance(bytes))
}
