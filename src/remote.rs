//! Lookups without the I/O, for the filters in lib/filters/ that put HTTP around them.

use std::ops::Range;

use leaksieve_core::format::{Header, Layout};
use leaksieve_core::{Error, Query, Step, locate_index, range};
use napi::{Either, Env};
use napi_derive::napi;

use crate::argument::Argument;
use crate::info::Info;
use crate::task::OrThrow;

#[napi]
pub fn header_bytes() -> u32 {
    Header::BYTES as u32
}

#[napi(catch_unwind, ts_args_type = "value: string | Uint8Array, isHash: boolean, hash: string")]
pub fn range_prefix(env: &Env, value: Argument, is_hash: bool, hash: String) -> napi::Result<String> {
    Error::catch(|| range::range_prefix(value.subject(is_hash), hash.parse()?)).or_throw(env)
}

#[napi(
    catch_unwind,
    ts_args_type = "value: string | Uint8Array, isHash: boolean, hash: string, body: Uint8Array, contentMd5?: Uint8Array"
)]
pub fn count_in_range(
    env: &Env,
    value: Argument,
    is_hash: bool,
    hash: String,
    body: &[u8],
    content_md5: Option<&[u8]>,
) -> napi::Result<u32> {
    Error::catch(|| range::count_in_range(value.subject(is_hash), hash.parse()?, body, content_md5)).or_throw(env)
}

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
    /// Checks a file by its header, and says where its index is. `file_bytes` is NaN if it is not known.
    #[napi(catch_unwind)]
    pub fn locate_index(
        env: &Env,
        header: &[u8],
        file_bytes: f64,
        allow_partial: bool,
        replaced_header: Option<&[u8]>,
    ) -> napi::Result<ByteRange> {
        let file_bytes = (!file_bytes.is_nan()).then_some(file_bytes as u64);
        locate_index(header, file_bytes, allow_partial, replaced_header).map(ByteRange::from).or_throw(env)
    }

    #[napi(constructor, catch_unwind)]
    pub fn new(env: &Env, header: &[u8], index: &[u8]) -> napi::Result<Self> {
        Header::parse(header).and_then(|header| Layout::new(header, index.to_vec())).map(Self).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn info(&self) -> Info {
        Info::new(self.0.header(), Layout::memory_bytes(self.0.header()))
    }

    /// The number of a sighting, or what to fetch and add to `responses` first.
    #[napi(
        catch_unwind,
        ts_args_type = "value: string | Uint8Array, isHash: boolean, withCount: boolean, responses: Uint8Array[]"
    )]
    pub fn step(
        &self,
        env: &Env,
        value: Argument,
        is_hash: bool,
        with_count: bool,
        responses: Vec<&[u8]>,
    ) -> napi::Result<Either<f64, ByteRange>> {
        let query = || Query::new(value.subject(is_hash), with_count, self.0.header());
        Ok(match Error::catch(|| query()?.step(&self.0, &responses)).or_throw(env)? {
            Step::Done(sighting) => Either::A(sighting.to_number()),
            Step::Fetch(range) => Either::B(range.into()),
        })
    }
}
