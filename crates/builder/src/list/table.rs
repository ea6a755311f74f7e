//! Finds the passwords and counts in a list with columns.

use leaksieve_core::HashKind;

use super::cells::{Cells, SampleRow, Separators, sample_rows};
use super::detect::Detected;
use super::dump::may_hold_hash;
use super::hashes::hash_in;
use super::lines::count_in;
use super::options::{Column, Columns};
use super::sample::{MAX_TITLE_LINES, share};
use super::shape::Shape;
use super::{BadLine, Format, Grammar, Problem, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    pub separators: Separators,
    pub content: Content,
    /// From 0.
    pub column: usize,
    count_column: Option<usize>,
    name_column: Option<usize>,
    /// The cells in a row. One with more is taken to have separators in its password.
    width: usize,
    /// The rows differ so much that `width` is a guess.
    is_ragged: bool,
    /// The passwords are in quotes, so faulty quoting is damage.
    is_quoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Passwords,
    /// Of one kind, or of either.
    Hashes(Option<HashKind>),
}

impl Table {
    /// Fits `columns` to the list that begins with `head`.
    pub fn fit(
        head: &[u8],
        separators: Separators,
        columns: &Columns,
        format: Option<Format>,
        purpose: Purpose,
    ) -> Result<Detected, BadLine> {
        let rows = sample_rows(head, separators);
        let header = find_header(&rows, columns)?;
        let place = |column: &Column| column.place_in(header.map_or(&[], |index| &rows[index].cells));
        let unknown = || Problem::UnknownColumn.on(header.map_or(1, |index| rows[index].line));
        let column = place(&columns.credential).ok_or_else(unknown)?;
        let optional = |column: &Option<Column>| column.as_ref().map(|it| place(it).ok_or_else(unknown)).transpose();
        let (count_column, name_column) = (optional(&columns.count)?, optional(&columns.name)?);
        if [count_column, name_column].contains(&Some(column)) {
            return Err(Problem::SameColumn.on(1));
        }
        let (width, content) = (count_column.max(name_column).unwrap_or(0).max(column) + 1, Content::Passwords);
        let mut table =
            Self { separators, content, column, count_column, name_column, width, is_ragged: false, is_quoted: false };

        table.content = table.content_of(&rows[header.map_or(0, |index| index + 1)..], format, purpose)?;
        let (titles, has_header) =
            header.map_or_else(|| table.titles_and_header(&rows, purpose), |index| (index, true));
        let body = &rows[titles + usize::from(has_header)..];
        if has_header {
            table.width = table.width.max(rows[titles].cells.len());
            // Some programs write a column that the header does not name.
            table.is_ragged = body.len() > 2 && share(body, |row| row.cells.len() > table.width) > 0.9;
        } else {
            table.fit_width(body);
        }
        let (lines_above, bytes_above) = body.first().map_or((0, head.len()), |row| (row.line - 1, row.offset));
        table.is_quoted = separators.is_csv() && table.has_quoted_passwords(&head[bytes_above..], body.len());
        Ok(Detected::below(Grammar::Table(table), bytes_above, lines_above, titles as u64))
    }

    fn content_of(&self, rows: &[SampleRow], format: Option<Format>, purpose: Purpose) -> Result<Content, BadLine> {
        let cells: Vec<_> = rows.iter().filter_map(|row| Some((row.line, row.cells.get(self.column)?))).collect();
        let is_hash = |(_, cell): &(u64, &Vec<u8>)| Shape::of(cell).holds_hash();
        let first_hash = cells.iter().find(|cell| is_hash(cell)).filter(|_| share(&cells, is_hash) >= 0.5);
        match (format, purpose, first_hash) {
            (Some(Format::Hashes(kind)), ..) => Ok(Content::Hashes(Some(kind))),
            (_, Purpose::AuditHashes, _) => Ok(Content::Hashes(None)),
            (Some(_), ..) | (.., None) => Ok(Content::Passwords),
            (None, Purpose::Build(kind), Some(_)) => Ok(Content::Hashes(Some(kind))),
            (None, Purpose::AuditPasswords, Some((line, _))) => Err(Problem::UnannouncedHashes.on(*line)),
        }
    }

    /// With no names to go by, a row is a header only if it cannot be read. `password` may be someone's password.
    fn titles_and_header(&self, rows: &[SampleRow], purpose: Purpose) -> (usize, bool) {
        let max_titles = if matches!(purpose, Purpose::Build(_)) { MAX_TITLE_LINES } else { 0 };
        let Some(titles) = rows.iter().take(max_titles + 1).position(|row| row.cells.len() >= self.width) else {
            return (0, false);
        };
        let cells = &rows[titles].cells;
        let is_name = |cell: &[u8]| !Shape::of(cell).holds_hash() && cell.iter().any(u8::is_ascii_alphabetic);
        let is_unreadable = match self.content {
            Content::Passwords => {
                self.count_column.is_some_and(|index| cells[index..].iter().all(|cell| is_name(cell)))
            }
            Content::Hashes(_) => is_name(&cells[self.column]),
        };
        match is_unreadable && rows.len() > titles + 1 {
            // Titles are reported, and this may have been a password.
            true if self.content == Content::Passwords => (titles + 1, false),
            has_header => (titles, has_header),
        }
    }

    /// Separators in passwords only make rows longer, so the width is the least that many rows have.
    fn fit_width(&mut self, rows: &[SampleRow]) {
        let share_with = |width: usize| share(rows, |row| row.cells.len() == width);
        let widths = rows.iter().map(|row| row.cells.len());
        match widths.filter(|width| *width >= self.width && share_with(*width) >= 0.1).min() {
            Some(width) if share_with(width) >= if width == self.width { 0.5 } else { 0.8 } => self.width = width,
            _ => self.is_ragged = true,
        }
    }

    fn has_quoted_passwords(&self, text: &[u8], rows: usize) -> bool {
        let (mut cells, mut quoted) = (Cells::new(text, self.separators), 0);
        for _ in 0..rows {
            quoted +=
                usize::from(self.advance(&mut cells) && cells.len() > self.column && cells.is_quoted(self.column));
        }
        quoted * 2 > rows
    }

    /// Reads the next row. No password holds a line break, so a stray quote in one cannot swallow the lines below.
    pub fn advance(&self, cells: &mut Cells) -> bool {
        cells.advance(|index| index != self.column && (index < self.width || self.is_ragged))
    }

    /// The length of the start of `text` that more text cannot change the reading of.
    pub fn whole_rows(&self, text: &[u8]) -> usize {
        if !self.separators.is_csv() || memchr::memchr(b'"', text).is_none() {
            return text.len();
        }
        let (mut cells, mut whole) = (Cells::new(text, self.separators), 0);
        while self.advance(&mut cells) && !cells.is_open {
            whole = text.len() - cells.rest.len();
        }
        whole
    }

    /// Whether a row has the cells that are needed, and they are whole.
    pub fn check(&self, cells: &Cells) -> Result<(), Problem> {
        if cells.is_too_long() {
            Err(Problem::TooLong)
        } else if cells.len() <= self.count_column.max(self.name_column).unwrap_or(0).max(self.column) {
            Err(Problem::TooFewColumns)
        } else if self.is_quoted && cells.get(self.column).starts_with(b"\"") && !cells.is_quoted(self.column) {
            Err(Problem::FaultyQuotes)
        } else {
            Ok(())
        }
    }

    pub fn count(&self, cells: &Cells) -> Result<Option<u32>, Problem> {
        let Some(index) = self.count_column else { return Ok(None) };
        let surplus = self.surplus(cells);
        let count = match self.content {
            Content::Passwords if index > self.column => {
                count_in(cells.get(index + surplus)).or(count_in(cells.get(index)))
            }
            // Whether `1,352` is one cell or two cannot be told.
            Content::Hashes(_) if surplus > 0 && index + 1 == self.width && !self.is_ragged => None,
            _ => count_in(cells.get(index)),
        };
        count.map(Some).ok_or(Problem::NotACount)
    }

    /// `None` for an account with no hash, which only an audit may have.
    pub fn hash(&self, cells: &Cells, wanted: Option<HashKind>) -> Result<Option<(HashKind, crate::Key)>, Problem> {
        let cell = cells.get(self.column);
        if wanted.is_none() && cell.trim_ascii().is_empty() && self.surplus(cells) == 0 {
            return Ok(None);
        }
        let hash = hash_in(cell).filter(|(kind, _)| wanted.is_none_or(|wanted| wanted == *kind));
        hash.map(Some).ok_or_else(|| Problem::among_hashes(Shape::of(cell), wanted))
    }

    /// The row's password, and then whatever else it might be.
    pub fn passwords<'c>(&self, cells: &'c Cells) -> (&'c [u8], [Option<&'c [u8]>; 2]) {
        let (column, surplus) = (self.column, self.surplus(cells));
        let (cell, written) = (cells.get(column), cells.raw(column, column + surplus));
        let is_last = column + 1 == self.width || (column + 2 == self.width && self.count_column == Some(column + 1));
        let shifted = cells.get(column + surplus);
        // A spreadsheet may end a row with empty cells.
        let is_certain = is_last && !self.is_ragged && !(self.separators.is_csv() && shifted.is_empty());
        match (surplus, cells.is_quoted(column)) {
            (0, true) if !self.separators.is_csv() => (written, [Some(cell), None]),
            (0, _) => (cell, [None, None]),
            (_, false) if is_certain => (written, [None, None]),
            _ => (written, [Some(cell), (shifted != cell).then_some(shifted)]),
        }
    }

    /// The row's name, unless that might show a hash, its password or a part of it.
    pub fn name<'c>(&self, cells: &'c Cells) -> Option<&'c [u8]> {
        let index = self.name_column.filter(|index| *index < self.column || self.surplus(cells) == 0)?;
        let (name, secret) = (cells.get(index).trim_ascii(), cells.get(self.column).trim_ascii());
        let lower = |text| String::from_utf8_lossy(text).to_lowercase();
        (!name.is_empty() && !may_hold_hash(name) && !lower(name).contains(&lower(secret))).then_some(name)
    }

    fn surplus(&self, cells: &Cells) -> usize {
        cells.len().saturating_sub(self.width)
    }
}

impl Column {
    /// A name must be in the header just once.
    fn place_in(&self, header: &[Vec<u8>]) -> Option<usize> {
        match self {
            Self::At(index) => Some(*index),
            Self::Named(name) => {
                let mut places = (0..header.len())
                    .filter(|index| String::from_utf8_lossy(&header[*index]).trim().to_lowercase() == *name);
                places.next().filter(|_| places.next().is_none())
            }
        }
    }
}

/// Which of `rows` has the names that `columns` gives, if it gives any.
pub fn find_header(rows: &[SampleRow], columns: &Columns) -> Result<Option<usize>, BadLine> {
    let given = [Some(&columns.credential), columns.count.as_ref(), columns.name.as_ref()];
    let Some(named) = given.into_iter().flatten().find(|column| matches!(column, Column::Named(_))) else {
        return Ok(None);
    };
    let header = rows.iter().take(MAX_TITLE_LINES + 1).position(|row| named.place_in(&row.cells).is_some());
    header.map(Some).ok_or_else(|| Problem::UnknownColumn.on(rows.first().map_or(1, |row| row.line)))
}
