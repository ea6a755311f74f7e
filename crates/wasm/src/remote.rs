//! Lookups without the I/O, for the filters in lib/filters/ that put HTTP around them.

use std::ops::Range;

use js_sys::Uint8Array;
use leaksieve_core::format::{Header, Layout};
use leaksieve_core::{Query, Step, locate_index, range};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, info, object, with_subject};

#[wasm_bindgen(js_name = headerBytes)]
pub fn header_bytes() -> usize {
    Header::BYTES
}

#[wasm_bindgen(js_name = rangePrefix)]
pub fn range_prefix(value: &JsValue, is_hash: bool, hash: &str) -> Result<String> {
    with_subject(value, is_hash, |subject| range::range_prefix(subject, hash.parse()?))
}

#[wasm_bindgen(js_name = countInRange)]
pub fn count_in_range(value: &JsValue, is_hash: bool, hash: &str, body: &[u8], md5: Option<Vec<u8>>) -> Result<u32> {
    with_subject(value, is_hash, |subject| range::count_in_range(subject, hash.parse()?, body, md5.as_deref()))
}

fn byte_range(range: Range<u64>) -> JsValue {
    object(&[("start", (range.start as f64).into()), ("end", (range.end as f64).into())])
}

#[wasm_bindgen]
pub struct RemoteLayout(Layout);

#[wasm_bindgen]
impl RemoteLayout {
    #[wasm_bindgen(js_name = locateIndex)]
    pub fn locate_index(
        header: &[u8],
        file_bytes: f64,
        allow_partial: bool,
        replaced: Option<Vec<u8>>,
    ) -> Result<JsValue> {
        let file_bytes = (!file_bytes.is_nan()).then_some(file_bytes as u64);
        Ok(byte_range(locate_index(header, file_bytes, allow_partial, replaced.as_deref())?))
    }

    #[wasm_bindgen(constructor)]
    pub fn new(header: &[u8], index: Vec<u8>) -> Result<Self> {
        Ok(Self(Layout::new(Header::parse(header)?, index)?))
    }

    pub fn info(&self) -> JsValue {
        info(self.0.header(), Layout::memory_bytes(self.0.header()))
    }

    pub fn step(
        &self,
        value: &JsValue,
        is_hash: bool,
        with_count: bool,
        responses: Vec<Uint8Array>,
    ) -> Result<JsValue> {
        let responses: Vec<Vec<u8>> = responses.iter().map(Uint8Array::to_vec).collect();
        let responses: Vec<&[u8]> = responses.iter().map(Vec::as_slice).collect();
        let query = with_subject(value, is_hash, |subject| Query::new(subject, with_count, self.0.header()))?;
        Ok(match query.step(&self.0, &responses)? {
            Step::Done(sighting) => sighting.to_number().into(),
            Step::Fetch(range) => byte_range(range),
        })
    }
}
