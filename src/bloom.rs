use std::rc::Rc;
use std::sync::atomic::AtomicU8;

use leaksieve_core::Code;
use leaksieve_core::bloom::Bloom;
use napi::Env;
use napi::bindgen_prelude::{BufferSlice, Object};
use napi_derive::napi;

use crate::fast_call::fast_function;
use crate::held::report_memory;
use crate::task::OrThrow;

/// JavaScript sees the bits as a Buffer.
#[napi]
pub struct BloomHandle(pub(crate) Rc<Bloom<Box<[AtomicU8]>>>);

#[napi]
impl BloomHandle {
    #[napi(constructor, catch_unwind)]
    pub fn new(env: &Env, bit_count: f64, hash_count: u32, expected_items: f64) -> napi::Result<Self> {
        let bytes = (bit_count as u64).div_ceil(8) as usize;
        let too_large = |()| Code::InvalidArgument.error(format!("cannot allocate the filter's {bytes} bytes"));
        let bits = bytemuck::try_zeroed_slice_box(bytes).map_err(too_large).or_throw(env)?;
        Ok(Self(Bloom::new(bits, bit_count as u64, hash_count, expected_items).or_throw(env)?.into()))
    }

    /// Call it once. `bits` is missing where a Buffer may not share an addon's memory, as in Electron.
    #[napi(
        catch_unwind,
        ts_return_type = "{ bits?: Buffer, add(password: string | Uint8Array): void, has(password: string | Uint8Array): boolean }"
    )]
    pub fn parts<'env>(&self, env: &'env Env) -> napi::Result<Object<'env>> {
        let [for_buffer, for_add, for_has] = std::array::from_fn(|_| Rc::clone(&self.0));
        let (start, length) = (self.0.bits().as_ptr().cast::<u8>(), self.0.bits().len());
        report_memory(env, length as i64);
        let release = move |env: Env, _bloom| report_memory(&env, -(length as i64));
        // SAFETY: `for_buffer` keeps the memory alive until the Buffer is collected, and atomics may be written through
        // a shared reference.
        let buffer = unsafe { BufferSlice::from_external(env, start.cast_mut(), length, for_buffer, release)? };

        let mut parts = Object::new(env)?;
        if buffer.as_ptr() == start {
            parts.set("bits", buffer)?;
        }
        parts.set("add", fast_function(env, move |[password]| for_add.add(password.bytes()))?)?;
        parts.set("has", fast_function(env, move |[password]| Ok(for_has.contains(password.bytes())))?)?;
        Ok(parts)
    }
}
