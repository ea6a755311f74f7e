//! Functions of a password that cost as little as Node-API allows.
//!
//! A `#[napi]` method takes longer to call than a lookup takes to run: it unwraps `this`, and allocates for the
//! arguments and again for each string. Here the function owns its state, and short strings are copied to the stack.

use std::ffi::c_void;
use std::ptr;

use encoding_rs::mem::convert_utf16_to_utf8;
use leaksieve_core::{Code, Error, Result, Subject};
use napi::bindgen_prelude::{FromNapiValue, ToNapiValue, Uint8ArraySlice, Unknown, Utf16String};
use napi::{Either, Env, check_status, sys};

/// Room for a SHA-1 in hex, and nearly every password. A string that fills it may have been cut.
const STACK_UNITS: usize = 48;

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    /// UTF-8, with each lone surrogate replaced by U+FFFD.
    Text(&'a [u8]),
    Bytes(&'a [u8]),
}

impl<'a> Argument<'a> {
    pub fn bytes(self) -> &'a [u8] {
        let (Self::Text(bytes) | Self::Bytes(bytes)) = self;
        bytes
    }

    pub fn subject(self, is_hash: bool) -> Subject<'a> {
        match self {
            Self::Text(digits) if is_hash => Subject::HexHash(digits),
            Self::Bytes(digest) if is_hash => Subject::Digest(digest),
            password => Subject::Password(password.bytes()),
        }
    }
}

impl<'a> From<&'a Either<String, &[u8]>> for Argument<'a> {
    fn from(value: &'a Either<String, &[u8]>) -> Self {
        match value {
            Either::A(text) => Self::Text(text.as_bytes()),
            Either::B(bytes) => Self::Bytes(bytes),
        }
    }
}

/// Makes a JavaScript function of a string or a `Uint8Array`, and of a second string that may be left out.
pub fn fast_function<'env, R: ToNapiValue, F: Fn(Argument, &str) -> Result<R> + 'static>(
    env: &'env Env,
    callback: F,
) -> napi::Result<Unknown<'env>> {
    let (data, mut function) = (Box::into_raw(Box::new(callback)).cast(), ptr::null_mut());
    // SAFETY: `call` and `release` are given the `F` that `data` is, and `release` runs only once the function can
    // no longer be called.
    unsafe {
        check_status!(sys::napi_create_function(env.raw(), ptr::null(), 0, Some(call::<R, F>), data, &mut function))?;
        check_status!(sys::napi_add_finalizer(
            env.raw(),
            function,
            data,
            Some(release::<F>),
            ptr::null_mut(),
            ptr::null_mut()
        ))?;
        Unknown::from_napi_value(env.raw(), function)
    }
}

unsafe extern "C" fn release<F>(_: sys::napi_env, data: *mut c_void, _: *mut c_void) {
    // SAFETY: `data` is the box that `fast_function` gave up, and a finalizer runs once.
    drop(unsafe { Box::from_raw(data.cast::<F>()) });
}

unsafe extern "C" fn call<R: ToNapiValue, F: Fn(Argument, &str) -> Result<R>>(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    let (mut count, mut arguments, mut data) = (2, [ptr::null_mut(); 2], ptr::null_mut());
    // SAFETY: Node.js passes a live `env` and `info`, there is room for the arguments asked for, and `data` is the
    // `F` that this function was created with.
    let answer = Error::catch(|| unsafe {
        if sys::napi_get_cb_info(env, info, &mut count, arguments.as_mut_ptr(), ptr::null_mut(), &mut data)
            != sys::Status::napi_ok
        {
            return Err(interrupted());
        }
        let callback = &*data.cast::<F>();
        let answer = with_argument(env, arguments[0], |first| {
            if count < 2 {
                return callback(first, "");
            }
            with_argument(env, arguments[1], |second| {
                callback(first, str::from_utf8(second.bytes()).map_err(|_| interrupted())?)
            })
        })?;
        R::to_napi_value(env, answer).map_err(|_| interrupted())
    });
    answer.unwrap_or_else(|error| {
        // Throwing fails only while the thread is being terminated, when no caller is left to mislead.
        let _ = Env::from_raw(env).throw_error(&error.to_string(), Some(error.code.as_str()));
        ptr::null_mut()
    })
}

/// # Safety
/// `value` must be live in `env`.
#[inline(always)]
unsafe fn with_argument<R>(
    env: sys::napi_env,
    value: sys::napi_value,
    callback: impl FnOnce(Argument) -> Result<R>,
) -> Result<R> {
    // UTF-16 is a plain copy for V8, where UTF-8 is a loop over the characters.
    let (mut units, mut length) = ([0u16; STACK_UNITS], 0);
    // SAFETY: Node.js writes at most `STACK_UNITS`.
    let status = unsafe { sys::napi_get_value_string_utf16(env, value, units.as_mut_ptr(), STACK_UNITS, &mut length) };
    let (ascii, mut encoded, array, long);
    callback(if status != sys::Status::napi_ok {
        // SAFETY: `value` is live, and no JavaScript runs while the array is borrowed, so it cannot be detached.
        array = unsafe { Uint8ArraySlice::from_napi_value(env, value) }.map_err(|_| interrupted())?;
        Argument::Bytes(array.as_ref())
    } else if length + 1 >= STACK_UNITS {
        // SAFETY: `value` is live.
        long = to_utf8(&unsafe { Utf16String::from_napi_value(env, value) }.map_err(|_| interrupted())?);
        Argument::Text(&long)
    } else if units.iter().fold(0, |all, unit| all | unit) < 0x80 {
        ascii = units.map(|unit| unit as u8);
        Argument::Text(&ascii[..length])
    } else {
        encoded = [0; 3 * STACK_UNITS];
        let written = convert_utf16_to_utf8(&units[..length], &mut encoded);
        Argument::Text(&encoded[..written])
    })
}

#[inline(never)]
fn to_utf8(units: &[u16]) -> Vec<u8> {
    let mut bytes = vec![0; 3 * units.len()];
    let written = convert_utf16_to_utf8(units, &mut bytes);
    bytes.truncate(written);
    bytes
}

fn interrupted() -> Error {
    Code::Internal.error("the password could not be read from JavaScript")
}
