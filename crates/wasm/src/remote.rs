use std::ops::Range;

use leaksieve_core::format::{Header, Layout};
use leaksieve_core::{Error, Query, Step, locate_index};

use crate::filter::emit_info;
use crate::host::{call, call_with, emit_number, given, to_subject};
use crate::objects::{find, keep};

fn emit_range(range: Range<u64>) -> f64 {
    emit_number(range.start as f64);
    emit_number(range.end as f64);
    0.0
}

#[unsafe(no_mangle)]
pub extern "C" fn header_bytes() -> usize {
    Header::BYTES
}

/// The header that is replaced is empty if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn remote_locate_index(file_bytes: f64, allow_partial: bool) -> f64 {
    call_with(|[header, replaced]| {
        let replaced = Some(&replaced[..]).filter(|bytes| !bytes.is_empty());
        locate_index(&header, given(file_bytes).map(|bytes| bytes as u64), allow_partial, replaced).map(emit_range)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn remote_new() -> f64 {
    call_with(|[header, index]| Ok(keep(Layout::new(Header::parse(&header)?, index)?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn remote_info(layout: usize) -> f64 {
    call_with(|[]| {
        find::<Layout>(layout).map(|layout| emit_info(layout.header(), Layout::memory_bytes(layout.header())))
    })
}

/// Takes the value, then the responses so far. It emits a range if that must be fetched first.
#[unsafe(no_mangle)]
pub extern "C" fn remote_step(layout: usize, is_hash: bool, is_text: bool, with_count: bool) -> f64 {
    call(|arguments| {
        let (layout, arguments) = (find::<Layout>(layout)?, arguments.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let (value, responses) = arguments.split_first().ok_or_else(Error::internal)?;
        let query = Query::new(to_subject(value, is_hash, is_text), with_count, layout.header())?;
        Ok(match query.step(&layout, responses)? {
            Step::Done(sighting) => sighting.to_number(),
            Step::Fetch(range) => emit_range(range),
        })
    })
}
