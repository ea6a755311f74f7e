//! One question to one filter, as a host puts it.

use std::ops::Range;

use crate::format::{ByteSource, Header, Layout, damaged};
use crate::{Error, Filter, Key, Result, Sighting};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Password(&'a [u8]),
    HexHash(&'a [u8]),
    Digest(&'a [u8]),
}

#[derive(Clone, Copy)]
pub struct Query {
    key: Key,
    /// Reading a count costs more, so only those who want it ask.
    with_count: bool,
}

/// How far the responses so far take a remote lookup.
pub enum Step {
    Fetch(Range<u64>),
    Done(Sighting),
}

impl Query {
    #[inline]
    pub fn new(subject: Subject, with_count: bool, header: &Header) -> Result<Self> {
        let key = match subject {
            Subject::Password(password) => header.hash().key_of_password(password),
            Subject::HexHash(digits) => header.hash().key_of_hex(digits)?,
            Subject::Digest(digest) => header.hash().key_of_digest(digest)?,
        };
        Ok(Self { key, with_count })
    }

    #[inline]
    pub fn ask(self, filter: &Filter) -> Result<Sighting> {
        if self.with_count { filter.sight(self.key) } else { filter.contains(self.key).map(Sighting::from) }
    }

    #[inline]
    pub fn ask_through<S: ByteSource>(
        self,
        layout: &Layout,
        source: &mut S,
    ) -> std::result::Result<Sighting, S::Error> {
        if self.with_count {
            layout.sight(self.key, source)
        } else {
            layout.contains(self.key, source).map(Sighting::from)
        }
    }

    /// Runs the lookup from its start on the `responses` to its earlier steps, so that the host keeps no other state.
    pub fn step(self, layout: &Layout, responses: &[&[u8]]) -> Result<Step> {
        match self.ask_through(layout, &mut Replay(responses.iter())) {
            Ok(sighting) => Ok(Step::Done(sighting)),
            Err(Stop::Needs(range)) => Ok(Step::Fetch(range)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}

struct Replay<'a>(std::slice::Iter<'a, &'a [u8]>);

enum Stop {
    Needs(Range<u64>),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl ByteSource for Replay<'_> {
    type Error = Stop;
    const WHOLE_PAGES: bool = true;

    fn read(&mut self, range: Range<u64>) -> std::result::Result<&[u8], Stop> {
        match self.0.next() {
            None => Err(Stop::Needs(range)),
            Some(bytes) if bytes.len() as u64 == range.end - range.start => Ok(bytes),
            Some(_) => Err(damaged("it is cut short").into()),
        }
    }
}
