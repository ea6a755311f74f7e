//! Builds a filter from lists of any size, in bounded memory.
//!
//! Sources are parsed into entries, put in order, merged, and handed to the [`Assembler`], which writes the file.

mod assembler;
mod coverage;
mod entry;
mod merge;
mod ordering;
mod selection;
mod sorter;
mod source;
mod spool;

use std::path::PathBuf;
use std::sync::Arc;

use same_file::Handle;

pub use crate::write::{Output, Recipe};
pub(crate) use assembler::{Assembled, Assembler};
pub use assembler::{Counts, uncounted_error};
use coverage::Gaps;
pub(crate) use entry::{Entry, combine_duplicates};
pub(crate) use source::range_entries;
use source::{Context, Source};

use crate::list::{Format, Input, List, RangeFiles, ReadOptions, Syntax, Tally};
use crate::workers::Workers;
use crate::{Code, Progress, Result};
use sieve::format::Header;

pub struct Options {
    pub inputs: Vec<Input>,
    pub output: PathBuf,
    pub recipe: Recipe,
    pub read: ReadOptions,
    pub allow_partial: bool,
    pub force: bool,
    /// 0 for every core.
    pub threads: usize,
    /// How many entries are sorted in memory before they spill to disk.
    pub sort_buffer_entries: usize,
}

impl Options {
    pub fn new(inputs: Vec<Input>, output: PathBuf, recipe: Recipe) -> Self {
        let read = ReadOptions::default();
        // 80 MiB, which leaves Node.js and the other stages room under 256 MB.
        Self {
            inputs,
            output,
            recipe,
            read,
            allow_partial: false,
            force: false,
            threads: 0,
            sort_buffer_entries: 5 << 20,
        }
    }
}

#[derive(Debug)]
pub struct Summary {
    pub header: Header,
    pub inputs: Vec<InputSummary>,
    pub counts: Counts,
    /// Files in the folders that were not read, because they are not named as ranges.
    pub ignored_files: u64,
}

#[derive(Debug)]
pub struct InputSummary {
    pub name: String,
    pub format: Format,
    pub tally: Tally,
}

pub fn build(options: &Options, progress: &Arc<Progress>) -> Result<Summary> {
    let output = Output::new(&options.output, options.recipe, options.force)?;
    check_inputs(options, output.staging_path())?;
    let context =
        Context { read: options.read, workers: Workers::new(options.threads)?, progress: Arc::clone(progress) };
    let mut assembler = Assembler::for_build(output.clone(), context.workers.clone())?;

    let mut partial = false;
    let mut note_gaps = |gaps: Option<Gaps>, names: &str| match gaps {
        Some(gaps) if !options.allow_partial => Err(gaps.error().within(names)),
        _ => {
            partial |= gaps.is_some();
            Ok(())
        }
    };
    let Survey { mut sources, mut ranges, ranges_name } = survey(options, progress)?;
    let ignored_files = ranges.ignored;
    if ranges.len() > 0 {
        ranges.sort();
        note_gaps(Gaps::between(ranges.ranges(), 1), &ranges_name)?;
        sources.push(Source::of_ranges(ranges_name, ranges));
    }
    let coverage = ordering::assemble(&sources, options, &context, &mut assembler)?;
    let gaps = coverage.gaps(sources.iter().map(|source| source.spread.get()));

    let inputs: Vec<InputSummary> = sources
        .into_iter()
        .map(|source| InputSummary { name: source.name, format: source.format, tally: source.tally.get() })
        .collect();
    for InputSummary { name, tally, .. } in &inputs {
        if tally.rows == tally.padding {
            return Err(Code::BadInput
                .error("no entries; check that this is the right list, and is whole")
                .within(name));
        }
        note_gaps(tally.empty_range.map(Gaps::of_range), name)?;
    }
    let hash_lists = inputs.iter().filter(|input| matches!(input.format, Format::Sha1 | Format::Ranges));
    note_gaps(gaps, &name_together(hash_lists.map(|input| &input.name)))?;

    let header = assembler.finish(partial, progress)?;
    Ok(Summary { header, inputs, counts: assembler.counts, ignored_files })
}

fn check_inputs(options: &Options, staging_path: &std::path::Path) -> Result<()> {
    let invalid = |message: &str| Err(Code::InvalidArgument.error(message));
    let written: Vec<_> =
        [&options.output, staging_path].iter().filter_map(|path| Handle::from_path(path).ok()).collect();
    let is_written = |input: &Input| {
        let handle = match input {
            Input::Stdin => Handle::stdin().ok(),
            // Opening a named pipe would use it up.
            Input::Path(path) => input.file_bytes().and_then(|_| Handle::from_path(path).ok()),
        };
        handle.is_some_and(|handle| written.contains(&handle))
    };
    if options.inputs.is_empty() {
        invalid("give at least one input")
    } else if options.inputs.iter().filter(|input| matches!(input, Input::Stdin)).count() > 1 {
        invalid("standard input can be read only once")
    } else if options.inputs.iter().any(is_written) {
        invalid("the output is also an input, which would be lost; choose another output")
    } else {
        Ok(())
    }
}

/// The lists, and apart from them all files of ranges, which make one source however they were named.
struct Survey {
    sources: Vec<Source>,
    ranges: RangeFiles,
    ranges_name: String,
}

fn survey(options: &Options, progress: &Progress) -> Result<Survey> {
    let (mut sources, mut ranges, mut range_inputs) = (Vec::new(), RangeFiles::default(), Vec::new());
    for input in &options.inputs {
        progress.advance(0)?;
        match input {
            Input::Path(folder) if folder.is_dir() => ranges.add_folder(folder, progress)?,
            _ => {
                let list = List::open(input, options.read, progress)?;
                let (Input::Path(path), Syntax::Range(range), Some(_)) = (input, list.syntax, input.file_bytes())
                else {
                    sources.push(Source::of_list(input, list));
                    continue;
                };
                ranges.add_file(path, range);
            }
        }
        range_inputs.push(input);
    }
    Ok(Survey { sources, ranges, ranges_name: name_together(range_inputs.into_iter()) })
}

fn name_together(mut names: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let first = names.next().map(|name| name.to_string()).unwrap_or_default();
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
