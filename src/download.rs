use std::sync::{Arc, Mutex};

use leaksieve_core::{Error, HashKind, Result};
use napi::Env;
use napi::bindgen_prelude::{AsyncTask, ClassInstance};
use napi_derive::napi;
use sieve_builder::build::Outputs;
use sieve_builder::download::{Download, RangeBody};

use crate::job::Job;
use crate::output::Output;
use crate::task::{Background, Deliver, OrThrow, in_background};

#[napi(object, object_from_js = false)]
pub struct DownloadStatus {
    pub next_range: u32,
    pub ranges_to_recheck: u32,
    pub left_out: Vec<u32>,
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

impl From<RangeBody> for ParsedRange {
    fn from(body: RangeBody) -> Self {
        Self { entries: body.entry_count() as u32, body: Some(body) }
    }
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
    pub fn open(
        output: Output,
        api_url: String,
        first: u32,
        last: u32,
        allow_partial: bool,
    ) -> AsyncTask<Background<DownloadSession>> {
        in_background(move || {
            let recipe = output.recipe()?;
            let outputs = Outputs::new(output.path.as_ref(), recipe, &output.also(), output.force)?;
            let download = Download::open(outputs, &api_url, first..last + 1, allow_partial)?;
            Ok(DownloadSession { download: Arc::new(Mutex::new(Some(download))), hash: recipe.hash })
        })
    }

    #[napi(catch_unwind, ts_return_type = "Promise<ParsedRange>")]
    pub fn parse(&self, range: u32, body: &[u8], content_md5: Option<&[u8]>) -> AsyncTask<Background<ParsedRange>> {
        let (hash, body, content_md5) = (self.hash, body.to_vec(), content_md5.map(<[u8]>::to_vec));
        in_background(move || RangeBody::parse(range, hash, &body, content_md5.as_deref()).map(ParsedRange::from))
    }

    #[napi(catch_unwind)]
    pub fn leave_out(&self, range: u32) -> ParsedRange {
        RangeBody::left_out(range).into()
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
        self.work_on(ranges, |download, bodies| {
            bodies.iter().try_for_each(|body| download.append(body))?;
            let (expected_entries, expected_bytes) = download.estimate();
            Ok(DownloadStatus {
                next_range: download.next_range(),
                ranges_to_recheck: download.ranges_to_recheck() as u32,
                left_out: download.left_out().to_vec(),
                entries: download.counts().distinct as f64,
                expected_entries: expected_entries as f64,
                expected_bytes: expected_bytes as f64,
            })
        })
    }

    /// False if the saved progress has turned out to be outdated, and is dropped.
    #[napi(catch_unwind, ts_return_type = "Promise<boolean>")]
    pub fn recheck(&self, ranges: Vec<ClassInstance<ParsedRange>>) -> AsyncTask<Background<bool>> {
        self.work_on(ranges, |download, bodies| {
            bodies.iter().try_fold(true, |is_same, body| Ok(is_same && download.recheck(body)?))
        })
    }

    #[napi(catch_unwind, ts_return_type = "Promise<boolean>")]
    pub fn outputs_hold(&self, ranges: Vec<ClassInstance<ParsedRange>>) -> AsyncTask<Background<bool>> {
        self.work_on(ranges, |download, bodies| Ok(download.outputs_hold(bodies)))
    }

    #[napi(catch_unwind)]
    pub fn verify_outputs(&self, env: &Env) -> napi::Result<Job> {
        let download = Arc::clone(&self.download);
        Job::start(move |progress| with(&download, |download| download.verify_outputs(progress))).or_throw(env)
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

    fn work_on<T: Deliver>(
        &self,
        mut ranges: Vec<ClassInstance<ParsedRange>>,
        work: fn(&mut Download, &[RangeBody]) -> Result<T>,
    ) -> AsyncTask<Background<T>> {
        let download = Arc::clone(&self.download);
        let bodies: Vec<RangeBody> = ranges.iter_mut().filter_map(|range| range.body.take()).collect();
        in_background(move || with(&download, |download| work(download, &bodies)))
    }
}
