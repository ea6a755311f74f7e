//! The options that say how lists are read.

use napi_derive::napi;
use sieve::Result;
use sieve_builder::list::ReadOptions;

#[napi(object, object_to_js = false)]
pub struct Reading {
    pub format: Option<String>,
    pub encoding: Option<String>,
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions> {
        Ok(ReadOptions {
            format: self.format.as_deref().map(str::parse).transpose()?,
            encoding: self.encoding.as_deref().map(str::parse).transpose()?,
            ..ReadOptions::default()
        })
    }
}
