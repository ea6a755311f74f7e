//! Functions of one password that cost as little as Node-API allows.
//!
//! A `#[napi]` method takes longer to call than a lookup takes to run: it unwraps `this`, and allocates for the
//! arguments and again for the string. Here the function owns its state, and the string is copied to the stack.

use std::ffi::c_void;
use std::ptr;

use napi::bindgen_prelude::{FromNapiValue, ToNapiValue, Uint8ArraySlice, Unknown};
use napi::{Env, check_status, sys};
use sieve::{Code, Error, Result};

/// Room for a SHA-1 in hex, and nearly every password. A string that fills it may have been cut.
const STACK_UNITS: usize = 48;

pub enum Argument<'a> {
    /// UTF-8, with each lone surrogate replaced by U+FFFD.
    Text(&'a [u8]),
    Bytes(&'a [u8]),
}

impl Argument<'_> {
    pub fn bytes(&self) -> &[u8] {
        let (Self::Text(bytes) | Self::Bytes(bytes)) = self;
        bytes
    }
}

/// Makes a JavaScript function of a string or a `Uint8Array`.
pub fn fast_function<'env, R: ToNapiValue, F: Fn(Argument) -> Result<R> + 'static>(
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

unsafe extern "C" fn call<R: ToNapiValue, F: Fn(Argument) -> Result<R>>(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    let (mut count, mut argument, mut data) = (1, ptr::null_mut(), ptr::null_mut());
    // SAFETY: Node.js passes a live `env` and `info`, there is room for the one argument asked for, and `data` is the
    // `F` that this function was created with.
    let answer = Error::catch(|| unsafe {
        if sys::napi_get_cb_info(env, info, &mut count, &mut argument, ptr::null_mut(), &mut data)
            != sys::Status::napi_ok
        {
            return Err(interrupted());
        }
        let answer = with_argument(env, argument, &*data.cast::<F>())?;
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
    callback: &impl Fn(Argument) -> Result<R>,
) -> Result<R> {
    // UTF-16 is a plain copy for V8, where UTF-8 is a loop over the characters.
    let (mut units, mut length) = ([0u16; STACK_UNITS], 0);
    // SAFETY: Node.js writes at most `STACK_UNITS`.
    let status = unsafe { sys::napi_get_value_string_utf16(env, value, units.as_mut_ptr(), STACK_UNITS, &mut length) };
    let (ascii, string, array);
    callback(if status != sys::Status::napi_ok {
        // SAFETY: `value` is live, and no JavaScript runs while the array is borrowed, so it cannot be detached.
        array = unsafe { Uint8ArraySlice::from_napi_value(env, value) }.map_err(|_| interrupted())?;
        Argument::Bytes(array.as_ref())
    } else if length + 1 >= STACK_UNITS {
        // SAFETY: `value` is live.
        string = unsafe { String::from_napi_value(env, value) }.map_err(|_| interrupted())?;
        Argument::Text(string.as_bytes())
    } else if units.iter().fold(0, |all, unit| all | unit) < 0x80 {
        ascii = units.map(|unit| unit as u8);
        Argument::Text(&ascii[..length])
    } else {
        string = String::from_utf16_lossy(&units[..length]);
        Argument::Text(string.as_bytes())
    })
}

fn interrupted() -> Error {
    Code::Internal.error("the password could not be read from JavaScript")
}
