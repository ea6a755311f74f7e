//! Reads the passwords and hashes out of a chunk, by its list's syntax.

use std::ops::AddAssign;

use leaksieve_core::HashKind;

use super::cells::{Cells, Separators};
use super::hashes::{HASH_KINDS, HashLine, account_line, checksum_line, hash_line, range_line};
use super::lines::{
    MAX_LINE_BYTES, counted_line, line_at, skip_spaces, split_line, split_line_at, trim_end, without_bom,
};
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credential<'a> {
    Password(&'a [u8]),
    Hash(HashKind, Key),
    /// A name and its NTLM hash.
    Account(&'a [u8], Key),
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
        Grammar::Counted => reader.counted(text),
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
        let (mut watch, mut cells) = (PlainWatch::over(text), Cells::new(&[], Separators::COMMA));
        loop {
            while let Some(length) = Shape::glance_at_text(text) {
                let line;
                (line, text) = split_line_at(text, length);
                self.tally.lines += 1;
                self.password(line, None);
                watch.pass();
            }
            let Some(line) = self.next_line(&mut text)? else { return Ok(()) };
            if line.is_empty() {
                continue;
            }
            self.password(line, None);
            if is_guess {
                let shape = Shape::of(line);
                watch.check(line, shape)?;
                self.stray_cell(line, shape, &mut cells);
            }
        }
    }

    /// A plain list may hold the odd login, or have been saved by a spreadsheet, which quotes what holds a comma.
    #[inline(always)]
    fn stray_cell<'t>(&mut self, line: &'t [u8], shape: Shape, cells: &mut Cells<'t>) {
        match shape {
            Shape::Login(parting) => self.twin(&line[parting.at + 1..], None),
            Shape::Quoted => {
                cells.restart(line);
                if cells.advance(|_| false)
                    && cells.is_quoted(0)
                    && cells.get(0).iter().any(|byte| b",;\"".contains(byte))
                {
                    self.twin(cells.get(0), None);
                }
            }
            _ => {}
        }
    }

    fn counted(&mut self, mut text: &[u8]) -> Result<(), Problem> {
        while let Some(line) = self.next_line(&mut text)? {
            match counted_line(line) {
                Some((_, b"")) => {}
                Some((count, password)) => self.password(password, Some(count)),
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
                self.hash(Credential::Hash(kind, key), count);
                text = rest;
            }
            match self.next_line(&mut text)?.map(<[u8]>::trim_ascii) {
                None => return Ok(()),
                // Spreadsheets write an empty row as its separators alone.
                Some(line) if line.iter().all(|byte| b",;".contains(byte)) => {}
                Some(line) => {
                    let (key, count, _) = parse(line, kind, range).ok_or_else(|| {
                        match Problem::among_hashes(Shape::of(line), Some(kind)) {
                            Problem::NotAHash(_) if range.is_some() => Problem::NotARangeLine(kind),
                            problem => problem,
                        }
                    })?;
                    self.hash(Credential::Hash(kind, key), count);
                }
            }
        }
    }

    fn any_hashes(&mut self, mut text: &[u8], is_dump: bool) -> Result<(), Problem> {
        while let Some(line) = self.next_line(&mut text)?.map(<[u8]>::trim_ascii) {
            let hash = HASH_KINDS.into_iter().find_map(|kind| Some((kind, hash_line(line, kind)?.0)));
            if let Some((kind, key)) = hash.or_else(|| Some((HashKind::Sha1, checksum_line(line)?))) {
                self.hash(Credential::Hash(kind, key), None);
            } else if let Some(account) = account_line(line).filter(|_| !line.starts_with(b"[")) {
                self.hash(Credential::Account(account.name, account.key.ok_or(Problem::DamagedAccount)?), None);
            } else if !line.is_empty() {
                is_dump.then_some(()).ok_or_else(|| Problem::among_hashes(Shape::of(line), None))?;
                self.tally.titles += 1;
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
        if let Content::Hashes(wanted) = table.content {
            let (kind, key) = table.hash(cells, wanted)?;
            self.hash(Credential::Hash(kind, key), table.count(cells)?);
        } else if let (password @ [_, ..], twins) = table.passwords(cells) {
            let count = table.count(cells)?;
            self.password(password, count);
            twins.into_iter().flatten().for_each(|twin| self.twin(twin, count));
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
    fn hash(&mut self, credential: Credential, count: Option<u32>) {
        self.tally.rows += 1;
        self.tally.padding += u64::from(count == Some(0));
        (self.visit)(Record { line: self.tally.lines, credential, count, is_twin: false });
    }

    #[inline(always)]
    fn password(&mut self, written: &[u8], count: Option<u32>) {
        self.tally.rows += 1;
        let is_bare = !matches!(written, [b'$' | b' ' | b'\t', ..] | [.., b' ' | b'\t']);
        if is_bare && self.is_utf8 {
            self.visit_password(written, count, false);
        } else {
            self.each_form(written, count, false);
        }
    }

    fn twin(&mut self, written: &[u8], count: Option<u32>) {
        if !written.is_empty() {
            self.each_form(written, count, true);
        }
    }

    /// Visits a password as it is, and then without its padding if it has any.
    #[inline(never)]
    fn each_form(&mut self, written: &[u8], count: Option<u32>, is_twin: bool) {
        let is_indented = self.syntax.is_indented;
        let trim = |text| trim_end(if is_indented { skip_spaces(text) } else { text });
        let (decoded, unpadded) = (self.decode_hashcat(written), trim(written));
        let password = decoded.as_deref().unwrap_or(written);
        let padded_decoded = decoded.is_none().then(|| self.decode_hashcat(unpadded)).flatten();
        let trimmed = padded_decoded.as_deref().unwrap_or(trim(password));
        self.tally.not_utf8 += u64::from(!is_twin && str::from_utf8(trimmed).is_err());
        self.visit_password(password, count, is_twin);
        if trimmed != password && !trimmed.is_empty() {
            self.visit_password(trimmed, count, true);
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
    fn visit_password(&mut self, password: &[u8], count: Option<u32>, is_twin: bool) {
        self.tally.twins += u64::from(is_twin);
        let (line, count) = (self.tally.lines, count.map(|count| count.max(1)));
        (self.visit)(Record { line, credential: Credential::Password(password), count, is_twin });
    }
}
