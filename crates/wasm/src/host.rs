//! How values cross to and from JavaScript.

use std::cell::RefCell;

use leaksieve_core::{Error, Result, Subject};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    pub safe fn emit_number(number: f64);
    #[link_name = "emit_text"]
    safe fn emit_utf8(start: *const u8, length: usize);
    /// Makes an error of the last two texts: its code and its message.
    safe fn fail();
    /// Chooses the bits that the next two read and write.
    pub safe fn select_bloom(bits: u32);
    pub safe fn read_bloom_byte(index: usize) -> u32;
    pub safe fn write_bloom_byte(index: usize, byte: u32);
}

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = RefCell::default();
}

/// Makes room for the next argument, for JavaScript to write. Null if there is no memory for it.
#[unsafe(no_mangle)]
pub extern "C" fn push_argument(capacity: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| {
        let mut bytes = Vec::new();
        if bytes.try_reserve_exact(capacity).is_err() {
            arguments.clear();
            return std::ptr::null_mut();
        }
        bytes.resize(capacity, 0);
        let start = bytes.as_mut_ptr();
        arguments.push(bytes);
        start
    })
}

/// Cuts the last argument to what was written.
#[unsafe(no_mangle)]
pub extern "C" fn trim_argument(length: usize) {
    ARGUMENTS.with_borrow_mut(|arguments| arguments.last_mut().map(|bytes| bytes.truncate(length)));
}

/// Runs a call on the arguments that were pushed for it.
pub fn call(work: impl FnOnce(Vec<Vec<u8>>) -> Result<f64>) -> f64 {
    work(ARGUMENTS.take()).unwrap_or_else(|error| report(&error))
}

/// As `call`, for a fixed number of arguments.
pub fn call_with<const COUNT: usize>(work: impl FnOnce([Vec<u8>; COUNT]) -> Result<f64>) -> f64 {
    call(|arguments| work(arguments.try_into().map_err(|_| Error::internal())?))
}

#[cold]
fn report(error: &Error) -> f64 {
    emit_text(error.code.as_str());
    emit_text(&error.to_string());
    fail();
    f64::NAN
}

pub fn emit_text(text: &str) {
    emit_utf8(text.as_ptr(), text.len());
}

pub fn to_text(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| Error::internal())
}

/// NaN stands for a number that was not given.
pub fn given(number: f64) -> Option<f64> {
    (!number.is_nan()).then_some(number)
}

pub fn to_subject(bytes: &[u8], is_hash: bool, is_text: bool) -> Subject<'_> {
    match (is_hash, is_text) {
        (false, _) => Subject::Password(bytes),
        (true, true) => Subject::HexHash(bytes),
        (true, false) => Subject::Digest(bytes),
    }
}
