use std::sync::Arc;

use leaksieve_core::{AtPath, Contents, Error, Filter, Query, Result, Sighting, check_complete};
use napi::bindgen_prelude::{Object, Unknown};
use napi::{Either, Env};
use napi_derive::napi;
use sieve_builder::Progress;

use crate::cold_reads::later;
use crate::fast_call::{Argument, fast_function};
use crate::info::Info;
use crate::slot::Slot;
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

    /// A replacement has to be whole before it takes over, and to hold about as much as `replaced`.
    fn open_replacement(&self, replaced: Option<Contents>, progress: &Progress) -> Result<Arc<Filter>> {
        let filter = self.open()?;
        if let Some(replaced) = replaced {
            let guarded = Contents::from(filter.header()).check_replaces(replaced);
            guarded
                .map_err(|error| error.cure("if that is meant, restart, or reload with {force=true}"))
                .at(self.path.as_ref())?;
        }
        // One in memory was checked as it was read.
        if filter.is_on_disk() {
            verify(&filter, progress)?;
        }
        Ok(Arc::new(filter))
    }
}

#[napi]
pub struct FilterHandle(pub(crate) Slot);

#[napi]
impl FilterHandle {
    fn of(filter: Result<Filter>, env: &Env) -> napi::Result<Self> {
        let slot = Slot::default();
        slot.fill(Arc::new(filter.or_throw(env)?), env);
        Ok(Self(slot))
    }

    fn contents(&self) -> Result<Contents> {
        self.0.with(|held| held.filter.header().into())
    }

    #[napi(factory, catch_unwind)]
    pub fn builtin(env: &Env) -> napi::Result<Self> {
        Self::of(Filter::builtin(), env)
    }

    #[napi(factory, catch_unwind)]
    pub fn open(env: &Env, file: FileOptions) -> napi::Result<Self> {
        Self::of(file.open(), env)
    }

    /// Copies `bytes`, which JavaScript could change after they were checked.
    #[napi(factory, catch_unwind)]
    pub fn from_bytes(env: &Env, bytes: &[u8], allow_partial: bool) -> napi::Result<Self> {
        let filter = Filter::from_bytes(bytes.to_vec());
        Self::of(filter.and_then(|filter| check_complete(filter.header(), allow_partial).map(|()| filter)), env)
    }

    #[napi(catch_unwind)]
    pub fn info(&self, env: &Env) -> napi::Result<Info> {
        self.0.with(|held| Info::new(held.filter.header(), held.filter.memory_bytes())).or_throw(env)
    }

    /// A function that gives the number of a sighting.
    #[napi(catch_unwind, ts_return_type = "(value: string | Uint8Array) => number")]
    pub fn look_up<'env>(&self, env: &'env Env, is_hash: bool, with_count: bool) -> napi::Result<Unknown<'env>> {
        let slot = self.0.clone();
        fast_function(env, move |value, _| {
            let ask = |filter: &Filter| Query::new(value.subject(is_hash), with_count, filter.header())?.ask(filter);
            slot.with(|held| ask(&held.filter))?.map(Sighting::to_number)
        })
    }

    /// As `look_up`, but the function gives null where it would have to wait for a disk.
    #[napi(catch_unwind, ts_return_type = "(value: string | Uint8Array) => number | null")]
    pub fn look_up_at_hand<'env>(
        &self,
        env: &'env Env,
        is_hash: bool,
        with_count: bool,
    ) -> napi::Result<Unknown<'env>> {
        let slot = self.0.clone();
        fast_function(env, move |value, _| {
            slot.with(|held| {
                let query = Query::new(value.subject(is_hash), with_count, held.filter.header())?;
                Ok(held.ask_at_hand(query).ok().map(Sighting::to_number))
            })?
        })
    }

    /// Hashes now, so that later writes to a Buffer change nothing.
    #[napi(catch_unwind, ts_return_type = "Promise<number>")]
    pub fn look_up_later<'env>(
        &self,
        env: &'env Env,
        value: Either<String, &[u8]>,
        is_hash: bool,
        with_count: bool,
    ) -> napi::Result<Object<'env>> {
        let filter = self.0.filter().or_throw(env)?;
        let query = Error::catch(|| Query::new(Argument::from(&value).subject(is_hash), with_count, filter.header()));
        later(env, move || query?.ask(&filter).map(Sighting::to_number))
    }

    #[napi(catch_unwind)]
    pub fn start_verifying(&self, env: &Env) -> napi::Result<Verification> {
        let filter = self.0.filter().or_throw(env)?;
        Verification::start(move |progress| verify(&filter, progress).map(|()| filter)).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn reload(&self, env: &Env, file: FileOptions, force: bool) -> napi::Result<()> {
        let replaced = Some(self.contents().or_throw(env)?).filter(|_| !force);
        self.0.fill(file.open_replacement(replaced, &Progress::default()).or_throw(env)?, env);
        Ok(())
    }

    /// Opens the file again in the background, for `adopt` to swap in.
    #[napi(catch_unwind)]
    pub fn start_reloading(&self, env: &Env, file: FileOptions) -> napi::Result<Verification> {
        let replaced = self.contents().or_throw(env)?;
        Verification::start(move |progress| file.open_replacement(Some(replaced), progress)).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn adopt(&self, env: &Env, verification: &mut Verification) -> napi::Result<()> {
        self.0.fill(verification.take_filter().or_throw(env)?, env);
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn close(&self) {
        self.0.close();
    }
}
