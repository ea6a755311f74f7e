//! The options that say how lists are read.

use leaksieve_core::{Error, Result};
use napi::Env;
use napi_derive::napi;
use sieve_builder::list::{self, Columns, Input, ReadOptions};

use crate::task::OrThrow;

#[napi(object, object_to_js = false)]
pub struct Reading {
    pub format: Option<String>,
    pub encoding: Option<String>,
    pub separator: Option<String>,
    pub column: Option<String>,
    pub count_column: Option<String>,
    pub name_column: Option<String>,
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions> {
        Ok(ReadOptions {
            format: self.format.as_deref().map(str::parse).transpose()?,
            encoding: self.encoding.as_deref().map(str::parse).transpose()?,
            columns: Columns::new(
                self.separator.as_deref(),
                self.column.as_deref(),
                self.count_column.as_deref(),
                self.name_column.as_deref(),
            )?,
        })
    }
}

/// The lines of a file of words. It blocks, which suits the command alone.
#[napi(catch_unwind)]
pub fn read_words(env: &Env, path: String) -> napi::Result<Vec<String>> {
    Error::catch(|| list::read_words(&Input::Path(path.into()))).or_throw(env)
}
