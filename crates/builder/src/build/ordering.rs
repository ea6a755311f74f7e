//! Gets all sources into one ascending sequence: streamed where they are in order, sorted where they are not.

use super::coverage::Coverage;
use super::entry::{Entry, in_key_order};
use super::merge::{Batches, Stream, merge};
use super::sorter::Sorter;
use super::source::{Context, Source};
use super::spool::BATCH_ENTRIES;
use super::{Assembler, Options};
use crate::list::Format;
use crate::{Code, Error, Key, Phase, Result};

/// Each restart repeats work, so from this one on everything is sorted.
const MAX_RESTARTS: usize = 2;

/// Gives `assembler` every entry of `sources`.
pub fn assemble(
    sources: &[Source],
    options: &Options,
    context: &Context,
    assembler: &mut Assembler,
) -> Result<Coverage> {
    let mut sorter = Sorter::new(&options.output, &context.workers, options.sort_buffer_entries);
    let pipe = sources.iter().position(|source| source.is_pipe() && source.first_key.is_some());
    let mut pipe_batches = pipe.map_or(Ok(None), |index| look_ahead(&sources[index], options, context, &mut sorter))?;
    // A pipe cannot be read again, so nothing that might force a restart is streamed beside one.
    let can_stream = |source: &Source| {
        !source.is_pipe() && source.first_key.is_some() && (pipe_batches.is_none() || source.format == Format::Ranges)
    };
    let (mut streamed, mut unsorted): (Vec<usize>, Vec<usize>) =
        (0..sources.len()).filter(|index| Some(*index) != pipe).partition(|index| can_stream(&sources[*index]));
    let mut restarts = 0;
    let total_bytes = |indices: &[usize]| indices.iter().map(|index| sources[*index].bytes).sum::<Option<u64>>();

    loop {
        context.progress.begin(Phase::Sorting, total_bytes(&unsorted));
        for index in unsorted {
            sources[index].read(context).try_for_each(|batch| sorter.push(&batch?))?;
        }
        sorter.sort();

        let total = total_bytes(&streamed).filter(|_| pipe_batches.is_none()).map(|bytes| bytes + sorter.bytes());
        context.progress.begin(Phase::Building, total);
        let mut streams = sorter.streams(&context.progress);
        streams.extend(pipe_batches.take().map(|batches| Stream::new(pipe, Key::default(), batches)));
        streams.extend(streamed.iter().map(|&index| {
            Stream::new(Some(index), sources[index].first_key.unwrap_or_default(), sources[index].read(context))
        }));
        assembler.rewind(Default::default())?;
        let mut coverage = Coverage::new();
        unsorted = merge(streams, |entries| {
            coverage.add(entries);
            assembler.push(entries)
        })?;

        if unsorted.is_empty() {
            return Ok(coverage);
        }
        if let Some(pipe) = pipe.filter(|pipe| unsorted.contains(pipe)) {
            return Err(pipe_out_of_order(&sources[pipe]));
        }
        restarts += 1;
        if restarts == MAX_RESTARTS {
            unsorted.clone_from(&streamed);
        }
        streamed.retain(|index| !unsorted.contains(index));
    }
}

fn pipe_out_of_order(pipe: &Source) -> Error {
    Code::BadInput.error(format!(
        "{}: the hashes begin in order and fall out of it shortly before line {}, and a pipe cannot be read again; \
         save them to a file and give its name, or sort them first (LC_ALL=C sort -f)",
        pipe.name,
        pipe.tally.get().lines
    ))
}

/// Reads well into a pipe before trusting its order. Returns all its batches if it is to be streamed; otherwise they
/// are in `sorter`.
fn look_ahead<'a>(
    pipe: &'a Source,
    options: &Options,
    context: &'a Context,
    sorter: &mut Sorter,
) -> Result<Option<Batches<'a>>> {
    let (mut batches, mut ahead) = (pipe.read(context), Vec::<Entry>::new());
    for batch in batches.by_ref() {
        ahead.extend(batch?);
        if ahead.len() > options.sort_buffer_entries / 3 {
            break;
        }
    }
    if ahead.len() > options.sort_buffer_entries / 3 && in_key_order(&ahead) {
        let mut ahead = ahead.into_iter();
        let replay = std::iter::from_fn(move || {
            let batch: Vec<Entry> = ahead.by_ref().take(BATCH_ENTRIES as usize).collect();
            (!batch.is_empty()).then_some(Ok(batch))
        });
        return Ok(Some(Box::new(replay.chain(batches))));
    }
    sorter.push(&std::mem::take(&mut ahead))?;
    batches.try_for_each(|batch| sorter.push(&batch?))?;
    Ok(None)
}
