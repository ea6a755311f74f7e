use std::rc::Rc;

use js_sys::Uint8Array;
use leaksieve_core::bloom::{Bits, Bloom};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, with_subject};

/// The bits stay in JavaScript, since a view of this module's memory would die whenever that grew.
pub struct ArrayBits(Uint8Array);

impl Bits for ArrayBits {
    fn byte(&self, index: usize) -> u8 {
        self.0.get_index(index as u32)
    }

    fn set_byte(&self, index: usize, byte: u8) {
        self.0.set_index(index as u32, byte);
    }
}

#[wasm_bindgen]
pub struct BloomHandle(pub(crate) Rc<Bloom<ArrayBits>>);

#[wasm_bindgen]
impl BloomHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(bits: Uint8Array, bit_count: f64, hash_count: u32, expected_items: f64) -> Result<Self> {
        Ok(Self(Bloom::new(ArrayBits(bits), bit_count as u64, hash_count, expected_items)?.into()))
    }

    pub fn add(&self, password: &JsValue) -> Result<()> {
        with_subject(password, false, |password| self.0.add(password.bytes()))
    }

    pub fn has(&self, password: &JsValue) -> Result<bool> {
        with_subject(password, false, |password| Ok(self.0.contains(password.bytes())))
    }
}
