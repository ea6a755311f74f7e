//! The options that shape a new filter.

use napi_derive::napi;
use sieve::Result;
use sieve_builder::build::Recipe;

#[napi(object, object_to_js = false)]
pub struct Output {
    pub path: String,
    pub false_positive_rate: f64,
    pub min_count: u32,
    pub max_bytes: Option<f64>,
}

impl Output {
    pub fn recipe(&self) -> Result<Recipe> {
        Recipe::new(self.false_positive_rate, self.min_count, self.max_bytes.map(|bytes| bytes as u64))
    }
}
