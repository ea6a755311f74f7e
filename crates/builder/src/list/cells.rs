//! Splits rows into cells.
//!
//! Lists with columns are of two kinds: CSV, and lines that were simply joined, in which a password may begin with a
//! quote. So a cell counts as quoted only if its quoting is faultless, and is otherwise taken as it stands.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

use leaksieve_core::range::skip_spaces;

use super::lines::{MAX_LINE_BYTES, line_at, split_line, without_bom};
use super::sample::SAMPLE_LINES;
use crate::{Code, Error};

/// Those that lists from many sources mix.
const MIXABLE: &[u8; 4] = b":;,|";

/// One byte, or a choice of them, of which each row uses the one that comes first in it. Padded by repeating the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separators([u8; MIXABLE.len()]);

impl Separators {
    pub const COMMA: Self = Self::one(b',');
    /// Any run of spaces and tabs.
    pub const SPACE: Self = Self::one(b' ');
    /// In order of preference, where several fit a list.
    pub const USUAL: [Self; 5] = [Self::one(b'\t'), Self::one(b';'), Self::COMMA, Self::one(b'|'), Self::one(b':')];

    const fn one(byte: u8) -> Self {
        Self([byte; MIXABLE.len()])
    }

    pub fn any_of(bytes: &[u8]) -> Option<Self> {
        let first = *bytes.first()?;
        if bytes.iter().all(|byte| *byte == first) {
            return Some(Self::one(first));
        }
        let lead = *MIXABLE.iter().find(|byte| bytes.contains(byte))?;
        let choice = Self(MIXABLE.map(|byte| if bytes.contains(&byte) { byte } else { lead }));
        bytes.iter().all(|byte| MIXABLE.contains(byte)).then_some(choice)
    }

    /// Whether spreadsheets write such files. If not, quotes around a password may be part of it.
    pub fn is_csv(self) -> bool {
        Self::USUAL[..3].contains(&self)
    }

    fn used_in(self, line: &[u8]) -> u8 {
        let first = self.0[0];
        if self == Self::one(first) {
            first
        } else {
            line.iter().copied().find(|byte| self.0.contains(byte)).unwrap_or(first)
        }
    }
}

impl FromStr for Separators {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let separators = match text.as_bytes() {
            b"tab" | b"\\t" => Some(Self::one(b'\t')),
            b"space" => Some(Self::SPACE),
            [byte] => (!byte.is_ascii_alphanumeric() && !b"\"\r\n".contains(byte)).then_some(Self::one(*byte)),
            several => Self::any_of(several).filter(|choice| *choice != Self::one(several[0])),
        };
        separators.ok_or_else(|| {
            Code::InvalidArgument
                .error("the separator must be one ASCII symbol, several of :;,| or the word tab or space")
        })
    }
}

/// As `from_str` reads them.
impl Display for Separators {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0[0] {
            b'\t' => formatter.write_str("tab"),
            b' ' => formatter.write_str("space"),
            first => {
                let others = self.0.into_iter().filter(|byte| *byte != first);
                [first].into_iter().chain(others).try_for_each(|byte| char::from(byte).fmt(formatter))
            }
        }
    }
}

/// A cell's place in its row, and its content if it is quoted.
type Cell<'a> = (Range<usize>, Option<Cow<'a, [u8]>>);

/// Reads one row after another, and holds the latest.
pub struct Cells<'a> {
    separators: Separators,
    /// The text after the row.
    pub rest: &'a [u8],
    row: &'a [u8],
    cells: Vec<Cell<'a>>,
    /// The lines that the row takes.
    pub lines: u64,
    /// The text ended within quotes, so more text might make the row longer.
    pub is_open: bool,
}

impl<'a> Cells<'a> {
    pub fn new(text: &'a [u8], separators: Separators) -> Self {
        Self { separators, rest: text, row: &[], cells: Vec::new(), lines: 0, is_open: false }
    }

    /// Reads the next row, if there is one. `may_span` says which cells may hold line breaks.
    pub fn advance(&mut self, may_span: impl Fn(usize) -> bool) -> bool {
        if self.rest.is_empty() {
            return false;
        }
        let text = without_bom(self.rest);
        let text = if self.separators == Separators::SPACE { skip_spaces(text) } else { text };
        let line_end_from = |start: usize| start + split_line(&text[start..]).0.len();
        let (mut start, mut line_end) = (0, line_end_from(0));
        let separator = self.separators.used_in(&text[..line_end]);
        (self.lines, self.is_open) = (1, false);
        self.cells.clear();
        loop {
            let may_span = self.separators.is_csv() && may_span(self.cells.len());
            let limit = if may_span { text.len().min(MAX_LINE_BYTES + 1).max(line_end) } else { line_end };
            let quoted = self.unquote(&text[start..limit], separator, may_span && text.len() <= MAX_LINE_BYTES);
            let end = start
                + quoted.as_ref().map_or_else(
                    || text[start..line_end].iter().take_while(|byte| !parts(separator, **byte)).count(),
                    |cell| cell.0,
                );
            if end > line_end {
                self.lines += line_at(&text[start..], end - start) - 1;
                line_end = line_end_from(end);
            }
            let next = if separator == b' ' { line_end - skip_spaces(&text[end..line_end]).len() } else { end + 1 };
            let is_last = if separator == b' ' { next == line_end } else { end == line_end };
            self.cells.push((start..if is_last { line_end } else { end }, quoted.map(|cell| cell.1)));
            if is_last || end > MAX_LINE_BYTES {
                (self.row, self.rest) = (&text[..line_end], split_line(&text[line_end..]).1);
                return true;
            }
            start = next;
        }
    }

    /// If `text` begins with a quoted cell, gives its length there and its content.
    fn unquote(&mut self, text: &'a [u8], separator: u8, may_go_on: bool) -> Option<(usize, Cow<'a, [u8]>)> {
        let mut rest = text[text.iter().take_while(|byte| **byte == b' ').count()..].strip_prefix(b"\"")?;
        let mut content = Cow::from(&[][..]);
        while let Some(quote) = memchr::memchr(b'"', rest) {
            if let [b'"', after @ ..] = &rest[quote + 1..] {
                content.to_mut().extend(&rest[..=quote]);
                rest = after;
                continue;
            }
            let content =
                if content.is_empty() { rest[..quote].into() } else { [&content, &rest[..quote]].concat().into() };
            let is_padding = |byte: &&u8| b" \t".contains(byte) && !parts(separator, **byte);
            let after = &rest[quote + 1 + rest[quote + 1..].iter().take_while(is_padding).count()..];
            let has_ended = after.first().is_none_or(|byte| parts(separator, *byte) || b"\r\n".contains(byte));
            return has_ended.then_some((text.len() - after.len(), content));
        }
        self.is_open |= may_go_on;
        None
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_too_long(&self) -> bool {
        self.row.len() > MAX_LINE_BYTES
    }

    /// Spreadsheets write an empty row as its separators alone.
    pub fn is_blank(&self) -> bool {
        self.iter().all(|cell| cell.trim_ascii().is_empty())
    }

    /// A cell without its quotes.
    pub fn get(&self, index: usize) -> &[u8] {
        self.cells[index].1.as_deref().unwrap_or_else(|| self.raw(index, index))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn is_quoted(&self, index: usize) -> bool {
        self.cells[index].1.is_some()
    }

    /// The text from the start of one cell to the end of another, as it is written.
    pub fn raw(&self, first: usize, last: usize) -> &'a [u8] {
        &self.row[self.cells[first].0.start..self.cells[last].0.end]
    }
}

fn parts(separator: u8, byte: u8) -> bool {
    byte == separator || (separator, byte) == (b' ', b'\t')
}

/// One of the first rows of a list.
pub struct SampleRow {
    pub line: u64,
    pub offset: usize,
    pub cells: Vec<Vec<u8>>,
}

/// The first rows of `head` that are not blank.
pub fn sample_rows(head: &[u8], separators: Separators) -> Vec<SampleRow> {
    let (mut rows, mut cells, mut line, mut offset) = (Vec::new(), Cells::new(head, separators), 1, 0);
    while rows.len() < SAMPLE_LINES && cells.advance(|_| true) {
        if !cells.is_blank() {
            rows.push(SampleRow { line, offset, cells: cells.iter().map(<[u8]>::to_vec).collect() });
        }
        (line, offset) = (line + cells.lines, head.len() - cells.rest.len());
    }
    rows
}
