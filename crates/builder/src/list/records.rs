//! Reads the passwords and hashes out of a chunk, by its list's syntax.

use std::ops::AddAssign;

use leaksieve_core::HashKind;
use leaksieve_core::range::{HashLine, hash_line, range_line, skip_spaces};

use super::cells::{Cells, Separators};
use super::dump::{DumpLine, dump_line};
use super::hashes::HASH_KINDS;
use super::lines::{MAX_LINE_BYTES, counted_line, line_at, split_line, without_bom};
use super::shape::Shape;
use super::table::{Content, Table};
use super::watch::PlainWatch;
use super::{BadLine, Grammar, Problem, Syntax};
use crate::Key;

/// More in a row than any text has, even UTF-16. A download that was cut short or a crash leaves them.
const ZERO_BYTES: [u8; 4] = [0; 4];

pub struct Record<'a> {
    /// From 1, within the text that was read.
    pub line: u64,
    pub credential: Credential<'a>,
    pub count: Option<u32>,
    /// Another reading of the record before, such as that without its padding. Storing too much is safe.
    pub is_twin: bool,
    pub account: Option<Account<'a>>,
}

/// Whose password or hash a record is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Account<'a> {
    pub name: &'a [u8],
    /// Empty where the layout has none.
    pub id: &'a [u8],
    pub is_disabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credential<'a> {
    Password(&'a [u8]),
    Hash(HashKind, Key),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub lines: u64,
    /// The lines that hold an entry.
    pub rows: u64,
    /// The rows with a hash and a count of 0, which the range API adds as padding.
    pub padding: u64,
    pub twins: u64,
    pub not_utf8: u64,
    /// The lines of text that were passed over: titles, and a dump's lines about other things.
    pub titles: u64,
    /// The accounts in a dump that have no hash.
    pub without_hash: u64,
    /// The first range whose file has no entries, as a killed downloader leaves it.
    pub empty_range: Option<u32>,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.lines += other.lines;
        self.rows += other.rows;
        self.padding += other.padding;
        self.twins += other.twins;
        self.not_utf8 += other.not_utf8;
        self.titles += other.titles;
        self.without_hash += other.without_hash;
        self.empty_range = self.empty_range.or(other.empty_range);
    }
}

/// Calls `visit` with each record of `text`.
#[inline]
pub fn read_records(text: &[u8], syntax: &Syntax, visit: impl FnMut(Record)) -> Result<Tally, BadLine> {
    if !syntax.holds_hashes()
        && let Some(offset) = memchr::memchr(0, text).and_then(|_| memchr::memmem::find(text, &ZERO_BYTES))
    {
        return Err(Problem::ZeroBytes.on(line_at(text, offset)));
    }
    let is_utf8 = syntax.holds_hashes() || str::from_utf8(text).is_ok();
    let mut reader = RecordReader { syntax, visit, is_utf8, tally: Tally::default() };
    let outcome = match syntax.grammar {
        Grammar::Plain { is_guess } => reader.plain(text, is_guess),
        Grammar::Counted { is_guess } => reader.counted(text, is_guess),
        Grammar::Hashes(kind) => reader.hashes(text, kind, None),
        Grammar::Range(kind, range) => reader.hashes(text, kind, Some(range)),
        Grammar::AnyHashes { is_dump } => reader.any_hashes(text, is_dump),
        Grammar::Table(table) => reader.table(text, &table),
    };
    outcome.map(|()| reader.tally).map_err(|problem| problem.on(reader.tally.lines))
}

/// `tally.lines` is the line being read.
struct RecordReader<'s, V> {
    syntax: &'s Syntax,
    visit: V,
    is_utf8: bool,
    tally: Tally,
}

impl<V: FnMut(Record)> RecordReader<'_, V> {
    #[inline(always)]
    fn plain(&mut self, mut text: &[u8], is_guess: bool) -> Result<(), Problem> {
        let mut watch = PlainWatch::over(text);
        while let Some(line) = self.next_line(&mut text)? {
            if line.is_empty() {
                continue;
            }
            self.password(line, None, None);
            if is_guess {
                let cell = self.syntax.without_padding(line);
                let shape = Shape::of(cell);
                watch.check(cell, shape)?;
                self.stray_cell(cell, shape);
            }
        }
        Ok(())
    }

    /// A plain list may hold the odd login, or have been saved by a spreadsheet, which quotes what holds a comma.
    fn stray_cell(&mut self, line: &[u8], shape: Shape) {
        match shape {
            Shape::Login(parting) => self.twin(&line[parting.at + 1..], None),
            Shape::Quoted => {
                let mut cells = Cells::new(line, Separators::COMMA);
                if cells.advance(|_| false) && cells.is_quoted(0) && cells.get(0).iter().any(|it| b",;\"".contains(it))
                {
                    self.twin(cells.get(0), None);
                }
            }
            _ => {}
        }
    }

    fn counted(&mut self, mut text: &[u8], is_guess: bool) -> Result<(), Problem> {
        while let Some(line) = self.next_line(&mut text)? {
            match counted_line(line) {
                Some((_, b"")) if is_guess => self.password(line.trim_ascii(), Some(1), None),
                Some((_, b"")) => {}
                Some((count, password)) => {
                    self.password(password, Some(count), None);
                    if is_guess {
                        self.twin(skip_spaces(line), Some(1));
                    }
                }
                None if line.trim_ascii().is_empty() => {}
                None => return Err(Problem::NotCounted),
            }
        }
        Ok(())
    }

    /// The inner loop of most builds. It looks for the end of a line only if that is not right after the hash.
    #[inline(always)]
    fn hashes(&mut self, mut text: &[u8], kind: HashKind, range: Option<u32>) -> Result<(), Problem> {
        #[inline(always)]
        fn parse(text: &[u8], kind: HashKind, range: Option<u32>) -> Option<HashLine<'_>> {
            match range {
                Some(range) => range_line(text, kind, range),
                None => hash_line(text, kind),
            }
        }
        loop {
            while let Some((key, count, rest)) =
                parse(text, kind, range).filter(|line| text.len() - line.2.len() <= MAX_LINE_BYTES)
            {
                self.tally.lines += 1;
                self.hash(kind, key, count, None);
                text = rest;
            }
            match self.next_line(&mut text)?.map(<[u8]>::trim_ascii) {
                None => return Ok(()),
                // Spreadsheets write an empty row as its separators alone.
                Some(line) if line.iter().all(|byte| b",;".contains(byte)) => {}
                Some(line) => {
                    let (key, count, _) = parse(line, kind, range).ok_or_else(|| {
                        match Problem::among_hashes(Shape::of(line), Some(kind)) {
                            Problem::NotAHash(_) if range.is_some() => Problem::NotARangeLine,
                            problem => problem,
                        }
                    })?;
                    self.hash(kind, key, count, None);
                }
            }
        }
    }

    fn any_hashes(&mut self, mut text: &[u8], is_dump: bool) -> Result<(), Problem> {
        while let Some(line) = self.next_line(&mut text)?.map(<[u8]>::trim_ascii) {
            match HASH_KINDS.into_iter().find_map(|kind| Some((kind, hash_line(line, kind)?.0))) {
                Some((kind, key)) => self.hash(kind, key, None, None),
                None if line.iter().all(|byte| b",;".contains(byte)) => {}
                None => match dump_line(line) {
                    Ok(DumpLine::Hash(kind, key, account)) => self.hash(kind, key, None, account),
                    Ok(DumpLine::NoHash) => self.tally.without_hash += 1,
                    Ok(DumpLine::Other) if is_dump => self.tally.titles += 1,
                    Ok(DumpLine::Other) => return Err(Problem::among_hashes(Shape::of(line), None)),
                    Err(problem) => return Err(problem),
                },
            }
        }
        Ok(())
    }

    fn table(&mut self, text: &[u8], table: &Table) -> Result<(), Problem> {
        let mut cells = Cells::new(text, table.separators);
        while table.advance(&mut cells) {
            self.tally.lines += 1;
            if !cells.is_blank() || cells.is_too_long() {
                table.check(&cells)?;
                self.row(&cells, table)?;
            }
            self.tally.lines += cells.lines - 1;
        }
        Ok(())
    }

    fn row(&mut self, cells: &Cells, table: &Table) -> Result<(), Problem> {
        let account = table.name(cells).map(|name| Account { name, ..Account::default() });
        if let Content::Hashes(wanted) = table.content {
            match table.hash(cells, wanted)? {
                Some((kind, key)) => self.hash(kind, key, table.count(cells)?, account),
                None => self.tally.without_hash += 1,
            }
        } else if let (password @ [_, ..], twins) = table.passwords(cells) {
            let count = table.count(cells)?;
            self.password(password, count, account);
            twins.into_iter().flatten().for_each(|twin| self.twin(twin, count));
            // Only crackers write `$HEX[..]` for other bytes, and not all of them.
            if self.decode_hashcat(password).is_some() {
                self.visit_password(password, count, true, None);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn next_line<'t>(&mut self, text: &mut &'t [u8]) -> Result<Option<&'t [u8]>, Problem> {
        if text.is_empty() {
            return Ok(None);
        }
        let line;
        (line, *text) = split_line(text);
        self.tally.lines += 1;
        if line.len() > MAX_LINE_BYTES { Err(Problem::TooLong) } else { Ok(Some(without_bom(line))) }
    }

    #[inline(always)]
    fn hash(&mut self, kind: HashKind, key: Key, count: Option<u32>, account: Option<Account>) {
        self.tally.rows += 1;
        self.tally.padding += u64::from(count == Some(0));
        let (line, credential) = (self.tally.lines, Credential::Hash(kind, key));
        (self.visit)(Record { line, credential, count, is_twin: false, account });
    }

    #[inline(always)]
    fn password(&mut self, written: &[u8], count: Option<u32>, account: Option<Account>) {
        self.tally.rows += 1;
        let is_bare = !matches!(written, [b'$' | b' ' | b'\t', ..])
            && self.syntax.without_padding(written).len() == written.len();
        if is_bare && self.is_utf8 {
            self.visit_password(written, count, false, account);
        } else {
            self.each_form(written, count, false, account);
        }
    }

    fn twin(&mut self, written: &[u8], count: Option<u32>) {
        if !written.is_empty() {
            self.each_form(written, count, true, None);
        }
    }

    /// Visits a password as it is, and then without its padding if it has any.
    #[inline(never)]
    fn each_form(&mut self, written: &[u8], count: Option<u32>, is_twin: bool, account: Option<Account>) {
        let syntax = self.syntax;
        let trim = |text| syntax.without_padding(if syntax.is_indented { skip_spaces(text) } else { text });
        let (decoded, unpadded) = (self.decode_hashcat(written), trim(written));
        let password = decoded.as_deref().unwrap_or(written);
        let padded_decoded = decoded.is_none().then(|| self.decode_hashcat(unpadded)).flatten();
        let trimmed = padded_decoded.as_deref().unwrap_or(trim(password));
        self.tally.not_utf8 += u64::from(!is_twin && str::from_utf8(trimmed).is_err());
        self.visit_password(password, count, is_twin, account);
        if trimmed != password && !trimmed.is_empty() {
            self.visit_password(trimmed, count, true, None);
        }
    }

    /// The password that `$HEX[..]` stands for.
    fn decode_hashcat(&self, written: &[u8]) -> Option<Vec<u8>> {
        let bytes = hex::decode(written.strip_prefix(b"$HEX[")?.strip_suffix(b"]")?).ok()?;
        let text = self.syntax.encoding.and_then(|encoding| Some(encoding.decode_legacy(&bytes)?.into_owned()));
        Some(text.map_or(bytes, String::into_bytes))
    }

    /// A password that is listed has been seen, whatever its count says.
    #[inline(always)]
    fn visit_password(&mut self, password: &[u8], count: Option<u32>, is_twin: bool, account: Option<Account>) {
        self.tally.twins += u64::from(is_twin);
        let (line, count) = (self.tally.lines, count.map(|count| count.max(1)));
        (self.visit)(Record { line, credential: Credential::Password(password), count, is_twin, account });
    }
}
