//! What a checker needs from a filter of any kind.

use std::ops::Deref;

use crate::format::Header;
use crate::{Code, Filter, HashKind, Query, Result, Sighting, Subject};

/// A set of leaked passwords.
pub trait Source {
    fn traits(&self) -> Result<Traits>;

    /// What it knows of `subject`, or `None` if the caller has to fetch that. With `may_block` it may wait for a disk.
    fn sight(&self, subject: Subject, may_block: bool) -> Result<Option<Sighting>>;

    /// Tells a source whose contents can be replaced that a checker needs the counts from `threshold` up.
    fn rely_on(&self, _threshold: u32) {}
}

/// What kind of filter a [`Source`] is.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// The kind of hash that it can be asked about, besides passwords.
    pub hash: Option<HashKind>,
    pub has_counts: bool,
    /// Entries seen fewer times may have been left out.
    pub min_count: u32,
    pub entries: u64,
    pub place: Place,
}

/// Where a [`Source`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In memory or on a disk.
    Local,
    /// On a server of the user's, which only the caller can reach.
    Remote,
    /// With someone else, who is asked no more than the verdict needs.
    Online,
}

impl From<&Header> for Traits {
    #[inline]
    fn from(header: &Header) -> Self {
        let (min_count, entries) = (header.min_count, header.entries);
        Self { hash: Some(header.hash()), has_counts: header.has_counts(), min_count, entries, place: Place::Local }
    }
}

impl Traits {
    /// Fails if the filter may lack passwords that `threshold` is meant to refuse.
    pub fn check_threshold(&self, threshold: u32) -> Result<()> {
        let min_count = self.min_count;
        if self.has_counts && threshold < min_count {
            let cause =
                format!("the threshold is {threshold}, but the filter lacks what was seen under {min_count} times");
            let cure = format!("give {{threshold={min_count}}} or more, leave it out, or use a larger filter");
            return Err(Code::InvalidArgument.error(cause).cure(cure));
        }
        Ok(())
    }
}

/// A filter that only the caller can ask is known by its traits alone.
impl Source for Traits {
    fn traits(&self) -> Result<Traits> {
        Ok(*self)
    }

    fn sight(&self, _: Subject, _: bool) -> Result<Option<Sighting>> {
        Ok(None)
    }
}

impl Source for Filter {
    #[inline]
    fn traits(&self) -> Result<Traits> {
        Ok(self.header().into())
    }

    #[inline]
    fn sight(&self, subject: Subject, may_block: bool) -> Result<Option<Sighting>> {
        let query = Query::new(subject, true, self.header())?;
        (may_block || !self.is_on_disk()).then(|| query.ask(self)).transpose()
    }
}

impl<Pointer: Deref<Target: Source>> Source for Pointer {
    #[inline]
    fn traits(&self) -> Result<Traits> {
        (**self).traits()
    }

    #[inline]
    fn sight(&self, subject: Subject, may_block: bool) -> Result<Option<Sighting>> {
        (**self).sight(subject, may_block)
    }

    fn rely_on(&self, threshold: u32) {
        (**self).rely_on(threshold);
    }
}
