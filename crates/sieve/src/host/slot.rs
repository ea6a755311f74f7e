//! Where a filter lives while JavaScript holds it.

use std::cell::{Cell, RefCell};

use crate::format::Header;
use crate::{Code, Contents, Result, Sighting, Source, Subject, Traits};

/// Shared by a filter's handle and the checkers that consult it, so that a reload reaches them all and closing frees
/// the filter at once.
pub struct Slot<T> {
    held: RefCell<Option<T>>,
    /// The lowest of any checker that has consulted it.
    threshold: Cell<u32>,
}

/// What the replacement of a filter has to keep.
#[derive(Clone, Copy)]
pub struct Guard {
    contents: Contents,
    threshold: u32,
}

impl<T> Slot<T> {
    pub fn new(held: T) -> Self {
        Self { held: Some(held).into(), threshold: u32::MAX.into() }
    }

    pub fn fill(&self, held: T) {
        self.held.replace(Some(held));
    }

    pub fn close(&self) {
        self.held.take();
    }

    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        work(self.held.borrow().as_ref().ok_or_else(|| Code::Closed.error("the filter is closed"))?)
    }

    pub fn guard(&self, current: &Header) -> Guard {
        Guard { contents: current.into(), threshold: self.threshold.get() }
    }
}

impl Guard {
    /// The caller adds the cure.
    pub fn check(self, replacement: &Header) -> Result<()> {
        Contents::from(replacement).check_replaces(self.contents)?;
        Traits::from(replacement)
            .check_threshold(self.threshold)
            .map_err(|error| Code::WouldLoseData.error(error.cause))
    }
}

impl<T: Source> Source for Slot<T> {
    #[inline]
    fn traits(&self) -> Result<Traits> {
        self.with(T::traits)
    }

    #[inline]
    fn sight(&self, subject: Subject, may_block: bool) -> Result<Option<Sighting>> {
        self.with(|held| held.sight(subject, may_block))
    }

    fn rely_on(&self, threshold: u32) {
        self.threshold.set(self.threshold.get().min(threshold));
    }
}
