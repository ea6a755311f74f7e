use std::cell::RefCell;

use leaksieve_core::format::Header;
use leaksieve_core::{Code, Filter, Query, Result, Sighting, check_complete};

use crate::host::{call_with, emit_number, emit_text, to_subject};
use crate::objects::{find, keep};

/// Empty once it is closed, for the policies that consult it too.
pub struct Slot(RefCell<Option<Filter>>);

impl Slot {
    pub fn with<T>(&self, work: impl FnOnce(&Filter) -> Result<T>) -> Result<T> {
        work(self.0.borrow().as_ref().ok_or_else(|| Code::Closed.error("the filter is closed"))?)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn filter_builtin() -> f64 {
    call_with(|[bytes]| Ok(keep(Slot(Some(Filter::from_static(bytes.leak())?).into()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn filter_from_bytes(allow_partial: bool) -> f64 {
    call_with(|[bytes]| {
        let filter = Filter::from_bytes(bytes)?;
        check_complete(filter.header(), allow_partial)?;
        Ok(keep(Slot(Some(filter).into())))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn filter_info(slot: usize) -> f64 {
    call_with(|[]| find::<Slot>(slot)?.with(|filter| Ok(emit_info(filter.header(), filter.memory_bytes()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn filter_look_up(slot: usize, is_hash: bool, is_text: bool, with_count: bool) -> f64 {
    call_with(|[value]| {
        let subject = to_subject(&value, is_hash, is_text);
        let sighting = find::<Slot>(slot)?.with(|filter| Query::new(subject, with_count, filter.header())?.ask(filter));
        sighting.map(Sighting::to_number)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn filter_verify(slot: usize) -> f64 {
    call_with(|[]| find::<Slot>(slot)?.with(|filter| filter.verify(|_| Ok(()))).map(|()| 0.0))
}

#[unsafe(no_mangle)]
pub extern "C" fn filter_close(slot: usize) -> f64 {
    call_with(|[]| {
        find::<Slot>(slot)?.0.take();
        Ok(0.0)
    })
}

/// Emits what describes a filter, in the order that lib/wasm/binding.js names it, and gives its entries.
pub fn emit_info(header: &Header, memory_bytes: usize) -> f64 {
    emit_text(header.hash().as_str());
    for number in [
        header.geometry().rate(),
        header.file_bytes() as f64,
        memory_bytes as f64,
        header.created_at as f64,
        header.min_count.into(),
        header.partial.into(),
        header.version.into(),
        header.has_counts().into(),
    ] {
        emit_number(number);
    }
    header.entries as f64
}
