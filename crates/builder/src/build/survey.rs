//! Looks over the inputs before any long work: what each one is, and that none is about to be overwritten.

use std::fmt::Display;
use std::path::Path;

use same_file::Handle;

use super::input::{BuildInput, Workshop};
use super::{Output, Outputs};
use crate::list::{Grammar, Input, RangeFiles};
use crate::{Code, Error, Result};

/// The lists, and apart from them all files of ranges, which make one input however they were named.
pub struct Survey {
    pub lists: Vec<BuildInput>,
    pub ranges: RangeFiles,
    pub ranges_name: String,
}

impl Survey {
    pub fn take(workshop: &Workshop, outputs: &Outputs) -> Result<Self> {
        let (mut lists, mut ranges, mut range_inputs) = (Vec::new(), RangeFiles::default(), Vec::new());
        let written = WrittenFiles::of(outputs);
        for input in &workshop.options.inputs {
            workshop.progress.advance(0)?;
            if let Input::Path(folder) = input
                && folder.is_dir()
            {
                ranges.add_folder(folder, workshop.progress, |path, is_link| written.passes_over(path, is_link))?;
                range_inputs.push(input);
                continue;
            }
            let list = workshop.open(input)?;
            if let (Input::Path(path), Grammar::Range(_, range), Some(_)) =
                (input, list.syntax.grammar, input.file_bytes())
            {
                ranges.add_file(path, range);
                range_inputs.push(input);
            } else {
                lists.push(BuildInput::of_list(input, list, workshop)?);
            }
        }
        ranges.sort();
        Ok(Self { lists, ranges, ranges_name: name_together(range_inputs.into_iter()) })
    }
}

/// The checks that must come before the output's lock, which empties the unfinished file.
pub fn check_inputs(inputs: &[Input], outputs: &Outputs) -> Result<()> {
    let written = WrittenFiles::of(outputs);
    let is_written = |input: &Input| match input {
        Input::Stdin => Handle::stdin().is_ok_and(|handle| written.handles.contains(&handle)),
        Input::Path(path) => written.includes(path),
        Input::Typed(_) => false,
    };
    if inputs.is_empty() {
        Err(Code::InvalidArgument.error("give at least one input"))
    } else if inputs.iter().filter(|input| matches!(input, Input::Stdin)).count() > 1 {
        Err(Code::InvalidArgument.error("standard input can be read only once"))
    } else if inputs.iter().any(is_written) {
        Err(output_is_input())
    } else {
        Ok(())
    }
}

struct WrittenFiles<'a> {
    paths: Vec<&'a Path>,
    handles: Vec<Handle>,
}

impl<'a> WrittenFiles<'a> {
    fn of(outputs: &'a Outputs) -> Self {
        let paths: Vec<_> = outputs.iter().flat_map(Output::files).collect();
        Self { handles: paths.iter().filter_map(|path| Handle::from_path(path).ok()).collect(), paths }
    }

    fn includes(&self, path: &Path) -> bool {
        // Opening a named pipe would use it up.
        path.is_file() && Handle::from_path(path).is_ok_and(|handle| self.handles.contains(&handle))
    }

    /// Whether a file in a folder is the build's own, which is an error if it is a range too. Of a million files, only
    /// links and those of the same name are opened to find out.
    fn passes_over(&self, path: &Path, is_link: bool) -> Result<bool> {
        let name = path.file_name().unwrap_or_default();
        let has_name = |written: &&Path| written.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let is_written = (is_link || self.paths.iter().any(has_name)) && self.includes(path);
        if is_written && crate::list::range_in_name(path).is_some() { Err(output_is_input()) } else { Ok(is_written) }
    }
}

fn output_is_input() -> Error {
    Code::InvalidArgument.error("the output is also an input, which would be lost").cure("choose another {output}")
}

pub fn name_together(mut names: impl Iterator<Item = impl Display>) -> String {
    let first = names.next().map(|name| name.to_string()).unwrap_or_default();
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
