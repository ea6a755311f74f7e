use napi::Env;
use napi_derive::napi;
use sieve_builder::build::{InputSummary, Options, Summary, build};
use sieve_builder::list::Input;

use crate::info::Info;
use crate::job::Job;
use crate::output::Output;
use crate::reading::Reading;
use crate::task::OrThrow;

/// An input of null is standard input.
#[napi(catch_unwind)]
pub fn start_build(
    env: &Env,
    inputs: Vec<Option<String>>,
    output: Output,
    reading: Reading,
    allow_partial: bool,
) -> napi::Result<Job> {
    let inputs = inputs.into_iter().map(|path| path.map_or(Input::Stdin, |path| Input::Path(path.into()))).collect();
    Job::start(move |progress| {
        let defaults = Options::new(inputs, output.path.clone().into(), output.recipe()?);
        let (read, also, force) = (reading.options()?, output.also(), output.force);
        build(&Options { read, also, allow_partial, force, ..defaults }, progress)
    })
    .or_throw(env)
}

#[napi(object, object_from_js = false)]
pub struct JobSummary {
    pub info: Info,
    pub also: Vec<Info>,
    pub inputs: Vec<JobInput>,
    pub distinct: f64,
    pub common_enough: f64,
    pub ignored_files: f64,
}

#[napi(object, object_from_js = false)]
pub struct JobInput {
    pub name: String,
    #[napi(ts_type = "'plain' | 'counted' | 'sha1' | 'ntlm' | 'ranges' | 'columns'")]
    pub format: &'static str,
    pub lines: f64,
    pub rows: f64,
    pub padding: f64,
    pub twins: f64,
    pub not_utf8: f64,
    pub titles: f64,
}

impl From<Summary> for JobSummary {
    fn from(Summary { header, also, inputs, counts, ignored_files }: Summary) -> Self {
        let input = |InputSummary { name, format, tally }| JobInput {
            name,
            format: format.as_str(),
            lines: tally.lines as f64,
            rows: tally.rows as f64,
            padding: tally.padding as f64,
            twins: tally.twins as f64,
            not_utf8: tally.not_utf8 as f64,
            titles: tally.titles as f64,
        };
        Self {
            info: Info::of_new_file(&header),
            also: also.iter().map(Info::of_new_file).collect(),
            inputs: inputs.into_iter().map(input).collect(),
            distinct: counts.distinct as f64,
            common_enough: counts.common_enough as f64,
            ignored_files: ignored_files as f64,
        }
    }
}
