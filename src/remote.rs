//! The lookup without the I/O, for lib/remote.js to put HTTP around.

use std::ops::Range;

use napi::{Either, Env};
use napi_derive::napi;
use sieve::Key;
use sieve::format::{Header, Layout};

use crate::info::Info;
use crate::task::OrThrow;

#[napi]
pub const HEADER_BYTES: u32 = Header::BYTES as u32;

/// From `start` up to but not including `end`.
#[napi(object, object_from_js = false)]
pub struct ByteRange {
    pub start: f64,
    pub end: f64,
}

impl From<Range<u64>> for ByteRange {
    fn from(range: Range<u64>) -> Self {
        Self { start: range.start as f64, end: range.end as f64 }
    }
}

#[napi]
pub struct RemoteLayout(Layout);

#[napi]
impl RemoteLayout {
    #[napi(catch_unwind)]
    pub fn index_range(env: &Env, header: &[u8]) -> napi::Result<ByteRange> {
        Ok(Header::parse(header).or_throw(env)?.index_range().into())
    }

    #[napi(constructor, catch_unwind)]
    pub fn new(env: &Env, header: &[u8], index: &[u8]) -> napi::Result<Self> {
        Header::parse(header).and_then(|header| Layout::new(header, index.to_vec())).map(Self).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn info(&self) -> Info {
        Info::new(self.0.header(), Layout::memory_bytes(self.0.header()))
    }

    #[napi(catch_unwind)]
    pub fn page_range(&self, password: Either<String, &[u8]>) -> ByteRange {
        self.0.page_for(&self.0.probe(Key::of_password(password.as_ref()))).bytes.into()
    }

    #[napi(catch_unwind)]
    pub fn answer(&self, env: &Env, password: Either<String, &[u8]>, page: &[u8]) -> napi::Result<bool> {
        let probe = self.0.probe(Key::of_password(password.as_ref()));
        self.0.answer(&probe, &self.0.page_for(&probe), page).or_throw(env)
    }
}
