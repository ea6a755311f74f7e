use std::rc::Rc;
use std::sync::Arc;

use leaksieve_core::host::{Guard, Slot};
use leaksieve_core::{AtPath, Error, Filter, Query, Result, Sighting, check_complete};
use napi::Env;
use napi::bindgen_prelude::{Object, Unknown};
use napi_derive::napi;
use sieve_builder::Progress;

use crate::argument::Argument;
use crate::cold_reads::later;
use crate::fast_call::fast_function;
use crate::held::Held;
use crate::info::Info;
use crate::task::OrThrow;
use crate::verification::{Verification, verify};

/// How a file was opened, and so how it is opened again.
#[napi(object, object_to_js = false)]
#[derive(Clone)]
pub struct FileOptions {
    pub path: String,
    pub preload: bool,
    pub allow_partial: bool,
}

impl FileOptions {
    fn open(&self) -> Result<Filter> {
        let filter = Filter::open(self.path.as_ref(), self.preload)?;
        check_complete(filter.header(), self.allow_partial).at(self.path.as_ref())?;
        Ok(filter)
    }

    /// A replacement has to be whole before it takes over, and to hold about as much as the filter that it replaces.
    fn open_replacement(&self, guard: Option<Guard>, progress: &Progress) -> Result<Arc<Filter>> {
        let filter = self.open()?;
        guard
            .map_or(Ok(()), |guard| guard.check(filter.header()))
            .map_err(|error| error.cure("if that is meant, restart, or reload with {force=true}"))
            .at(self.path.as_ref())?;
        // One in memory was checked as it was read.
        if filter.is_on_disk() {
            verify(&filter, progress)?;
        }
        Ok(Arc::new(filter))
    }
}

#[napi]
pub struct FilterHandle(pub(crate) Rc<Slot<Held>>);

#[napi]
impl FilterHandle {
    fn of(filter: Result<Filter>, env: &Env) -> napi::Result<Self> {
        Ok(Self(Slot::new(Held::new(filter.or_throw(env)?.into(), env)).into()))
    }

    fn filter(&self, env: &Env) -> napi::Result<Arc<Filter>> {
        self.0.with(|held| Ok(Arc::clone(&held.filter))).or_throw(env)
    }

    fn guard(&self, env: &Env) -> napi::Result<Guard> {
        Ok(self.0.guard(self.filter(env)?.header()))
    }

    #[napi(factory, catch_unwind)]
    pub fn builtin(env: &Env) -> napi::Result<Self> {
        Self::of(Filter::builtin(), env)
    }

    #[napi(factory, catch_unwind)]
    pub fn open(env: &Env, file: FileOptions) -> napi::Result<Self> {
        Self::of(file.open(), env)
    }

    #[napi(factory, catch_unwind, ts_args_type = "bytes: Uint8Array, allowPartial: boolean")]
    pub fn from_bytes(env: &Env, bytes: Argument, allow_partial: bool) -> napi::Result<Self> {
        let filter = Filter::from_bytes(bytes.into_bytes());
        Self::of(filter.and_then(|filter| check_complete(filter.header(), allow_partial).map(|()| filter)), env)
    }

    #[napi(catch_unwind)]
    pub fn info(&self, env: &Env) -> napi::Result<Info> {
        self.filter(env).map(|filter| Info::new(filter.header(), filter.memory_bytes()))
    }

    /// A function that gives the number of a sighting. Without `may_block`, it gives null rather than wait for a disk.
    #[napi(catch_unwind, ts_return_type = "(value: string | Uint8Array) => number | null")]
    pub fn look_up<'env>(
        &self,
        env: &'env Env,
        is_hash: bool,
        with_count: bool,
        may_block: bool,
    ) -> napi::Result<Unknown<'env>> {
        let slot = Rc::clone(&self.0);
        fast_function(env, move |[value]| {
            Ok(slot.with(|held| held.ask(value.subject(is_hash), with_count, may_block))?.map(Sighting::to_number))
        })
    }

    #[napi(
        catch_unwind,
        ts_args_type = "value: string | Uint8Array, isHash: boolean, withCount: boolean",
        ts_return_type = "Promise<number>"
    )]
    pub fn look_up_later<'env>(
        &self,
        env: &'env Env,
        value: Argument,
        is_hash: bool,
        with_count: bool,
    ) -> napi::Result<Object<'env>> {
        let filter = self.filter(env)?;
        let query = Error::catch(|| Query::new(value.subject(is_hash), with_count, filter.header()));
        later(env, move || query?.ask(&filter).map(Sighting::to_number))
    }

    #[napi(catch_unwind)]
    pub fn start_verifying(&self, env: &Env) -> napi::Result<Verification> {
        let filter = self.filter(env)?;
        Verification::start(move |progress| verify(&filter, progress).map(|()| filter)).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn reload(&self, env: &Env, file: FileOptions, force: bool) -> napi::Result<()> {
        let guard = Some(self.guard(env)?).filter(|_| !force);
        self.0.fill(Held::new(file.open_replacement(guard, &Progress::default()).or_throw(env)?, env));
        Ok(())
    }

    /// Opens the file again in the background, for `adopt` to swap in.
    #[napi(catch_unwind)]
    pub fn start_reloading(&self, env: &Env, file: FileOptions) -> napi::Result<Verification> {
        let guard = self.guard(env)?;
        Verification::start(move |progress| file.open_replacement(Some(guard), progress)).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn adopt(&self, env: &Env, verification: &mut Verification) -> napi::Result<()> {
        self.0.fill(Held::new(verification.take_filter().or_throw(env)?, env));
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn close(&self) {
        self.0.close();
    }
}
