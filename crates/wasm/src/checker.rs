use std::rc::Rc;

use leaksieve_core::host::{Handle, remote_filter};
use leaksieve_core::{MAX_PASSWORD_CHARACTERS, Options};
use wasm_bindgen::prelude::*;

use crate::bloom::BloomHandle;
use crate::convert::Result;
use crate::data::data;
use crate::filter::FilterHandle;

#[wasm_bindgen(js_name = maxPasswordCharacters)]
pub fn max_password_characters() -> usize {
    MAX_PASSWORD_CHARACTERS
}

#[wasm_bindgen(js_name = optionNames)]
pub fn option_names() -> String {
    Options::NAMES.join(" ")
}

/// The methods are those of the core's `Handle`.
#[wasm_bindgen]
#[derive(Default)]
pub struct CheckerHandle(Handle);

#[wasm_bindgen]
impl CheckerHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set(&mut self, name: &str, kind: &str, number: f64, text: &str) -> Result<()> {
        Ok(self.0.set(name, kind, number, text)?)
    }

    #[wasm_bindgen(js_name = addFilter)]
    pub fn add_filter(&mut self, filter: &FilterHandle) {
        self.0.add(filter.0.clone());
    }

    #[wasm_bindgen(js_name = addBloom)]
    pub fn add_bloom(&mut self, bloom: &BloomHandle) {
        self.0.add(bloom.0.clone());
    }

    #[wasm_bindgen(js_name = addRemote)]
    pub fn add_remote(
        &mut self,
        hash: &str,
        has_counts: bool,
        min_count: u32,
        entries: f64,
        is_online: bool,
    ) -> Result<()> {
        self.0.add(Rc::new(remote_filter(hash, has_counts, min_count, entries, is_online)?));
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        Ok(self.0.finish(data()?)?)
    }

    pub fn clear(&mut self) {
        self.0 = Handle::default();
    }

    pub fn verdict(&self, number: f64, locale: &str) -> Result<String> {
        Ok(self.0.verdict(number, locale)?)
    }

    /// A verdict's number, or NaN where `run` would ask or fail. A `Result` would cost JavaScript an array at each call.
    pub fn check(&self, may_block: bool, password: &str, context: Option<String>, previous: Option<String>) -> f64 {
        let (context, previous) = (context.unwrap_or_default(), previous.unwrap_or_default());
        self.0.check(may_block, password.as_bytes(), &context, &previous).ok().flatten().unwrap_or(f64::NAN)
    }

    pub fn sentence(&self, key: &str, locale: &str) -> Result<String> {
        Ok(self.0.sentence(key, locale)?)
    }

    pub fn run(
        &self,
        task: &str,
        may_block: bool,
        subject: &str,
        context: &str,
        previous: &str,
        answers: &str,
    ) -> Result<String> {
        Ok(self.0.run(task, may_block, [subject, context, previous, answers])?)
    }
}
