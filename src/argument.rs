//! A string or a `Uint8Array`, copied out of JavaScript. Another thread may write to an array, so none is borrowed.

use std::ptr;
use std::sync::atomic::{AtomicU8, Ordering};

use encoding_rs::mem::convert_utf16_to_str;
use leaksieve_core::Subject;
use napi::bindgen_prelude::{FromNapiValue, Utf16String};
use napi::{check_status, sys};

/// Room for a SHA-1 in hex, and nearly every password. A string that fills it may have been cut.
const INLINE_UNITS: usize = 48;

pub enum Argument {
    /// The usual case, which allocates nothing.
    ShortAscii([u8; INLINE_UNITS], usize),
    /// With each lone surrogate replaced by U+FFFD.
    Text(String),
    Bytes(Vec<u8>),
}

impl Argument {
    pub const EMPTY: Self = Self::Text(String::new());

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::ShortAscii(bytes, length) => &bytes[..*length],
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    /// For an argument that lib/ has made sure is a string.
    #[inline]
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            other => str::from_utf8(other.bytes()).expect("a string"),
        }
    }

    #[inline]
    pub fn subject(&self, is_hash: bool) -> Subject<'_> {
        Subject::new(self.bytes(), is_hash, !matches!(self, Self::Bytes(_)))
    }

    pub fn into_bytes(self) -> Vec<u8> {
        if let Self::Bytes(bytes) = self { bytes } else { self.bytes().to_vec() }
    }

    #[inline(never)]
    fn of_utf16(units: &[u16]) -> Self {
        let mut text = "\0".repeat(3 * units.len());
        let length = convert_utf16_to_str(units, &mut text);
        text.truncate(length);
        Self::Text(text)
    }

    /// # Safety
    /// `value` must be live in `env`.
    unsafe fn of_array(env: sys::napi_env, value: sys::napi_value) -> napi::Result<Self> {
        let (mut length, mut start) = (0, ptr::null_mut());
        let (kind, buffer, offset) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        // SAFETY: Node.js writes only through the pointers that are not null.
        check_status!(unsafe {
            sys::napi_get_typedarray_info(env, value, kind, &mut length, &mut start, buffer, offset)
        })?;
        // SAFETY: the array has at least a byte for each element, and no JavaScript runs here that could detach it.
        let byte = |index| unsafe { AtomicU8::from_ptr(start.cast::<u8>().add(index)) }.load(Ordering::Relaxed);
        let mut bytes = Vec::new();
        bytes
            .try_reserve_exact(length)
            .map_err(|_| napi::Error::from_reason("there is no memory to copy the bytes"))?;
        bytes.extend((0..length).map(byte));
        Ok(Self::Bytes(bytes))
    }
}

impl FromNapiValue for Argument {
    #[inline(always)]
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> napi::Result<Self> {
        // UTF-16 is a plain copy for V8, where UTF-8 is a loop over the characters.
        let (mut units, mut length) = ([0u16; INLINE_UNITS], 0);
        // SAFETY: the caller passes a value that is live in `env`, and Node.js writes at most `INLINE_UNITS`.
        unsafe {
            if sys::napi_get_value_string_utf16(env, value, units.as_mut_ptr(), INLINE_UNITS, &mut length)
                != sys::Status::napi_ok
            {
                Self::of_array(env, value)
            } else if length + 1 >= INLINE_UNITS {
                Ok(Self::of_utf16(&Utf16String::from_napi_value(env, value)?))
            } else if units.iter().fold(0, |all, unit| all | unit) < 0x80 {
                Ok(Self::ShortAscii(units.map(|unit| unit as u8), length))
            } else {
                Ok(Self::of_utf16(&units[..length]))
            }
        }
    }
}
