//! Threads for lookups that must wait for a disk. On libuv's they would queue behind password hashing.

use std::sync::LazyLock;

use leaksieve_core::{Code, Error, Result};
use napi::Env;
use napi::bindgen_prelude::Object;
use threadpool::ThreadPool;

use crate::task::OrThrow;

/// They only wait, so their number need not follow the cores'.
const THREADS: usize = 4;

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| ThreadPool::with_name("leaksieve".into(), THREADS));

/// A promise of `work`'s number. It keeps the event loop alive only until it settles.
pub fn later(env: &Env, work: impl FnOnce() -> Result<f64> + Send + 'static) -> napi::Result<Object<'_>> {
    let pool = Error::catch(|| Ok(&*POOL)).map_err(|_| Code::Io.error("cannot start a thread")).or_throw(env)?;
    let (deferred, promise) = env.create_deferred()?;
    pool.execute(move || {
        let outcome = Error::catch(work);
        deferred.resolve(move |env| outcome.or_throw(&env));
    });
    Ok(promise)
}
