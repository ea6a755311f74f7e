//! Gets all inputs into one ascending sequence: streamed where they are in order, sorted where they are not.
//!
//! Only a list's start shows whether it is in order. If a streamed file falls out of order later, it is sorted instead
//! and the filter is begun again.

use super::coverage::Coverage;
use super::entry::{Entry, in_key_order};
use super::input::{BuildInput, Workshop};
use super::merge::{Batches, Stream, merge};
use super::sorter::Sorter;
use super::spool::BATCH_ENTRIES;
use super::{Assembler, Output};
use crate::list::Format;
use crate::{Code, Error, Key, Phase, Result};

/// Each restart repeats work, so from this one on everything is sorted.
const MAX_RESTARTS: usize = 2;

/// Gives `assembler` every entry of `inputs`.
pub fn assemble(
    inputs: &[BuildInput],
    output: &Output,
    workshop: &Workshop,
    assembler: &mut Assembler,
) -> Result<Coverage> {
    let sorter = Sorter::new(output.path(), &workshop.workers, workshop.options.sort_buffer_entries);
    let mut plan = Plan { inputs, workshop, sorter, to_sort: Vec::new(), to_stream: Vec::new(), streamed_pipe: None };
    plan.divide_inputs()?;
    for restarts in 1.. {
        plan.sort()?;
        assembler.rewind(Default::default())?;
        let mut coverage = Coverage::new();
        let out_of_order = plan.stream(|entries| {
            coverage.add(entries);
            assembler.push(entries)
        })?;
        if out_of_order.is_empty() {
            return Ok(coverage);
        }
        plan.sort_instead(out_of_order, restarts == MAX_RESTARTS)?;
    }
    Err(Error::internal())
}

/// Which inputs go which way, by their places in `inputs`.
struct Plan<'a> {
    inputs: &'a [BuildInput],
    workshop: &'a Workshop<'a>,
    sorter: Sorter<'a>,
    /// Those that `sorter` does not hold yet.
    to_sort: Vec<usize>,
    to_stream: Vec<usize>,
    streamed_pipe: Option<(usize, Batches<'a>)>,
}

impl<'a> Plan<'a> {
    fn divide_inputs(&mut self) -> Result<()> {
        let ordered_pipe = self.inputs.iter().position(|input| input.is_pipe() && input.first_key.is_some());
        if let Some(place) = ordered_pipe {
            self.streamed_pipe = self.look_ahead(&self.inputs[place])?.map(|batches| (place, batches));
        }
        for (place, input) in self.inputs.iter().enumerate().filter(|(place, _)| Some(*place) != ordered_pipe) {
            // A pipe cannot be read again, so nothing that might force a restart is streamed beside one.
            let is_safe = self.streamed_pipe.is_none() || input.format == Format::Ranges;
            if input.first_key.is_some() && !input.is_pipe() && is_safe {
                self.to_stream.push(place);
            } else {
                self.to_sort.push(place);
            }
        }
        Ok(())
    }

    /// Reads well into a pipe before trusting its order. Returns all its batches if it is to be streamed; otherwise
    /// they are in the sorter.
    fn look_ahead(&mut self, pipe: &'a BuildInput) -> Result<Option<Batches<'a>>> {
        self.workshop.progress.begin(Phase::Sorting, None);
        let enough = self.workshop.options.sort_buffer_entries / 3;
        let (mut batches, mut ahead) = (pipe.read(self.workshop), Vec::new());
        while ahead.len() <= enough
            && let Some(batch) = batches.next()
        {
            ahead.extend(batch?);
        }
        if ahead.len() > enough && in_key_order(&ahead) {
            return Ok(Some(Box::new(replay(ahead).chain(batches))));
        }
        self.sorter.push(&std::mem::take(&mut ahead))?;
        batches.try_for_each(|batch| self.sorter.push(&batch?))?;
        Ok(None)
    }

    fn sort(&mut self) -> Result<()> {
        if !self.to_sort.is_empty() {
            self.workshop.progress.begin(Phase::Sorting, self.bytes_of(&self.to_sort));
        }
        for place in std::mem::take(&mut self.to_sort) {
            self.inputs[place].read(self.workshop).try_for_each(|batch| self.sorter.push(&batch?))?;
        }
        self.sorter.sort();
        Ok(())
    }

    /// Merges what is sorted with what is streamed. Returns the inputs that turned out to need sorting, if any.
    fn stream(&mut self, emit: impl FnMut(&[Entry]) -> Result<()>) -> Result<Vec<usize>> {
        let progress = self.workshop.progress;
        let streamed_bytes = self.bytes_of(&self.to_stream).filter(|_| self.streamed_pipe.is_none());
        progress.begin(Phase::Building, streamed_bytes.map(|bytes| bytes + self.sorter.bytes()));

        let mut streams = self.sorter.streams(progress);
        if let Some((place, batches)) = self.streamed_pipe.take() {
            streams.push(Stream::new(Some(place), Key::default(), batches));
        }
        for &place in &self.to_stream {
            let input = &self.inputs[place];
            streams.push(Stream::new(Some(place), input.first_key.unwrap_or_default(), input.read(self.workshop)));
        }
        merge(streams, emit)
    }

    fn sort_instead(&mut self, out_of_order: Vec<usize>, with_all_others: bool) -> Result<()> {
        if let Some(pipe) = out_of_order.iter().map(|place| &self.inputs[*place]).find(|input| input.is_pipe()) {
            return Err(pipe_out_of_order(pipe));
        }
        (self.to_sort, self.to_stream) =
            self.to_stream.iter().partition(|place| with_all_others || out_of_order.contains(place));
        Ok(())
    }

    fn bytes_of(&self, places: &[usize]) -> Option<u64> {
        places.iter().map(|place| self.inputs[*place].bytes).sum()
    }
}

/// Gives `entries` out again in batches, and frees them at the end.
fn replay(entries: Vec<Entry>) -> impl Iterator<Item = Result<Vec<Entry>>> {
    let mut entries = entries.into_iter();
    std::iter::from_fn(move || {
        let batch: Vec<Entry> = entries.by_ref().take(BATCH_ENTRIES as usize).collect();
        (!batch.is_empty()).then_some(Ok(batch))
    })
}

fn pipe_out_of_order(pipe: &BuildInput) -> Error {
    let cause = format!(
        "the hashes begin in order and fall out of it shortly before line {}, and a pipe cannot be read again",
        pipe.tally.get().lines
    );
    let cure = "save them to a file and give its name, or sort them first (LC_ALL=C sort -f)";
    Code::BadInput.error(cause).cure(cure).within(&pipe.name)
}
