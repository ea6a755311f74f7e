//! Where a filter lives while JavaScript holds it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use leaksieve_core::{Code, Filter, Query, Result, Sighting};
use napi::Env;

use crate::page_cache::{CachedBytes, Cold, PageCache};

/// Shared by a handle, its functions and the policies that consult it, so that a reload reaches them all and closing
/// frees the filter at once. Work in the background holds the filter itself, and finishes on it.
#[derive(Clone, Default)]
pub struct Slot(Rc<RefCell<Option<Held>>>);

pub struct Held {
    pub filter: Arc<Filter>,
    cache: OnceCell<Option<PageCache>>,
    buffer: RefCell<Vec<u8>>,
    env: Env,
}

impl Slot {
    pub fn fill(&self, filter: Arc<Filter>, env: &Env) {
        report_memory(env, filter.memory_bytes() as i64);
        self.0.replace(Some(Held { filter, cache: OnceCell::new(), buffer: RefCell::default(), env: *env }));
    }

    pub fn close(&self) {
        self.0.take();
    }

    #[inline(always)]
    pub fn with<T>(&self, work: impl FnOnce(&Held) -> T) -> Result<T> {
        self.0.borrow().as_ref().map(work).ok_or_else(|| Code::Closed.error("the filter is closed"))
    }

    pub fn filter(&self) -> Result<Arc<Filter>> {
        self.with(|held| Arc::clone(&held.filter))
    }
}

impl Held {
    /// Answers from memory or the system's cache.
    #[inline]
    pub fn ask_at_hand(&self, query: Query) -> std::result::Result<Sighting, Cold> {
        let Some(file) = self.filter.file() else { return Ok(query.ask(&self.filter)?) };
        let cache = self.cache.get_or_init(|| PageCache::of(file)).as_ref().ok_or(Cold)?;
        query.ask_through(self.filter.layout(), &mut CachedBytes { cache, file, buffer: &mut self.buffer.borrow_mut() })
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
