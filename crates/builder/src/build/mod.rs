//! Builds a filter from lists of any size, in bounded memory.
//!
//! Inputs are parsed into entries, put in order, merged, and handed to the [`Assembler`], which writes the file.

mod assembler;
mod coverage;
mod entry;
mod input;
mod merge;
mod ordering;
mod parser;
mod selection;
mod sha1_lanes;
mod sort;
mod sorter;
mod spool;
mod survey;

use std::path::PathBuf;
use std::sync::Arc;

use crate::write::{Output, Scratch};
pub use crate::write::{Outputs, Recipe};
pub(crate) use assembler::{Assembled, Assembler};
pub use assembler::{Counts, uncounted_error};
use coverage::Gaps;
pub(crate) use entry::{Entry, combine_duplicates};
use input::{BuildInput, Workshop};
pub(crate) use parser::range_entries;
use survey::{Survey, check_inputs, name_together};

use crate::list::{Format, Input, Purpose, RANGE_COUNT, ReadOptions, Tally};
use crate::workers::Workers;
use crate::{Code, Progress, Result};
use leaksieve_core::format::Header;

pub struct Options {
    pub inputs: Vec<Input>,
    pub output: PathBuf,
    pub recipe: Recipe,
    /// More filters to make in the same pass, each with its maximum size.
    pub also: Vec<(PathBuf, u64)>,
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
        Self {
            inputs,
            output,
            recipe,
            also: Vec::new(),
            read: ReadOptions::default(),
            allow_partial: false,
            force: false,
            threads: 0,
            // 80 MiB, which leaves Node.js and the other stages room under 256 MB.
            sort_buffer_entries: 5 << 20,
        }
    }
}

#[derive(Debug)]
pub struct Summary {
    pub header: Header,
    /// Those of the other outputs.
    pub also: Vec<Header>,
    pub inputs: Vec<InputSummary>,
    pub counts: Counts,
    /// Files in the folders that were not read, because they are not named as ranges.
    pub ignored_files: u64,
}

impl Summary {
    /// The main output's header is the first.
    pub(crate) fn new(mut headers: Vec<Header>, counts: Counts) -> Self {
        Self { header: headers.remove(0), also: headers, inputs: Vec::new(), counts, ignored_files: 0 }
    }
}

#[derive(Debug)]
pub struct InputSummary {
    pub name: String,
    pub format: Format,
    pub tally: Tally,
}

pub fn build(options: &Options, progress: &Arc<Progress>) -> Result<Summary> {
    options.read.check(Purpose::Build(options.recipe.hash))?;
    let outputs = Outputs::new(&options.output, options.recipe, &options.also, options.force)?;
    check_inputs(&options.inputs, &outputs)?;
    let workshop = Workshop { options, workers: Workers::new(options.threads)?, progress };
    let main = outputs.main();
    let mut assembler = Assembler::new(&outputs, main.lock()?, &workshop.workers, |_| Scratch::beside(main.path()))?;

    let mut partial = false;
    let mut note_gaps = |gaps: Option<Gaps>, names: &str| match gaps {
        None => Ok(()),
        Some(gaps) if !options.allow_partial => Err(gaps.error().within(names)),
        Some(_) => outputs.check_partial().map(|()| partial = true),
    };
    let Survey { lists: mut inputs, ranges, ranges_name } = Survey::take(&workshop, &outputs)?;
    let ignored_files = ranges.ignored;
    if ranges.len() > 0 {
        note_gaps(Gaps::between(ranges.ranges(), 1), &ranges_name)?;
        inputs.push(BuildInput::of_ranges(ranges_name, ranges));
    }
    let coverage = ordering::assemble(&inputs, main, &workshop, &mut assembler)?;

    let summaries: Vec<InputSummary> = inputs.iter().map(BuildInput::summary).collect();
    for InputSummary { name, tally, .. } in &summaries {
        if tally.rows == tally.padding {
            return Err(Code::BadInput
                .error("no entries")
                .cure("check that this is the right list, and is whole")
                .within(name));
        }
        note_gaps(tally.empty_range.map(Gaps::of_range), name)?;
    }
    let hash_lists = inputs.iter().filter(|input| input.holds_hashes).map(|input| &input.name);
    note_gaps(coverage.gaps(inputs.iter().map(|input| input.spread.get())), &name_together(hash_lists))?;

    let headers = assembler.finish(if partial { 0..0 } else { 0..RANGE_COUNT }, progress)?;
    Ok(Summary { inputs: summaries, ignored_files, ..Summary::new(headers, assembler.counts) })
}
