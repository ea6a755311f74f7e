//! Errors, passwords and plain objects, on their way to or from JavaScript.

use js_sys::{Object, Reflect, Uint8Array};
use leaksieve_core::format::Header;
use leaksieve_core::{Error, Subject};
use wasm_bindgen::prelude::*;

/// A JavaScript `Error` with its `code`.
pub struct Thrown(Error);

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        with_properties(js_sys::Error::new(&error.to_string()).into(), &[("code", error.code.as_str().into())])
    }
}

pub fn object(properties: &[(&str, JsValue)]) -> JsValue {
    with_properties(Object::new().into(), properties)
}

fn with_properties(object: JsValue, properties: &[(&str, JsValue)]) -> JsValue {
    for (name, value) in properties {
        Reflect::set(&object, &(*name).into(), value).unwrap_throw();
    }
    object
}

/// Runs `work` on a string or a `Uint8Array`.
pub fn with_subject<T>(
    value: &JsValue,
    is_hash: bool,
    work: impl FnOnce(Subject) -> leaksieve_core::Result<T>,
) -> Result<T> {
    let text = value.as_string();
    let is_text = text.is_some();
    let bytes = text.map_or_else(|| value.unchecked_ref::<Uint8Array>().to_vec(), String::into_bytes);
    Ok(work(Subject::new(&bytes, is_hash, is_text))?)
}

/// What the addon calls `Info`.
pub fn info(header: &Header, memory_bytes: usize) -> JsValue {
    object(&[
        ("entries", (header.entries as f64).into()),
        ("falsePositiveRate", header.geometry().rate().into()),
        ("fileBytes", (header.file_bytes() as f64).into()),
        ("memoryBytes", memory_bytes.into()),
        ("createdAt", (header.created_at as f64).into()),
        ("minCount", header.min_count.into()),
        ("partial", header.partial.into()),
        ("formatVersion", header.version.into()),
        ("hash", header.hash().as_str().into()),
        ("counts", header.has_counts().into()),
    ])
}
