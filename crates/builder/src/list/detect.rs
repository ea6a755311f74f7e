//! Works out a list's format from its first lines, and refuses to guess where a wrong guess would go unnoticed.

use leaksieve_core::HashKind;
use leaksieve_core::format::Header;

use super::advice::refusal;
use super::cells::{Separators, sample_rows};
use super::columnar::find_separators;
use super::hashes::checksum_line;
use super::lines::{counted_line, is_control, line_at};
use super::options::Columns;
use super::sample::{MAX_TITLE_LINES, Sample, SampleLine, are_falling};
use super::shape::Shape;
use super::table::{Table, find_header};
use super::{BadLine, Credential, Format, Grammar, Problem, Purpose, ReadOptions, Syntax, Tally, read_records};
use crate::Code;

const BINARY_SAMPLE_BYTES: usize = 8192;
/// `uniq -c` pads its counts to seven columns with GNU, and to four with BSD.
const MIN_COUNT_COLUMNS: usize = 4;
/// Fewer numbers than this may fall by chance.
const MIN_RANKED_LINES: usize = 6;

/// How to read a list, and where its records begin.
pub struct Detected {
    pub syntax: Syntax,
    pub skipped_bytes: usize,
    pub skipped: Tally,
}

impl Detected {
    fn from_start(grammar: Grammar) -> Self {
        Self::below(grammar, 0, 0, 0)
    }

    fn below(grammar: Grammar, bytes: usize, lines: u64, titles: u64) -> Self {
        Self { syntax: grammar.into(), skipped_bytes: bytes, skipped: Tally { lines, titles, ..Tally::default() } }
    }
}

/// `range` is the range that the file's name gives, if any.
pub fn detect(head: &[u8], options: &ReadOptions, purpose: Purpose, range: Option<u32>) -> Result<Detected, BadLine> {
    refuse_binary(head)?;
    let sample = Sample::of(head);
    if !matches!(options.format, Some(Format::Plain | Format::Counted)) {
        refuse_document(&sample, purpose)?;
    }
    let mut detected = match (&options.columns, options.format, purpose) {
        (Some(columns), format, _) => fit_table(head, &sample, columns, format, purpose)?,
        (_, Some(Format::Plain), _) => Detected::from_start(Grammar::Plain { is_guess: false }),
        (_, Some(Format::Counted), _) => Detected::from_start(Grammar::Counted),
        (_, Some(_), Purpose::Build(kind)) => locate_hashes(&sample, kind, range)?,
        (_, Some(Format::Hashes(kind)), _) => Detected::from_start(Grammar::Hashes(kind)),
        (.., Purpose::AuditHashes) => Detected::from_start(hashes_to_audit(&sample)?),
        (.., Purpose::AuditPasswords) => Detected::from_start(passwords_to_audit(&sample)?),
        (.., Purpose::Build(kind)) if holds_hashes(&sample)? => locate_hashes(&sample, kind, range)?,
        (.., Purpose::Build(_)) => Detected::from_start(password_grammar(&sample, purpose)?),
    };
    detected.syntax.is_indented =
        is_indented(sample.text.get(detected.skipped_bytes..).unwrap_or_default(), &detected.syntax);
    detected.syntax.encoding = options.encoding;
    Ok(detected)
}

fn refuse_binary(head: &[u8]) -> Result<(), BadLine> {
    let start = &head[..head.len().min(BINARY_SAMPLE_BYTES)];
    // Compressed data is one tenth control bytes. Old lists hold a stray few.
    let has_many_controls = start.iter().filter(|byte| is_control(byte)).count() > 2 + start.len() / 32;
    if !start.contains(&0) && !start.starts_with(b"%PDF-") && !has_many_controls {
        Ok(())
    } else if !Header::parse(start).is_err_and(|error| error.code == Code::NotAFilter) {
        Err(Problem::Filter.on(1))
    } else if start.get(257..262) == Some(b"ustar") {
        Err(Problem::Tar.on(1))
    } else {
        Err(Problem::Binary.on(line_at(start, start.iter().position(is_control).unwrap_or(0))))
    }
}

/// A sorted list may begin with `[` or `<a>`, so the second line has to agree.
fn refuse_document(sample: &Sample, purpose: Purpose) -> Result<(), BadLine> {
    let [first, others @ ..] = &sample.lines[..] else { return Ok(()) };
    let (start, second) = (first.text.trim_ascii(), others.first().map(|line| line.text.trim_ascii()));
    let problem = match (first.shape, second) {
        (Shape::Html, None) if purpose == Purpose::AuditPasswords => return Ok(()),
        (Shape::Html, _) => Problem::Html,
        (Shape::Xml, Some([b'<', ..])) => Problem::Xml,
        (Shape::Xml, _) if start.starts_with(b"<?xml") || memchr::memmem::find(start, b"</").is_some() => Problem::Xml,
        (Shape::Json, Some([b'"' | b'{' | b'[', ..])) => Problem::Json,
        (Shape::Json, _) if start.len() > 2 => Problem::Json,
        _ => return Ok(()),
    };
    Err(problem.on(first.number))
}

fn fit_table(
    head: &[u8],
    sample: &Sample,
    columns: &Columns,
    format: Option<Format>,
    purpose: Purpose,
) -> Result<Detected, BadLine> {
    if sample.lines.is_empty() {
        return Err(Problem::Empty.on(1));
    }
    let has_names =
        |separators: &Separators| matches!(find_header(&sample_rows(sample.text, *separators), columns), Ok(Some(_)));
    let separators = (columns.separators)
        .or_else(|| find_separators(sample))
        .or_else(|| Separators::USUAL.into_iter().chain([Separators::SPACE]).find(has_names))
        .ok_or(Problem::UnknownSeparator.on(sample.first_line()))?;
    let fitted = Table::fit(head, separators, columns, format, purpose)?;
    Ok(Detected::below(Grammar::Table(fitted.table), fitted.bytes_above, fitted.lines_above, fitted.titles))
}

/// Whether this is a list of hashes, from the first hash down. Passwords above a few hashes are an error.
fn holds_hashes(sample: &Sample) -> Result<bool, BadLine> {
    let Some(first) = sample.lines.iter().position(|line| line.shape.holds_hash()) else { return Ok(false) };
    let (above, below) = sample.lines.split_at(first);
    let passwords_above = above.iter().filter(|line| !line.is_comment()).count();
    let hash_like = below.iter().filter(|line| line.shape.holds_hash()).count();
    if hash_like * 2 >= passwords_above + below.len() {
        return Ok(true);
    }
    // Some people's passwords are hashes, but few.
    let sha1s = below.iter().filter(|line| matches!(line.shape, Shape::Hash { kind: HashKind::Sha1, .. })).count();
    let are_many = sha1s > 1 + sample.lines.len() / 10;
    let may_follow_a_title = passwords_above <= MAX_TITLE_LINES && sha1s == below.len();
    if are_many || may_follow_a_title { Err(Problem::HashesAmongPasswords.on(below[0].number)) } else { Ok(false) }
}

/// Finds the first hash, below any comments and titles.
fn locate_hashes(sample: &Sample, kind: HashKind, range: Option<u32>) -> Result<Detected, BadLine> {
    let is_whole_hash = |line: &SampleLine| matches!(line.shape, Shape::Hash { kind: found, .. } if found == kind);
    let mut titles = 0;
    for line in &sample.lines {
        let grammar = match (line.shape, range) {
            _ if is_whole_hash(line) => Grammar::Hashes(kind),
            (Shape::RangeLine(found), Some(range)) if found == kind => Grammar::Range(kind, range),
            (Shape::RangeLine(found), None) if found == kind && !sample.lines.iter().any(is_whole_hash) => {
                return Err(Problem::UnknownRange.on(line.number));
            }
            _ if line.is_comment() => continue,
            (shape, _) if shape.holds_hash() || shape == Shape::Html || is_mistyped_hash(line.text) => {
                return Err(not_a_hash(sample, line, Purpose::Build(kind), Some(kind)));
            }
            _ if titles == MAX_TITLE_LINES as u64 => break,
            _ => {
                titles += 1;
                continue;
            }
        };
        return Ok(Detected::below(grammar, line.offset, line.number - 1, titles));
    }
    // No title after all: reading will name the first line that is not a hash.
    Ok(Detected::from_start(Grammar::Hashes(kind)))
}

fn is_mistyped_hash(line: &[u8]) -> bool {
    let digits = line.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    digits >= 30 && digits * 4 >= line.trim_ascii().len() * 3
}

/// The refusal of a line that should have been the first hash. The cause may be that the list has more columns.
fn not_a_hash(sample: &Sample, line: &SampleLine, purpose: Purpose, wanted: Option<HashKind>) -> BadLine {
    let has_other_columns = sample.share(|line| matches!(line.shape, Shape::OtherHash | Shape::Account)) >= 0.5;
    let has_header = !line.shape.holds_hash() && sample.share(|line| line.shape.holds_hash()) >= 0.5;
    let separators = if line.shape == Shape::Account { ":".parse().ok() } else { find_separators(sample) };
    match separators.filter(|_| has_other_columns || has_header) {
        Some(separators) => refusal(sample, separators, purpose),
        None if line.shape == Shape::OtherHash => Problem::OtherHashes,
        None => Problem::among_hashes(line.shape, wanted),
    }
    .on(line.number)
}

fn hashes_to_audit(sample: &Sample) -> Result<Grammar, BadLine> {
    let is_dump = sample.lines.iter().any(|line| line.shape == Shape::Account);
    let is_hash = |line: &SampleLine| matches!(line.shape, Shape::Hash { .. }) || checksum_line(line.text).is_some();
    match sample.lines.first() {
        Some(first) if !is_dump && !is_hash(first) => Err(not_a_hash(sample, first, Purpose::AuditHashes, None)),
        _ => Ok(Grammar::AnyHashes { is_dump }),
    }
}

/// A lone line is a password, unless it is what some program writes.
fn passwords_to_audit(sample: &Sample) -> Result<Grammar, BadLine> {
    let is_written_hash = |line: &SampleLine| {
        matches!(line.shape, Shape::Account | Shape::RangeLine(_) | Shape::Hash { has_count: true, .. })
            || (line.shape == Shape::OtherHash && (checksum_line(line.text).is_some() || line.text.ends_with(b"  -")))
    };
    let unannounced = |line: &SampleLine| Err(Problem::UnannouncedHashes.on(line.number));
    match &sample.lines[..] {
        [line] if is_written_hash(line) => unannounced(line),
        [line] if !matches!(line.shape, Shape::Login(_)) => Ok(Grammar::Plain { is_guess: false }),
        lines => match lines.iter().find(|line| line.shape.holds_hash()) {
            Some(line) if line.shape == Shape::Account => unannounced(line),
            Some(line) if holds_hashes(sample)? => match line.shape {
                Shape::OtherHash if !is_written_hash(line) => {
                    Err(not_a_hash(sample, line, Purpose::AuditPasswords, None))
                }
                _ => unannounced(line),
            },
            _ => password_grammar(sample, Purpose::AuditPasswords),
        },
    }
}

fn password_grammar(sample: &Sample, purpose: Purpose) -> Result<Grammar, BadLine> {
    if has_aligned_counts(sample) || has_falling_counts(sample) {
        return Ok(Grammar::Counted);
    }
    match find_separators(sample) {
        Some(separators) => Err(refusal(sample, separators, purpose).on(sample.first_line())),
        None => Ok(Grammar::Plain { is_guess: true }),
    }
}

/// As `uniq -c` writes them.
fn has_aligned_counts(sample: &Sample) -> bool {
    let is_padded = |line: &SampleLine| line.text.starts_with(b" ") && counted_line(line.text).is_some();
    let is_aligned = |line: &SampleLine| {
        counted_line(line.text)
            .is_some_and(|(_, password)| !password.is_empty() && line.text.len() - password.len() > MIN_COUNT_COLUMNS)
    };
    sample.lines.iter().any(is_padded) && sample.share(is_aligned) > 0.5
}

/// As a ranked list has them.
fn has_falling_counts(sample: &Sample) -> bool {
    let counts: Option<Vec<u32>> = sample.lines.iter().map(|line| Some(counted_line(line.text)?.0)).collect();
    counts.is_some_and(|counts| counts.len() >= MIN_RANKED_LINES && are_falling(&counts))
}

fn is_indented(text: &[u8], syntax: &Syntax) -> bool {
    let (mut passwords, mut indented) = (0, 0);
    // A bad line is reported when the list is read.
    let _ = read_records(text, syntax, |record| {
        if let (Credential::Password(password), false) = (record.credential, record.is_twin) {
            passwords += 1;
            indented += usize::from(matches!(password, [b' ' | b'\t', ..]));
        }
    });
    indented * 2 > passwords
}
