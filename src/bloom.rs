use std::cell::RefCell;
use std::ptr::NonNull;
use std::rc::Rc;

use napi::Env;
use napi::bindgen_prelude::{BufferSlice, Object};
use napi_derive::napi;
use sieve::bloom::Bloom;

use crate::fast_call::fast_function;
use crate::task::OrThrow;

/// Memory that JavaScript sees as a Buffer. It is held by pointer, since a `Box` would claim sole access.
struct Bits(NonNull<[u8]>);

impl Bits {
    #[inline(always)]
    fn with<T>(&self, work: impl FnOnce(&mut [u8]) -> T) -> T {
        // SAFETY: the memory lives as long as `self`, only this thread's JavaScript can reach it, and none runs
        // during `work`. lib/bloom.js copies a password that is a view of these same bits.
        work(unsafe { &mut *self.0.as_ptr() })
    }
}

impl Drop for Bits {
    fn drop(&mut self) {
        // SAFETY: the pointer is from a leaked box, and both functions and the Buffer have let go of it.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

#[napi(
    catch_unwind,
    ts_return_type = "{ bits: Buffer, add(password: string | Uint8Array): void, has(password: string | Uint8Array): boolean }"
)]
pub fn create_bloom(env: &Env, bit_count: f64, hash_count: u32, expected_items: f64) -> napi::Result<Object<'_>> {
    let bloom = Bloom::new(bit_count as u64, hash_count, expected_items).or_throw(env)?;
    let memory = NonNull::from(Box::leak(bloom.allocate_bits().or_throw(env)?));
    let shared = Rc::new((RefCell::new(bloom), Bits(memory)));
    let (for_buffer, for_add) = (Rc::clone(&shared), Rc::clone(&shared));

    // Without this, V8 sees a small object and lets dropped filters pile up.
    let size = memory.len() as i64;
    env.adjust_external_memory(size)?;
    let release = move |env: Env, _shared| drop(env.adjust_external_memory(-size));
    // SAFETY: `for_buffer` keeps the memory alive until the Buffer is collected.
    let buffer = unsafe { BufferSlice::from_external(env, memory.as_ptr().cast(), memory.len(), for_buffer, release)? };

    let mut object = Object::new(env)?;
    object.set("bits", buffer)?;
    object.set(
        "add",
        fast_function(env, move |password| for_add.1.with(|bits| for_add.0.borrow_mut().add(bits, password.bytes())))?,
    )?;
    object.set(
        "has",
        fast_function(env, move |password| {
            Ok(shared.1.with(|bits| shared.0.borrow().contains(bits, password.bytes())))
        })?,
    )?;
    Ok(object)
}
