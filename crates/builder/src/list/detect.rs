//! Works out a list's format from its first lines, and refuses to guess where a wrong guess would go unnoticed.

use leaksieve_core::HashKind;

use super::cells::{Separators, sample_rows};
use super::columnar::find_separators;
use super::dump::{DumpLine, dump_line};
use super::hashes::checksum_line;
use super::lines::{counted_line, is_control, line_at};
use super::options::Columns;
use super::sample::{MAX_TITLE_LINES, Sample, SampleLine};
use super::shape::Shape;
use super::table::{Table, find_header};
use super::{BadLine, Credential, Format, Grammar, Problem, Purpose, ReadOptions, Syntax, Tally, read_records};

const BINARY_SAMPLE_BYTES: usize = 8192;
/// Where the password begins in a line of `uniq -c` output, with BSD and with GNU.
const UNIQ_WIDTHS: [usize; 2] = [5, 8];
/// Fewer numbers than this may fall by chance.
const MIN_RANKED_LINES: usize = 6;

/// How to read a list, and where its records begin.
pub struct Detected {
    pub syntax: Syntax,
    pub skipped_bytes: usize,
    pub skipped: Tally,
}

impl Detected {
    pub fn below(grammar: Grammar, bytes: usize, lines: u64, titles: u64) -> Self {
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
    let from_start = |grammar| Detected::below(grammar, 0, 0, 0);
    let mut detected = match (&options.columns, options.format, purpose) {
        (Some(columns), format, _) => Table::fit(head, separators_for(columns, &sample)?, columns, format, purpose)?,
        (_, Some(Format::Plain), _) => from_start(Grammar::Plain { is_guess: false }),
        (_, Some(Format::Counted), _) => from_start(Grammar::Counted { is_guess: false }),
        (_, Some(_), Purpose::Build(kind)) => locate_hashes(&sample, kind, range)?,
        (_, Some(Format::Hashes(kind)), _) => from_start(Grammar::Hashes(kind)),
        (.., Purpose::AuditHashes) => from_start(Grammar::AnyHashes { is_dump: sample.lines.iter().any(is_account) }),
        (.., Purpose::AuditPasswords) if is_lone_password(&sample)? => from_start(Grammar::Plain { is_guess: false }),
        (.., Purpose::Build(kind)) if holds_hashes(&sample)? => locate_hashes(&sample, kind, range)?,
        _ => guess_passwords(&sample)?,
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
    if start.contains(&0) || start.starts_with(b"%PDF-") || has_many_controls {
        return Err(Problem::Binary.on(line_at(start, start.iter().position(is_control).unwrap_or(0))));
    }
    Ok(())
}

/// A sorted list may begin with `[` or `<a>`, so the second line has to agree.
fn refuse_document(sample: &Sample, purpose: Purpose) -> Result<(), BadLine> {
    let [first, others @ ..] = &sample.lines[..] else { return Ok(()) };
    let (start, second) = (first.text.trim_ascii(), others.first().map(|line| line.text.trim_ascii()));
    let is_tagged = start.starts_with(b"<?xml") || memchr::memmem::find(start, b"</").is_some();
    let problem = match (first.shape, second.and_then(<[u8]>::first)) {
        (Shape::Html, next) if next.is_some() || purpose != Purpose::AuditPasswords => Problem::Html,
        (Shape::Xml, next) if is_tagged || next == Some(&b'<') => Problem::Export("XML"),
        (Shape::Json, next) if start.len() > 2 || matches!(next, Some(b'"' | b'{' | b'[')) => Problem::Export("JSON"),
        _ => return Ok(()),
    };
    Err(problem.on(first.number))
}

fn separators_for(columns: &Columns, sample: &Sample) -> Result<Separators, BadLine> {
    if sample.lines.is_empty() {
        return Err(Problem::Empty.on(1));
    }
    let has_names = |guess: &Separators| matches!(find_header(&sample_rows(sample.text, *guess), columns), Ok(Some(_)));
    let guess = find_separators(sample);
    (columns.separators)
        .or_else(|| guess.into_iter().chain(Separators::USUAL).chain([Separators::SPACE]).find(has_names))
        .or(guess)
        .ok_or(Problem::UnknownSeparator.on(sample.first_line()))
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
    if are_many || may_follow_a_title { Err(Problem::Mixed("hashes").on(below[0].number)) } else { Ok(false) }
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
                return Err(Problem::among_hashes(shape, Some(kind)).on(line.number));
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
    Ok(Detected::below(Grammar::Hashes(kind), 0, 0, 0))
}

fn is_mistyped_hash(line: &[u8]) -> bool {
    let digits = line.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    digits >= 30 && digits * 4 >= line.trim_ascii().len() * 3
}

fn is_account(line: &SampleLine) -> bool {
    matches!(dump_line(line.text), Ok(DumpLine::Hash(.., Some(_))))
}

/// A lone line is a password, unless it is what some program writes. Hashes are an error.
fn is_lone_password(sample: &Sample) -> Result<bool, BadLine> {
    let Some(first) = sample.lines.iter().find(|line| line.shape.holds_hash()) else {
        return Ok(matches!(&sample.lines[..], [line] if !matches!(line.shape, Shape::Login(_))));
    };
    let is_written = matches!(first.shape, Shape::RangeLine(_) | Shape::Hash { has_count: true, .. })
        || checksum_line(first.text).is_some()
        || first.text.ends_with(b"  -")
        || first.text.starts_with(b"$NT$")
        || is_account(first);
    let is_lone = sample.lines.len() == 1;
    let is_dump = sample.lines.iter().any(|line| line.shape == Shape::Account);
    if is_dump || if is_lone { is_written } else { holds_hashes(sample)? } {
        return Err(Problem::UnannouncedHashes.on(first.number));
    }
    Ok(is_lone)
}

fn guess_passwords(sample: &Sample) -> Result<Detected, BadLine> {
    let mut detected = Detected::below(guess_counts(sample).unwrap_or(Grammar::Plain { is_guess: true }), 0, 0, 0);
    let ends_every_line = |separator: &u8| sample.lines.iter().all(|line| line.text.ends_with(&[*separator]));
    detected.syntax.padding = b",;\t".iter().copied().find(ends_every_line).unwrap_or(b' ');
    let lines: Vec<_> = sample.lines.iter().map(|line| detected.syntax.without_padding(line.text)).collect();
    let unpadded = (detected.syntax.padding != b' ').then(|| lines.join(&b'\n'));
    let problem = match find_separators(unpadded.as_deref().map(Sample::of).as_ref().unwrap_or(sample)) {
        Some(_) if detected.syntax.format() == Format::Counted => return Ok(detected),
        Some(Separators::SPACE) if sample.share(|line| line.shape == Shape::CountFirst) > 0.5 => Problem::MayBeCounted,
        Some(separators) => Problem::Columns(separators),
        None => return Ok(detected),
    };
    Err(problem.on(sample.first_line()))
}

/// Counts are certain only if they are right-aligned, as `uniq -c` writes them. Those of a ranked list fall.
fn guess_counts(sample: &Sample) -> Option<Grammar> {
    let width = |line: &SampleLine| Some(line.text.len() - counted_line(line.text).filter(|it| it.1 != b"")?.1.len());
    let padded: Vec<usize> = sample.lines.iter().filter(|line| line.text.starts_with(b" ")).filter_map(width).collect();
    if !padded.is_empty() && sample.share(|line| width(line) >= Some(UNIQ_WIDTHS[0])) > 0.5 {
        let is_uniq = UNIQ_WIDTHS.iter().any(|uniq| padded.iter().all(|width| width == uniq));
        return Some(Grammar::Counted { is_guess: !is_uniq });
    }
    let counts: Vec<u32> = sample.lines.iter().map(|line| Some(counted_line(line.text)?.0)).collect::<Option<_>>()?;
    let are_falling = counts.is_sorted_by(|higher, lower| higher >= lower) && counts.first() > counts.last();
    let is_ranked = are_falling && counts.len() >= MIN_RANKED_LINES && sample.share(|line| width(line).is_some()) > 0.5;
    is_ranked.then_some(Grammar::Counted { is_guess: true })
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
