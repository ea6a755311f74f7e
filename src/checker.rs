use std::cell::RefCell;
use std::rc::Rc;

use leaksieve_core::host::{Handle, Slot, remote_filter};
use leaksieve_core::{Checker, Data, Error, Options, Result};
use napi::Env;
use napi::bindgen_prelude::Unknown;
use napi_derive::napi;

use crate::bloom::BloomHandle;
use crate::fast_call::fast_function;
use crate::filter::FilterHandle;
use crate::held::Held;
use crate::task::OrThrow;

#[napi]
pub fn max_password_characters() -> u32 {
    leaksieve_core::MAX_PASSWORD_CHARACTERS as u32
}

#[napi]
pub fn option_names() -> String {
    Options::NAMES.join(" ")
}

/// The methods are those of the core's `Handle`.
#[napi]
#[derive(Default)]
pub struct CheckerHandle {
    handle: Rc<RefCell<Handle>>,
}

#[napi]
impl CheckerHandle {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The checker with `filters` in place of its own, for other threads.
    pub(crate) fn shared<'a>(&self, filters: impl Iterator<Item = &'a Slot<Held>>) -> Result<Checker> {
        let filters: Result<_> = filters.map(|slot| slot.with(|held| Ok(held.filter.clone()))).collect();
        Ok(self.handle.borrow().checker()?.with_filters(filters?))
    }

    #[napi(catch_unwind)]
    pub fn set(&self, env: &Env, name: String, kind: String, number: f64, text: String) -> napi::Result<()> {
        self.handle.borrow_mut().set(&name, &kind, number, &text).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn add_filter(&self, filter: &FilterHandle) {
        self.handle.borrow_mut().add(filter.0.clone());
    }

    #[napi(catch_unwind)]
    pub fn add_bloom(&self, bloom: &BloomHandle) {
        self.handle.borrow_mut().add(bloom.0.clone());
    }

    #[napi(catch_unwind)]
    pub fn add_remote(
        &self,
        env: &Env,
        hash: String,
        has_counts: bool,
        min_count: u32,
        entries: f64,
        is_online: bool,
    ) -> napi::Result<()> {
        let filter = remote_filter(&hash, has_counts, min_count, entries, is_online).or_throw(env)?;
        self.handle.borrow_mut().add(Rc::new(filter));
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn finish(&self, env: &Env) -> napi::Result<()> {
        Error::catch(|| self.handle.borrow_mut().finish(Data::builtin()?)).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn clear(&self) {
        self.handle.take();
    }

    #[napi(catch_unwind)]
    pub fn verdict(&self, env: &Env, number: f64, locale: String) -> napi::Result<String> {
        self.handle.borrow().verdict(number, &locale).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn sentence(&self, env: &Env, key: String, locale: String) -> napi::Result<String> {
        self.handle.borrow().sentence(&key, &locale).or_throw(env)
    }

    #[napi(catch_unwind, ts_return_type = "(password: string, context?: string, previous?: string) => number | null")]
    pub fn checker<'env>(&self, env: &'env Env, may_block: bool) -> napi::Result<Unknown<'env>> {
        let handle = Rc::clone(&self.handle);
        fast_function(env, move |[password, context, previous]| {
            handle.borrow().check(may_block, password.bytes(), context.text(), previous.text())
        })
    }

    #[napi(
        catch_unwind,
        ts_return_type = "(subject: string, context: string, previous: string, answers: string) => string"
    )]
    pub fn runner<'env>(&self, env: &'env Env, task: String, may_block: bool) -> napi::Result<Unknown<'env>> {
        let handle = Rc::clone(&self.handle);
        fast_function(env, move |texts| handle.borrow().run(&task, may_block, texts.map(|text| text.text())))
    }
}
