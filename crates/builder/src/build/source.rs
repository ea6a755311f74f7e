//! The inputs of a build, as batches of entries.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use super::coverage::Spread;
use super::entry::{Entry, in_key_order};
use super::merge::Batches;
use crate::list::{BadLine, Format, Input, List, Parsed, RangeFiles, ReadOptions, Row, Syntax, Tally};
use crate::list::{read_range_file, read_rows};
use crate::workers::{JobQueue, Workers};
use crate::{Key, Progress, Result};
use sieve::HashKind;

const RANGES_PER_JOB: usize = 8;
/// Progress counts a range's file as this much, which saves asking a million files their size.
const NOMINAL_RANGE_BYTES: u64 = 77_000;

/// What every source reads with.
pub struct Context {
    pub read: ReadOptions,
    pub workers: Workers,
    pub progress: Arc<Progress>,
}

pub struct Source {
    pub name: String,
    pub format: Format,
    /// Unknown for a pipe.
    pub bytes: Option<u64>,
    /// The first key, if the source seems to be in hash order and is worth streaming.
    pub first_key: Option<Key>,
    /// What the latest reading found.
    pub tally: Cell<Tally>,
    pub spread: Cell<Spread>,
    origin: Origin,
}

enum Origin {
    File(Input),
    Pipe(Cell<Option<List>>),
    Ranges(RangeFiles),
}

impl Source {
    pub fn of_list(input: &Input, list: List) -> Self {
        let (format, bytes) = (list.syntax.format(), input.file_bytes());
        let (head, is_all) = list.head();
        let head = (format == Format::Sha1 && !is_all).then(|| parse_entries(head, list.syntax).ok()).flatten();
        let first_key =
            head.filter(|(entries, _)| in_key_order(entries)).and_then(|(entries, _)| Some(entries.first()?.key()));
        // A file is opened again when its turn comes, so that there can be any number of them.
        let origin = if bytes.is_some() { Origin::File(input.clone()) } else { Origin::Pipe(Cell::new(Some(list))) };
        Self {
            name: input.to_string(),
            format,
            bytes,
            first_key,
            tally: Cell::default(),
            spread: Cell::default(),
            origin,
        }
    }

    pub fn of_ranges(name: String, files: RangeFiles) -> Self {
        let (bytes, first_key) = (Some(files.len() as u64 * NOMINAL_RANGE_BYTES), Some(Key::default()));
        Self {
            name,
            format: Format::Ranges,
            bytes,
            first_key,
            tally: Cell::default(),
            spread: Cell::default(),
            origin: Origin::Ranges(files),
        }
    }

    pub fn is_pipe(&self) -> bool {
        self.bytes.is_none()
    }

    /// Reads from the start. Nothing is opened until the first batch is asked for.
    pub fn read<'a>(&'a self, context: &'a Context) -> Batches<'a> {
        self.tally.take();
        self.spread.take();
        let open = move || self.open(context).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))));
        Box::new(std::iter::once_with(open).flatten().map(move |parsed| {
            let (entries, tally) = parsed?;
            context.progress.count_entries(tally.rows);
            self.add_to_tally(tally);
            if self.format == Format::Sha1 {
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

    fn open<'a>(&'a self, context: &'a Context) -> Result<Box<dyn Iterator<Item = Result<Batch>> + 'a>> {
        let list = match &self.origin {
            Origin::Ranges(files) => return Ok(Box::new(read_ranges(files, context))),
            Origin::File(input) => List::open(input, context.read, &context.progress)?,
            Origin::Pipe(list) => list.take().ok_or_else(crate::Error::internal)?,
        };
        self.add_to_tally(list.skipped);
        let syntax = list.syntax;
        let chunks = list.parse(&context.workers, &context.progress, move |text| parse_entries(text, syntax))?;
        Ok(Box::new(chunks.map(|parsed| {
            let Parsed { value: mut entries, tally, lines_before } = parsed?;
            entries.iter_mut().for_each(|entry| *entry = entry.moved_down(lines_before));
            Ok((entries, tally))
        })))
    }
}

type Batch = (Vec<Entry>, Tally);

fn parse_entries(text: &[u8], syntax: Syntax) -> std::result::Result<Batch, BadLine> {
    let mut entries = Vec::with_capacity(text.len() / 36);
    let tally = read_rows(
        text,
        syntax,
        #[inline(always)]
        |line, row, count| {
            if count != Some(0) {
                entries.push(match row {
                    Row::Password(password) => Entry::new(Key::of_password(password), count, line, false),
                    Row::Hash(key) => Entry::new(key, count, line, true),
                });
            }
        },
    )?;
    Ok((entries, tally))
}

/// The entries of one range, sorted.
pub fn range_entries(text: &[u8], range: u32, hash: HashKind, name: impl std::fmt::Display) -> Result<Vec<Entry>> {
    Ok(parse_range_below(text, range, hash, name, Tally::default())?.0)
}

pub fn parse_range(text: &[u8], range: u32, name: impl std::fmt::Display, skipped: Tally) -> Result<Batch> {
    parse_range_below(text, range, HashKind::Sha1, name, skipped)
}

fn parse_range_below(
    text: &[u8],
    range: u32,
    hash: HashKind,
    name: impl std::fmt::Display,
    skipped: Tally,
) -> Result<Batch> {
    let syntax = if hash == HashKind::Ntlm { Syntax::NtlmRange(range) } else { Syntax::Range(range) };
    let (mut entries, mut tally) = parse_entries(text, syntax).map_err(|bad| bad.error(&name, skipped.lines))?;
    tally += skipped;
    entries.sort_unstable();
    Ok((entries, tally))
}

fn read_ranges<'a>(files: &'a RangeFiles, context: &'a Context) -> impl Iterator<Item = Result<Batch>> + 'a {
    let (mut ranges, mut jobs) = (files.by_range(), JobQueue::new(&context.workers));
    std::iter::from_fn(move || {
        while !jobs.is_full() {
            let group: Vec<_> = ranges.by_ref().take(RANGES_PER_JOB).collect();
            if group.is_empty() {
                break;
            }
            let (options, progress) = (context.read, Arc::clone(&context.progress));
            jobs.push(move || read_range_group(group, options, &progress));
        }
        jobs.pop()
    })
}

fn read_range_group(group: Vec<(u32, Vec<PathBuf>)>, options: ReadOptions, progress: &Progress) -> Result<Batch> {
    let (mut entries, mut tally) = Batch::default();
    for (range, paths) in group {
        for path in paths {
            let (text, skipped) = read_range_file(&path, range, options.encoding)?;
            let (more, more_tally) = parse_range_below(&text, range, options.hash, path.display(), skipped)?;
            if more.is_empty() {
                tally.empty_range.get_or_insert(range);
            }
            entries.extend(more);
            tally += more_tally;
            progress.advance(NOMINAL_RANGE_BYTES)?;
        }
    }
    entries.sort_unstable();
    Ok((entries, tally))
}
