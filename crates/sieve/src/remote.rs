//! A filter whose bytes the host fetches, a range at a time.

use std::ops::Range;

use crate::format::{ByteSource, Header, Layout, damaged};
use crate::{Contents, Error, Query, Result, Sighting, check_complete};

/// Checks a file by its header, and says where its index is.
pub fn locate_index(
    header: &[u8],
    file_bytes: Option<u64>,
    allow_partial: bool,
    replaced_header: Option<&[u8]>,
) -> Result<Range<u64>> {
    let header = Header::parse(header)?;
    file_bytes.map_or(Ok(()), |file_bytes| header.check_file_bytes(file_bytes))?;
    if let Some(replaced) = replaced_header {
        let guarded = Contents::from(&header).check_replaces((&Header::parse(replaced)?).into());
        guarded.map_err(|error| error.cure("if that is meant, open it anew"))?;
    }
    check_complete(&header, allow_partial)?;
    Ok(header.index_range())
}

/// How far the responses so far take a remote lookup.
pub enum Step {
    Fetch(Range<u64>),
    Done(Sighting),
}

impl Query {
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
