//! Functions of a password that cost as little as Node-API allows.
//!
//! A `#[napi]` method takes longer to call than a lookup takes to run: it unwraps `this`, and allocates for the
//! arguments. Here the function owns its state.

use std::ffi::c_void;
use std::ptr;

use leaksieve_core::{Code, Error, Result};
use napi::bindgen_prelude::{FromNapiValue, ToNapiValue, Unknown};
use napi::{Env, check_status, sys};

use crate::argument::Argument;

/// Makes a JavaScript function of `COUNT` arguments. Those that are left out are empty.
pub fn fast_function<'env, const COUNT: usize, R: ToNapiValue, F: Fn([&Argument; COUNT]) -> Result<R> + 'static>(
    env: &'env Env,
    callback: F,
) -> napi::Result<Unknown<'env>> {
    let (env, data, mut function) = (env.raw(), Box::into_raw(Box::new(callback)).cast(), ptr::null_mut());
    // SAFETY: `call` and `release` are given the `F` that `data` is, and `release` runs only once the function can
    // no longer be called.
    unsafe {
        check_status!(sys::napi_create_function(env, ptr::null(), 0, Some(call::<COUNT, R, F>), data, &mut function))?;
        check_status!(sys::napi_add_finalizer(
            env,
            function,
            data,
            Some(release::<F>),
            ptr::null_mut(),
            ptr::null_mut()
        ))?;
        Unknown::from_napi_value(env, function)
    }
}

unsafe extern "C" fn release<F>(_: sys::napi_env, data: *mut c_void, _: *mut c_void) {
    // SAFETY: `data` is the box that `fast_function` gave up, and a finalizer runs once.
    drop(unsafe { Box::from_raw(data.cast::<F>()) });
}

unsafe extern "C" fn call<const COUNT: usize, R: ToNapiValue, F: Fn([&Argument; COUNT]) -> Result<R>>(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    let (mut given, mut values, mut data) = (COUNT, [ptr::null_mut(); COUNT], ptr::null_mut());
    // SAFETY: Node.js passes a live `env` and `info`, there is room for the arguments asked for, and `data` is the
    // `F` that this function was created with.
    let answer = Error::catch(|| unsafe {
        if sys::napi_get_cb_info(env, info, &mut given, values.as_mut_ptr(), ptr::null_mut(), &mut data)
            != sys::Status::napi_ok
        {
            return Err(interrupted());
        }
        let mut arguments = [Argument::EMPTY; COUNT];
        for (argument, value) in arguments.iter_mut().zip(values).take(given) {
            *argument = Argument::from_napi_value(env, value).map_err(|_| interrupted())?;
        }
        let answer = (*data.cast::<F>())(arguments.each_ref())?;
        R::to_napi_value(env, answer).map_err(|_| interrupted())
    });
    answer.unwrap_or_else(|error| {
        // Throwing fails only while the thread is being terminated, when no caller is left to mislead.
        let env = Env::from_raw(env);
        let _ = crate::task::to_js_error(&error, &env).and_then(|error| env.throw(error));
        ptr::null_mut()
    })
}

fn interrupted() -> Error {
    Code::Internal.error("the password could not be read from JavaScript")
}
