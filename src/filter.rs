use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use napi::bindgen_prelude::{AsyncTask, Object};
use napi::{Either, Env};
use napi_derive::napi;
use sieve::variation::{Context, is_variation};
use sieve::{Code, Error, Filter, Key, Result};
use sieve_builder::Progress;

use crate::fast_call::{Argument, fast_function};
use crate::info::Info;
use crate::task::{Background, Deliver, OrThrow, in_background};

/// Shared by a handle and its functions, so that closing frees the filter at once. Work in the background holds the
/// filter itself, and finishes on it.
#[derive(Clone)]
struct Slot(Rc<RefCell<Option<Held>>>);

/// A filter whose size V8 knows of, so that it collects dropped ones in time.
struct Held(Arc<Filter>, Env);

impl Drop for Held {
    fn drop(&mut self) {
        // Only a hint to the collector, and refused while the thread ends.
        let _ = self.1.adjust_external_memory(-(self.0.memory_bytes() as i64));
    }
}

impl Slot {
    #[inline(always)]
    fn with<T>(&self, work: impl FnOnce(&Arc<Filter>) -> Result<T>) -> Result<T> {
        work(&self.0.borrow().as_ref().ok_or_else(|| Code::Closed.error("the filter is closed"))?.0)
    }
}

#[napi]
pub struct FilterHandle {
    slot: Slot,
    verification: Arc<Progress>,
}

#[napi]
impl FilterHandle {
    fn of(filter: Result<Filter>, env: &Env) -> napi::Result<Self> {
        let filter = filter.or_throw(env)?;
        env.adjust_external_memory(filter.memory_bytes() as i64)?;
        let held = Held(Arc::new(filter), *env);
        Ok(Self { slot: Slot(Rc::new(RefCell::new(Some(held)))), verification: Arc::default() })
    }

    pub(crate) fn filter(&self) -> Result<Arc<Filter>> {
        self.slot.with(|filter| Ok(Arc::clone(filter)))
    }

    #[napi(factory, catch_unwind)]
    pub fn builtin(env: &Env) -> napi::Result<Self> {
        Self::of(Filter::builtin(), env)
    }

    #[napi(factory, catch_unwind)]
    pub fn open(env: &Env, path: String, preload: bool) -> napi::Result<Self> {
        Self::of(Filter::open(path.as_ref(), preload), env)
    }

    /// Opens a replacement, which has to be whole before it takes over.
    #[napi(factory, catch_unwind)]
    pub fn open_verified(env: &Env, path: String, preload: bool) -> napi::Result<Self> {
        Self::of(open_verified(path.as_ref(), preload), env)
    }

    #[napi(catch_unwind, ts_return_type = "Promise<FilterHandle>")]
    pub fn open_verified_async(path: String, preload: bool) -> AsyncTask<Background<Opened>> {
        in_background(move || open_verified(path.as_ref(), preload).map(Opened))
    }

    /// Copies `bytes`, which JavaScript could change after they were checked.
    #[napi(factory, catch_unwind)]
    pub fn from_bytes(env: &Env, bytes: &[u8]) -> napi::Result<Self> {
        Self::of(Filter::from_bytes(bytes.to_vec()), env)
    }

    #[napi(catch_unwind)]
    pub fn info(&self, env: &Env) -> napi::Result<Info> {
        self.slot.with(|filter| Ok(Info::new(filter.header(), filter.memory_bytes()))).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn is_on_disk(&self, env: &Env) -> napi::Result<bool> {
        self.slot.with(|filter| Ok(filter.is_on_disk())).or_throw(env)
    }

    #[napi(
        catch_unwind,
        ts_return_type = "Record<'has' | 'hasHash' | 'hasVariation', (value: string | Uint8Array) => boolean>"
    )]
    pub fn lookups<'env>(&self, env: &'env Env) -> napi::Result<Object<'env>> {
        let [for_password, for_hash, for_variation] = std::array::from_fn(|_| self.slot.clone());
        let has =
            move |password: Argument| for_password.with(|filter| filter.contains(Key::of_password(password.bytes())));
        let has_hash = move |hash: Argument| for_hash.with(|filter| filter.contains(key_of_hash(hash)?));
        let has_variation = move |password: Argument| {
            let password = str::from_utf8(password.bytes()).map_err(|_| Error::internal())?;
            for_variation.with(|filter| is_variation(password, filter))
        };
        let mut lookups = Object::new(env)?;
        lookups.set("has", fast_function(env, has)?)?;
        lookups.set("hasHash", fast_function(env, has_hash)?)?;
        lookups.set("hasVariation", fast_function(env, has_variation)?)?;
        Ok(lookups)
    }

    /// Hashes now, so that later writes to a Buffer change nothing.
    #[napi(catch_unwind, ts_return_type = "Promise<boolean>")]
    pub fn has_async(&self, password: Either<String, &[u8]>) -> AsyncTask<Background<bool>> {
        let (filter, key) = (self.filter(), Key::of_password(password.as_ref()));
        in_background(move || filter?.contains(key))
    }

    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn verify(&self) -> AsyncTask<Background<()>> {
        let (filter, progress) = (self.filter(), Arc::clone(&self.verification));
        in_background(move || {
            let filter = filter?;
            progress.measure(Some(filter.header().file_bytes()));
            filter.verify(|bytes| progress.advance(bytes))
        })
    }

    #[napi(catch_unwind)]
    pub fn verified_fraction(&self) -> f64 {
        self.verification.fraction().unwrap_or(0.0)
    }

    #[napi(catch_unwind)]
    pub fn close(&self) {
        self.slot.0.take();
    }
}

/// A filter on its way from a background thread to JavaScript, where it becomes a handle.
pub struct Opened(Filter);

impl Deliver for Opened {
    type Value = FilterHandle;

    fn deliver(self, env: &Env) -> napi::Result<FilterHandle> {
        FilterHandle::of(Ok(self.0), env)
    }
}

fn open_verified(path: &std::path::Path, preload: bool) -> Result<Filter> {
    let filter = Filter::open(path, preload)?;
    if filter.is_on_disk() {
        filter.verify(|_| Ok(()))?;
    }
    Ok(filter)
}

fn key_of_hash(hash: Argument) -> Result<Key> {
    let key = match hash {
        Argument::Text(digits) => Key::from_hex(digits),
        Argument::Bytes(digest) => digest.try_into().ok().map(Key::of_digest),
    };
    key.ok_or_else(|| Code::InvalidArgument.error("a SHA-1 must be 40 hex digits or 20 bytes"))
}

#[napi(catch_unwind)]
pub fn is_context_variation(password: String, words: String) -> bool {
    Context::new(&words).matches(&password)
}
