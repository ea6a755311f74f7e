//! The grammar of each format's lines.

use std::ops::AddAssign;

use super::detect::{Look, PlainWatch, look_at};
use super::{BadLine, Format, Problem};
use crate::Key;

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// Lists that were joined together have one at the start of any line.
const BOM: &[u8] = b"\xef\xbb\xbf";

/// How to read the lines of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// A list that was only `guessed` to be plain is refused if another format turns up in it.
    Plain {
        guessed: bool,
    },
    Counted,
    Sha1,
    Range(u32),
    NtlmRange(u32),
}

impl Syntax {
    pub fn format(self) -> Format {
        match self {
            Self::Plain { .. } => Format::Plain,
            Self::Counted => Format::Counted,
            Self::Sha1 => Format::Sha1,
            Self::Range(_) | Self::NtlmRange(_) => Format::Ranges,
        }
    }
}

pub enum Row<'a> {
    Password(&'a [u8]),
    Hash(Key),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub lines: u64,
    /// The lines that hold an entry.
    pub rows: u64,
    /// The rows with a count of 0, which the range API adds as padding.
    pub padding: u64,
    pub not_utf8: u64,
    /// The lines of text that were passed over above the first hash.
    pub titles: u64,
    /// The first range whose file has no entries, as a killed downloader leaves it.
    pub empty_range: Option<u32>,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.lines += other.lines;
        self.rows += other.rows;
        self.padding += other.padding;
        self.not_utf8 += other.not_utf8;
        self.titles += other.titles;
        self.empty_range = self.empty_range.or(other.empty_range);
    }
}

/// Calls `visit` with the line number, entry and count of each row of `text`.
#[inline]
pub fn read_rows(text: &[u8], syntax: Syntax, visit: impl FnMut(u64, Row, Option<u32>)) -> Result<Tally, BadLine> {
    match syntax {
        Syntax::Sha1 => read_hashes(
            text,
            Problem::NotAHash,
            #[inline(always)]
            |text| sha1_row(text),
            visit,
        ),
        Syntax::Range(range) => read_hashes(
            text,
            Problem::NotARangeRow,
            #[inline(always)]
            |text| range_row(text, range),
            visit,
        ),
        Syntax::NtlmRange(range) => {
            let row = |text| {
                let key = Key::from_leading_hex::<27>(text)?.in_range(range);
                count_and_line_end(&text[27..]).and_then(|(count, rest)| Some((key, Some(count?), rest)))
            };
            read_hashes(text, Problem::NotARangeRow, row, visit)
        }
        Syntax::Plain { .. } | Syntax::Counted => read_passwords(text, syntax, visit),
    }
}

/// A key, its count, and the text after its line.
type HashRow<'a> = (Key, Option<u32>, &'a [u8]);

#[inline(always)]
fn read_hashes<'a>(
    mut text: &'a [u8],
    problem: Problem,
    parse_row: impl Fn(&'a [u8]) -> Option<HashRow<'a>>,
    mut visit: impl FnMut(u64, Row, Option<u32>),
) -> Result<Tally, BadLine> {
    let mut tally = Tally::default();
    while !text.is_empty() {
        if let Some((key, count, rest)) = parse_row(text).filter(|row| text.len() - row.2.len() <= MAX_LINE_BYTES) {
            tally.lines += 1;
            tally.rows += 1;
            tally.padding += u64::from(count == Some(0));
            visit(tally.lines, Row::Hash(key), count);
            text = rest;
            continue;
        }
        let (line, rest) = split_line(text);
        let trimmed = without_bom(line).trim_ascii_start();
        if line.len() > MAX_LINE_BYTES {
            return Err(Problem::TooLong.on(tally.lines + 1));
        } else if trimmed.is_empty() {
            tally.lines += 1;
            text = rest;
        } else if trimmed.len() < line.len() && !trimmed.starts_with(BOM) {
            text = &text[line.len() - trimmed.len()..];
        } else {
            let problem = match look_at(line) {
                Look::Html => Problem::Html,
                Look::Ntlm => Problem::Ntlm,
                _ => problem,
            };
            return Err(problem.on(tally.lines + 1));
        }
    }
    Ok(tally)
}

#[inline(always)]
pub fn sha1_row(text: &[u8]) -> Option<HashRow<'_>> {
    let key = Key::from_leading_hex::<40>(text)?;
    count_and_line_end(&text[40..]).map(|(count, rest)| (key, count, rest))
}

/// The count is required here: without one, the body was cut.
#[inline(always)]
pub fn range_row(text: &[u8], range: u32) -> Option<HashRow<'_>> {
    let key = Key::from_leading_hex::<35>(text)?.in_range(range);
    match count_and_line_end(&text[35..]) {
        Some((Some(count), rest)) => Some((key, Some(count), rest)),
        // Some downloaders write whole hashes into range files.
        _ => sha1_row(text).filter(|(key, ..)| key.range() == range),
    }
}

/// Reads what follows a hash. Besides the colon, spreadsheets leave a comma, a semicolon or a tab before the count.
#[inline(always)]
pub fn count_and_line_end(text: &[u8]) -> Option<(Option<u32>, &[u8])> {
    let (count, rest) = match skip_spaces(text) {
        [b':' | b',' | b';', rest @ ..] => number(skip_spaces(rest)).map(|(count, rest)| (Some(count), rest))?,
        rest if rest.len() < text.len() => number(rest).map_or((None, rest), |(count, rest)| (Some(count), rest)),
        rest => (None, rest),
    };
    match skip_spaces(rest) {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] | rest @ [] => Some((count, rest)),
        _ => None,
    }
}

/// Reads digits, with or without commas between the thousands.
#[inline(always)]
fn number(mut text: &[u8]) -> Option<(u32, &[u8])> {
    text.first().filter(|byte| byte.is_ascii_digit())?;
    let mut value = 0u64;
    loop {
        match text {
            [digit @ b'0'..=b'9', ..] => value = (value * 10 + u64::from(digit - b'0')).min(u64::from(u32::MAX)),
            [b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => {}
            _ => return Some((value as u32, text)),
        }
        text = &text[1..];
    }
}

#[inline(always)]
fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] = text {
        text = rest;
    }
    text
}

/// Splits a line of `uniq -c` output into its count and its password.
pub fn counted_row(line: &[u8]) -> Option<(u32, &[u8])> {
    match number(skip_spaces(line))? {
        (count, [b' ' | b'\t', password @ ..] | password @ []) => Some((count, password)),
        _ => None,
    }
}

#[inline(always)]
fn read_passwords(
    mut text: &[u8],
    syntax: Syntax,
    mut visit: impl FnMut(u64, Row, Option<u32>),
) -> Result<Tally, BadLine> {
    let mut tally = Tally::default();
    let all_utf8 = str::from_utf8(text).is_ok();
    let mut watch = (syntax == Syntax::Plain { guessed: true }).then(|| PlainWatch::over(text));
    while !text.is_empty() {
        let line;
        (line, text) = split_line(text);
        tally.lines += 1;
        if line.len() > MAX_LINE_BYTES {
            return Err(Problem::TooLong.on(tally.lines));
        }
        let line = without_bom(line);
        let (count, password) = match syntax {
            Syntax::Counted if line.trim_ascii().is_empty() => continue,
            Syntax::Counted => {
                let (count, password) = counted_row(line).ok_or(Problem::NotCounted.on(tally.lines))?;
                (Some(count), password)
            }
            _ => (None, line),
        };
        if password.is_empty() {
            continue;
        }
        if let Some(watch) = &mut watch {
            watch.check(line).map_err(|problem| problem.on(tally.lines))?;
        }
        tally.rows += 1;
        tally.padding += u64::from(count == Some(0));
        tally.not_utf8 += u64::from(!all_utf8 && str::from_utf8(password).is_err());
        visit(tally.lines, Row::Password(decode_hashcat(password).as_deref().unwrap_or(password)), count);
    }
    Ok(tally)
}

/// The bytes that `$HEX[..]` stands for.
fn decode_hashcat(password: &[u8]) -> Option<Vec<u8>> {
    hex::decode(password.strip_prefix(b"$HEX[")?.strip_suffix(b"]")?).ok()
}

/// A lone CR ends a line too. No password typed into a form holds one.
#[inline(always)]
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())) {
        (line, [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest @ []) => (line, rest),
    }
}

pub fn without_bom(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix(BOM) {
        line = rest;
    }
    line
}
