//! A filter that JavaScript holds.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use leaksieve_core::{Filter, Query, Result, Sighting, Source, Subject, Traits};
use napi::Env;

use crate::page_cache::{CachedBytes, PageCache};

pub struct Held {
    /// Work in the background holds this too, and finishes on it even if the filter is closed.
    pub filter: Arc<Filter>,
    cache: OnceCell<Option<PageCache>>,
    buffer: RefCell<Vec<u8>>,
    env: Env,
}

impl Held {
    pub fn new(filter: Arc<Filter>, env: &Env) -> Self {
        report_memory(env, filter.memory_bytes() as i64);
        Self { filter, cache: OnceCell::new(), buffer: RefCell::default(), env: *env }
    }

    /// Without `may_block`, it answers only from memory or the system's cache.
    #[inline]
    pub fn ask(&self, subject: Subject, with_count: bool, may_block: bool) -> Result<Option<Sighting>> {
        let query = Query::new(subject, with_count, self.filter.header())?;
        let Some(file) = self.filter.file().filter(|_| !may_block) else { return query.ask(&self.filter).map(Some) };
        let Some(cache) = self.cache.get_or_init(|| PageCache::of(file)) else { return Ok(None) };
        let mut bytes = CachedBytes { cache, file, buffer: &mut self.buffer.borrow_mut() };
        Ok(query.ask_through(self.filter.layout(), &mut bytes).ok())
    }
}

impl Source for Held {
    #[inline]
    fn traits(&self) -> Result<Traits> {
        self.filter.traits()
    }

    #[inline]
    fn sight(&self, subject: Subject, may_block: bool) -> Result<Option<Sighting>> {
        self.ask(subject, true, may_block)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        report_memory(&self.env, -(self.filter.memory_bytes() as i64));
    }
}

/// Without this, V8 sees small objects and lets dropped filters pile up.
pub fn report_memory(env: &Env, change: i64) {
    // Only a hint to the collector, and refused while the thread ends.
    let _ = env.adjust_external_memory(change);
}
