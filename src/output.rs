//! The options that shape a new filter.

use std::path::PathBuf;

use leaksieve_core::Result;
use napi_derive::napi;
use sieve_builder::build::Recipe;

#[napi(object, object_to_js = false)]
pub struct Output {
    pub path: String,
    pub false_positive_rate: f64,
    pub min_count: u32,
    pub max_bytes: Option<f64>,
    pub also: Vec<(String, f64)>,
    pub hash: String,
    pub counts: bool,
    pub force: bool,
}

impl Output {
    pub fn recipe(&self) -> Result<Recipe> {
        let recipe = Recipe::new(self.false_positive_rate, self.min_count, self.max_bytes.map(|bytes| bytes as u64))?;
        Ok(Recipe { hash: self.hash.parse()?, counts: self.counts, ..recipe })
    }

    pub fn also(&self) -> Vec<(PathBuf, u64)> {
        self.also.iter().map(|(path, max_bytes)| (path.into(), *max_bytes as u64)).collect()
    }
}
