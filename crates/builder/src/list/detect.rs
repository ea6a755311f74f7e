//! Works out a list's format from its first lines, and refuses to guess where a wrong guess would go unnoticed.

use super::rows::{count_and_line_end, counted_row, range_row, sha1_row, split_line, without_bom};
use super::{BadLine, Format, Problem, ReadOptions, Syntax, Tally};

const SAMPLE_LINES: usize = 1000;
const BINARY_SAMPLE_BYTES: usize = 8192;
/// Lines above the first hash that may be a title or a header, besides `#` comments.
const MAX_TITLE_LINES: usize = 3;
/// `uniq -c` pads its counts to seven columns with GNU and four with BSD.
const COUNT_COLUMNS: [usize; 2] = [7, 4];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Sha1,
    RangeRow,
    Ntlm,
    /// Holds a long run of hex digits: a damaged row, another digest, or a hash among other columns.
    OtherHash,
    Html,
    Text,
}

pub fn look_at(line: &[u8]) -> Look {
    let line = without_bom(line).trim_ascii();
    let digits = line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    let starts_with = |tag: &str| line.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()));
    if sha1_row(line).is_some() {
        Look::Sha1
    } else if range_row(line, 0).is_some() {
        Look::RangeRow
    } else if matches!(digits, 27 | 32) && count_and_line_end(&line[digits..]).is_some() {
        Look::Ntlm
    } else if ["<!doctype", "<html", "<head>", "<body", "<?xml"].into_iter().any(starts_with) {
        Look::Html
    } else if has_hash_like_run(line) {
        Look::OtherHash
    } else {
        Look::Text
    }
}

/// A long number, `aaaa…` and `$HEX[..]` are passwords.
fn has_hash_like_run(line: &[u8]) -> bool {
    let is_hash = |run: &[u8]| {
        (27..=128).contains(&run.len()) && run.iter().any(u8::is_ascii_digit) && run.iter().any(u8::is_ascii_alphabetic)
    };
    !line.ends_with(b"]") && line.split(|byte| !byte.is_ascii_hexdigit()).any(is_hash)
}

/// How to read a list, and where its rows begin.
pub struct Detected {
    pub syntax: Syntax,
    pub skipped_bytes: usize,
    pub skipped: Tally,
}

impl Detected {
    fn from_start(syntax: Syntax) -> Self {
        Self { syntax, skipped_bytes: 0, skipped: Tally::default() }
    }
}

struct Line<'a> {
    number: u64,
    offset: usize,
    text: &'a [u8],
    look: Look,
}

/// `range` is the range that the file's name gives, if any.
pub fn detect(head: &[u8], options: ReadOptions, range: Option<u32>) -> Result<Detected, BadLine> {
    let start = &head[..head.len().min(BINARY_SAMPLE_BYTES)];
    if is_binary(start) {
        let text_lines = start.iter().take_while(|byte| !is_control(byte)).filter(|byte| **byte == b'\n').count();
        return Err(Problem::Binary.on(text_lines as u64 + 1));
    }
    let lines = sample(head);
    let untitled = |syntax| Ok(Detected::from_start(syntax));
    let max_titles = if options.is_audit { 0 } else { MAX_TITLE_LINES as u64 };
    match options.format {
        Some(Format::Plain) => untitled(Syntax::Plain { guessed: false }),
        Some(Format::Counted) => untitled(Syntax::Counted),
        Some(Format::Sha1 | Format::Ranges) => locate_hashes(&lines, range, max_titles),
        None if options.is_audit && matches!(&lines[..], [line] if line.look != Look::Sha1) => {
            untitled(Syntax::Plain { guessed: false })
        }
        None if holds_hashes(&lines)? => locate_hashes(&lines, range, max_titles),
        None => untitled(password_syntax(&lines)?),
    }
}

/// Compressed data is one tenth control bytes. Old lists hold a stray few.
fn is_binary(bytes: &[u8]) -> bool {
    let controls = bytes.iter().filter(|byte| is_control(byte)).count();
    bytes.contains(&0) || bytes.starts_with(b"%PDF-") || controls > 2 + bytes.len() / 32
}

fn is_control(byte: &u8) -> bool {
    *byte < b' ' && !byte.is_ascii_whitespace()
}

/// The first lines that are not blank.
fn sample(head: &[u8]) -> Vec<Line<'_>> {
    let (mut lines, mut rest, mut number) = (Vec::new(), head, 0);
    while !rest.is_empty() && lines.len() < SAMPLE_LINES {
        let (offset, line) = (head.len() - rest.len(), split_line(rest));
        (rest, number) = (line.1, number + 1);
        let text = without_bom(line.0);
        if !text.trim_ascii().is_empty() {
            lines.push(Line { number, offset, text, look: look_at(text) });
        }
    }
    lines
}

fn holds_hashes(lines: &[Line]) -> Result<bool, BadLine> {
    if let Some(first) = lines.first().filter(|line| line.look == Look::Html) {
        return Err(Problem::Html.on(first.number));
    }
    let is_hash = |line: &Line| !matches!(line.look, Look::Text | Look::Html);
    let Some(first) = lines.iter().position(is_hash) else { return Ok(false) };
    let (above, rest) = (lines[..first].iter().filter(|line| !is_comment(line)).count(), &lines[first..]);
    let sha1s = rest.iter().filter(|line| line.look == Look::Sha1).count();
    if rest.iter().filter(|line| is_hash(line)).count() * 2 >= above + rest.len() {
        Ok(true)
    } else if sha1s > 1 + lines.len() / 10 || (above <= MAX_TITLE_LINES && sha1s == rest.len()) {
        Err(Problem::HashesAmongPasswords.on(rest[0].number))
    } else {
        Ok(false)
    }
}

/// Or the rule under a heading.
fn is_comment(line: &Line) -> bool {
    line.text.starts_with(b"#") || line.text.iter().all(|byte| b"-= ".contains(byte))
}

fn locate_hashes(lines: &[Line], range: Option<u32>, max_titles: u64) -> Result<Detected, BadLine> {
    let mut titles = 0;
    for line in lines {
        let is_mistyped_hash = || {
            let digits = line.text.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
            digits >= 30 && digits * 4 >= line.text.trim_ascii().len() * 3
        };
        let syntax = match (line.look, range) {
            (Look::Sha1, _) => Syntax::Sha1,
            (Look::RangeRow, Some(range)) => Syntax::Range(range),
            (Look::RangeRow, None) if lines.iter().any(|line| line.look == Look::Sha1) => Syntax::Sha1,
            (Look::RangeRow, None) => return Err(Problem::UnknownRange.on(line.number)),
            (Look::Ntlm, _) => return Err(Problem::Ntlm.on(line.number)),
            (Look::Html, _) => return Err(Problem::Html.on(line.number)),
            _ if is_comment(line) && max_titles > 0 => continue,
            (Look::OtherHash, _) => return Err(Problem::OtherHashes.on(line.number)),
            (Look::Text, _) if is_mistyped_hash() => return Err(Problem::NotAHash.on(line.number)),
            (Look::Text, _) if titles == max_titles => break,
            (Look::Text, _) => {
                titles += 1;
                continue;
            }
        };
        let skipped = Tally { lines: line.number - 1, titles, ..Tally::default() };
        return Ok(Detected { syntax, skipped_bytes: line.offset, skipped });
    }
    // No title after all: reading will name the first line that is not a hash.
    Ok(Detected::from_start(Syntax::Sha1))
}

/// The columns up to the end of the count, for a line with a count and a password.
fn count_width(line: &[u8]) -> Option<usize> {
    counted_row(line).filter(|row| !row.1.is_empty()).map(|(_, password)| line.len() - password.len() - 1)
}

fn password_syntax(lines: &[Line]) -> Result<Syntax, BadLine> {
    let most = |test: &dyn Fn(&[u8]) -> bool| lines.iter().filter(|line| test(line.text)).count() * 2 > lines.len();
    let is_padded = |line: &Line| line.text.starts_with(b" ") && counted_row(line.text).is_some();
    let is_aligned = |columns| most(&|line| count_width(line).is_some_and(|width| width >= columns));
    // Generated passwords hold separators too, but not nine in ten the same one.
    let nearly_all = |test: &dyn Fn(&[u8]) -> bool| {
        lines.len() > 2 && lines[1..].iter().filter(|line| test(line.text)).count() * 10 >= (lines.len() - 1) * 9
    };
    let is_json = |line: &Line| matches!(line.text.trim_ascii(), [b'[' | b'{', b'"' | b'{', .., b']' | b'}']);
    if lines.iter().any(is_padded) && COUNT_COLUMNS.into_iter().any(is_aligned) {
        Ok(Syntax::Counted)
    } else if most(&|line| count_width(line).is_some()) {
        Err(Problem::MaybeCounted.on(lines[0].number))
    } else if b",;:\t".iter().any(|separator| nearly_all(&|line| line.contains(separator)))
        || most(&|line| matches!(line.trim_ascii(), [b'"', .., b'"'] | [b'"', .., b'"', b',']))
        || lines.first().is_some_and(is_json)
    {
        Err(Problem::Table.on(lines[0].number))
    } else {
        Ok(Syntax::Plain { guessed: true })
    }
}

/// Looks out for another format appended to a list that began as plain passwords.
pub struct PlainWatch {
    has_nul: bool,
    /// What the latest lines looked like, and how many in a row did.
    run: (Option<Problem>, u32),
}

impl PlainWatch {
    pub fn over(text: &[u8]) -> Self {
        Self { has_nul: memchr::memchr(0, text).is_some(), run: (None, 0) }
    }

    /// Real lists hold the odd line of any shape, so it takes a run of them.
    #[inline]
    pub fn check(&mut self, line: &[u8]) -> Result<(), Problem> {
        let (suspicion, tolerated) = match sha1_row(line).or_else(|| range_row(line, 0)) {
            Some((_, count, _)) => (Some(Problem::HashesAmongPasswords), if count.is_some() { 0 } else { 16 }),
            None if self.has_nul && line.iter().any(is_control) => (Some(Problem::Binary), 2),
            None if line.starts_with(b" ") && count_width(line).is_some() => (Some(Problem::MaybeCounted), 2),
            None => (None, u32::MAX),
        };
        self.run = (suspicion, if suspicion == self.run.0 { self.run.1 + 1 } else { 1 });
        suspicion.filter(|_| self.run.1 > tolerated).map_or(Ok(()), Err)
    }
}
