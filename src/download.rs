use std::sync::{Arc, Mutex};

use leaksieve_core::{Error, HashKind, Result};
use napi::Env;
use napi::bindgen_prelude::{AsyncTask, ClassInstance};
use napi_derive::napi;
use sieve_builder::build;
use sieve_builder::download::{Download, Existing, RangeBody};

use crate::job::Job;
use crate::output::Output;
use crate::task::{Background, OrThrow, in_background};

#[napi(object, object_from_js = false)]
pub struct DownloadStatus {
    pub next_range: u32,
    pub entries: f64,
    pub expected_entries: f64,
    pub expected_bytes: f64,
}

#[napi(object, object_from_js = false)]
pub struct Suspect {
    pub index: u32,
    pub cause: String,
}

/// A checked response. Appending or comparing it frees its entries, without waiting for the garbage collector.
#[napi]
pub struct ParsedRange {
    body: Option<RangeBody>,
    #[napi(readonly)]
    pub entries: u32,
}

fn take_bodies(mut ranges: Vec<ClassInstance<ParsedRange>>) -> Vec<RangeBody> {
    ranges.iter_mut().filter_map(|range| range.body.take()).collect()
}

/// JavaScript calls `parse` at any time, and the other methods one after another.
#[napi]
pub struct DownloadSession {
    download: Arc<Mutex<Option<Download>>>,
    hash: HashKind,
}

fn with<T>(download: &Mutex<Option<Download>>, work: impl FnOnce(&mut Download) -> Result<T>) -> Result<T> {
    work(download.lock().map_err(|_| Error::internal())?.as_mut().ok_or_else(Error::internal)?)
}

fn take(download: &Mutex<Option<Download>>) -> Result<Download> {
    download.lock().ok().and_then(|mut download| download.take()).ok_or_else(Error::internal)
}

#[napi]
impl DownloadSession {
    #[napi(catch_unwind, ts_return_type = "Promise<DownloadSession>")]
    pub fn open(output: Output, api_url: String, first: u32, last: u32) -> AsyncTask<Background<DownloadSession>> {
        in_background(move || {
            let recipe = output.recipe()?;
            let output = build::Output::new(output.path.as_ref(), recipe, output.force)?;
            let download = Download::open(output, &api_url, first..last + 1)?;
            Ok(DownloadSession { download: Arc::new(Mutex::new(Some(download))), hash: recipe.hash })
        })
    }

    #[napi(catch_unwind, ts_return_type = "Promise<ParsedRange>")]
    pub fn parse(&self, range: u32, body: &[u8], content_md5: Option<&[u8]>) -> AsyncTask<Background<ParsedRange>> {
        let (hash, body, content_md5) = (self.hash, body.to_vec(), content_md5.map(<[u8]>::to_vec));
        in_background(move || {
            let body = RangeBody::parse(range, hash, &body, content_md5.as_deref())?;
            Ok(ParsedRange { entries: body.entry_count() as u32, body: Some(body) })
        })
    }

    #[napi(catch_unwind)]
    pub fn suspects(&self, env: &Env, ranges: Vec<&ParsedRange>) -> napi::Result<Vec<Suspect>> {
        let bodies = ranges.iter().filter_map(|range| range.body.as_ref());
        let suspects = with(&self.download, |download| Ok(download.suspects(bodies))).or_throw(env)?;
        Ok(suspects.into_iter().map(|suspect| Suspect { index: suspect.index as u32, cause: suspect.cause }).collect())
    }

    /// Builds with the next ranges, which may be none.
    #[napi(catch_unwind, ts_return_type = "Promise<DownloadStatus>")]
    pub fn append(&self, ranges: Vec<ClassInstance<ParsedRange>>) -> AsyncTask<Background<DownloadStatus>> {
        let (download, bodies) = (Arc::clone(&self.download), take_bodies(ranges));
        in_background(move || {
            with(&download, |download| {
                bodies.into_iter().try_for_each(|body| download.append(&body))?;
                let estimate = download.estimate();
                Ok(DownloadStatus {
                    next_range: download.next_range(),
                    entries: download.counts().distinct as f64,
                    expected_entries: estimate.entries as f64,
                    expected_bytes: estimate.file_bytes as f64,
                })
            })
        })
    }

    /// The output, if it was made with the same options.
    #[napi(catch_unwind, ts_return_type = "Promise<ExistingFilter | null>")]
    pub fn existing(&self) -> AsyncTask<Background<Option<ExistingFilter>>> {
        let download = Arc::clone(&self.download);
        in_background(move || with(&download, |download| Ok(download.existing().map(ExistingFilter::new))))
    }

    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn suspend(&self) -> AsyncTask<Background<()>> {
        let download = Arc::clone(&self.download);
        in_background(move || take(&download)?.suspend())
    }

    #[napi(catch_unwind)]
    pub fn finish(&self, env: &Env) -> napi::Result<Job> {
        take(&self.download).and_then(|download| Job::start(move |progress| download.finish(progress))).or_throw(env)
    }
}

#[napi]
pub struct ExistingFilter(Option<Arc<Existing>>);

#[napi]
impl ExistingFilter {
    fn new(existing: Existing) -> Self {
        Self(Some(Arc::new(existing)))
    }

    #[napi(catch_unwind, ts_return_type = "Promise<boolean>")]
    pub fn holds(&self, ranges: Vec<ClassInstance<ParsedRange>>) -> AsyncTask<Background<bool>> {
        let (existing, bodies) = (self.0.clone(), take_bodies(ranges));
        in_background(move || Ok(existing.is_some_and(|existing| bodies.iter().all(|body| existing.holds(body)))))
    }

    #[napi(catch_unwind)]
    pub fn verify(&self, env: &Env) -> napi::Result<Job> {
        let existing = self.0.clone();
        Job::start(move |progress| existing.ok_or_else(Error::internal)?.verify(progress)).or_throw(env)
    }

    /// Lets go of the file, whose space is then freed when it is replaced.
    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.0 = None;
    }
}
