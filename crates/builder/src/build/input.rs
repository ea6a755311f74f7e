//! The inputs of a build, as batches of entries.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use super::coverage::Spread;
use super::entry::in_key_order;
use super::merge::Batches;
use super::parser::{Batch, EntryParser, parse_range};
use super::{InputSummary, Options};
use crate::list::{Format, Input, List, Parsed, Purpose, RangeFiles, RangeReader, Tally};
use crate::workers::{JobQueue, Workers};
use crate::{Error, Key, Progress, Result};

const RANGES_PER_JOB: usize = 8;
/// Progress counts a range's file as this much, which saves asking a million files their size.
const NOMINAL_RANGE_BYTES: u64 = 77_000;

/// What every stage of one build works with.
pub struct Workshop<'a> {
    pub options: &'a Options,
    pub workers: Workers,
    pub progress: &'a Arc<Progress>,
}

impl Workshop<'_> {
    pub fn open(&self, input: &Input) -> Result<List> {
        List::open(input, &self.options.read, Purpose::Build(self.options.recipe.hash), self.progress)
    }

    fn parser_for(&self, list: &List) -> EntryParser {
        let recipe = &self.options.recipe;
        EntryParser { syntax: list.syntax, hash: recipe.hash, needs_counts: recipe.counts }
    }
}

pub struct BuildInput {
    pub name: String,
    pub format: Format,
    pub holds_hashes: bool,
    /// Unknown for a pipe.
    pub bytes: Option<u64>,
    /// The first key, if the input seems to be in hash order and is worth streaming.
    pub first_key: Option<Key>,
    /// What the latest reading found.
    pub tally: Cell<Tally>,
    pub spread: Cell<Spread>,
    origin: Origin,
}

enum Origin {
    /// Opened again when its turn comes, so that there can be any number of them.
    File(Input),
    Pipe(Box<Cell<Option<List>>>),
    Ranges(RangeFiles),
}

impl BuildInput {
    /// Reads the list's first lines, so that a fault in them is found before any long work.
    pub fn of_list(input: &Input, list: List, workshop: &Workshop) -> Result<Self> {
        let (syntax, bytes, (head, is_all)) = (list.syntax, input.file_bytes(), list.head());
        let (entries, _) =
            workshop.parser_for(&list).parse(head).map_err(|bad| bad.error(input, list.skipped.lines))?;
        let is_worth_streaming = syntax.holds_hashes() && !is_all && in_key_order(&entries);
        Ok(Self {
            name: input.to_string(),
            format: syntax.format(),
            holds_hashes: syntax.holds_hashes(),
            bytes,
            first_key: entries.first().filter(|_| is_worth_streaming).map(|entry| entry.key()),
            tally: Cell::default(),
            spread: Cell::default(),
            origin: if bytes.is_some() {
                Origin::File(input.clone())
            } else {
                Origin::Pipe(Box::new(Some(list).into()))
            },
        })
    }

    pub fn of_ranges(name: String, files: RangeFiles) -> Self {
        Self {
            name,
            format: Format::Ranges,
            holds_hashes: true,
            bytes: Some(files.len() as u64 * NOMINAL_RANGE_BYTES),
            first_key: Some(Key::default()),
            tally: Cell::default(),
            spread: Cell::default(),
            origin: Origin::Ranges(files),
        }
    }

    pub fn is_pipe(&self) -> bool {
        self.bytes.is_none()
    }

    pub fn summary(&self) -> InputSummary {
        InputSummary { name: self.name.clone(), format: self.format, tally: self.tally.get() }
    }

    /// Reads from the start. Nothing is opened until the first batch is asked for.
    pub fn read<'a>(&'a self, workshop: &'a Workshop) -> Batches<'a> {
        self.tally.take();
        self.spread.take();
        let open = move || self.open(workshop).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))));
        Box::new(std::iter::once_with(open).flatten().map(move |batch| {
            let (entries, tally) = batch?;
            workshop.progress.count_entries(tally.rows);
            self.add_to_tally(tally);
            if self.holds_hashes && self.format != Format::Ranges {
                self.spread.set(self.spread.get().extended(&entries));
            }
            Ok(entries)
        }))
    }

    fn add_to_tally(&self, more: Tally) {
        let mut tally = self.tally.get();
        tally += more;
        self.tally.set(tally);
    }

    fn open<'a>(&'a self, workshop: &'a Workshop) -> Result<Box<dyn Iterator<Item = Result<Batch>> + 'a>> {
        let list = match &self.origin {
            Origin::Ranges(files) => return Ok(Box::new(read_ranges(files, workshop))),
            Origin::File(input) => workshop.open(input)?,
            Origin::Pipe(list) => list.take().ok_or_else(Error::internal)?,
        };
        self.add_to_tally(list.skipped);
        let parser = workshop.parser_for(&list);
        let chunks = list.parse(&workshop.workers, workshop.progress, move |text| parser.parse(text));
        Ok(Box::new(chunks.map(|parsed| {
            let Parsed { value: mut entries, tally, lines_before } = parsed?;
            entries.iter_mut().for_each(|entry| *entry = entry.moved_down(lines_before));
            Ok((entries, tally))
        })))
    }
}

fn read_ranges<'a>(files: &'a RangeFiles, workshop: &'a Workshop) -> impl Iterator<Item = Result<Batch>> + 'a {
    let (mut ranges, mut jobs) = (files.by_range(), JobQueue::new(&workshop.workers));
    std::iter::from_fn(move || {
        while !jobs.is_full() {
            let group: Vec<_> = ranges.by_ref().take(RANGES_PER_JOB).collect();
            if group.is_empty() {
                break;
            }
            let reader = RangeReader::new(workshop.options.recipe.hash, workshop.options.read.encoding);
            let progress = Arc::clone(workshop.progress);
            jobs.push(move || read_range_group(group, reader, &progress));
        }
        jobs.pop()
    })
}

fn read_range_group(group: Vec<(u32, Vec<PathBuf>)>, mut reader: RangeReader, progress: &Progress) -> Result<Batch> {
    let (mut entries, mut tally) = Batch::default();
    for (range, paths) in group {
        for path in paths {
            let hash = reader.hash;
            let (text, skipped) = reader.read(&path, range)?;
            let found =
                parse_range(text, range, hash, &mut entries).map_err(|bad| bad.error(path.display(), skipped.lines))?;
            if found.rows == found.padding {
                tally.empty_range.get_or_insert(range);
            }
            tally += skipped;
            tally += found;
            progress.advance(NOMINAL_RANGE_BYTES)?;
        }
    }
    super::sort::sort_entries(&mut entries, &mut Default::default());
    Ok((entries, tally))
}
