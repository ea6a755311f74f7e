use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use napi::Env;
use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;
use sieve::{Error, Result};
use sieve_builder::download::{Download, RangeBody};

use crate::job::Job;
use crate::output::Output;
use crate::task::{Background, OrThrow, in_background};

#[napi]
pub const MAX_RANGE_BYTES: u32 = sieve_builder::list::MAX_RANGE_BYTES as u32;

#[napi(object, object_from_js = false)]
pub struct DownloadStatus {
    pub next_range: u32,
    /// By this call alone.
    pub appended_entries: f64,
    pub entries: f64,
    pub expected_entries: f64,
    pub expected_bytes: f64,
}

#[derive(Default)]
struct Shared {
    download: Mutex<Option<Download>>,
    /// Locked apart from the download, so that ranges are accepted while it writes.
    waiting: Mutex<BTreeMap<u32, RangeBody>>,
}

fn lock<T>(mutex: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    mutex.lock().map_err(|_| Error::internal())
}

impl Shared {
    fn take_download(&self) -> Result<Download> {
        lock(&self.waiting)?.clear();
        lock(&self.download)?.take().ok_or_else(Error::internal)
    }
}

#[napi]
pub struct DownloadSession(Arc<Shared>);

#[napi]
impl DownloadSession {
    #[napi(catch_unwind, ts_return_type = "Promise<DownloadSession>")]
    pub fn open(output: Output, api_url: String, first: u32, last: u32) -> AsyncTask<Background<DownloadSession>> {
        in_background(move || {
            let download = Download::open(output.path.as_ref(), &api_url, first..last + 1, output.recipe()?)?;
            Ok(DownloadSession(Arc::new(Shared { download: Mutex::new(Some(download)), ..Shared::default() })))
        })
    }

    /// Checks a response and keeps its entries, whose number it returns. Ranges may come in any order.
    #[napi(catch_unwind, ts_return_type = "Promise<number>")]
    pub fn accept(&self, range: u32, body: &[u8], content_md5: Option<&[u8]>) -> AsyncTask<Background<u32>> {
        let (shared, body, content_md5) = (Arc::clone(&self.0), body.to_vec(), content_md5.map(<[u8]>::to_vec));
        in_background(move || {
            let body = RangeBody::parse(range, &body, content_md5.as_deref())?;
            let entries = body.entry_count() as u32;
            lock(&shared.waiting)?.insert(range, body);
            Ok(entries)
        })
    }

    /// Builds with the accepted ranges whose turn has come.
    #[napi(catch_unwind, ts_return_type = "Promise<DownloadStatus>")]
    pub fn advance(&self) -> AsyncTask<Background<DownloadStatus>> {
        let shared = Arc::clone(&self.0);
        in_background(move || {
            let mut download = lock(&shared.download)?;
            let download = download.as_mut().ok_or_else(Error::internal)?;
            let take = |range| Ok::<_, Error>(lock(&shared.waiting)?.remove(&range));
            let mut appended_entries = 0;
            while let Some(body) = take(download.next_range())? {
                download.append(&body)?;
                appended_entries += body.entry_count();
            }
            let estimate = download.estimate();
            Ok(DownloadStatus {
                next_range: download.next_range(),
                appended_entries: appended_entries as f64,
                entries: download.counts().distinct as f64,
                expected_entries: estimate.entries as f64,
                expected_bytes: estimate.file_bytes as f64,
            })
        })
    }

    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn suspend(&self) -> AsyncTask<Background<()>> {
        let shared = Arc::clone(&self.0);
        in_background(move || shared.take_download()?.suspend())
    }

    #[napi(catch_unwind)]
    pub fn finish(&self, env: &Env) -> napi::Result<Job> {
        self.0.take_download().and_then(|download| Job::start(move |progress| download.finish(progress))).or_throw(env)
    }
}
