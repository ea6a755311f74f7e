//! Works out the settings that read a list with columns.

use leaksieve_core::HashKind;

use super::cells::{SampleRow, Separators, sample_rows};
use super::hashes::hash_in;
use super::lines::count_in;
use super::options::{Column, Columns};
use super::sample::{MAX_TITLE_LINES, Sample, are_falling, share};
use super::shape::is_email;
use super::table::{CREDENTIAL_NAMES, Table, column_name};
use super::{Grammar, Problem, Purpose, read_records};

const COUNT_NAMES: [&str; 8] = ["count", "counts", "frequency", "freq", "occurrences", "prevalence", "seen", "times"];

/// The refusal of a list with columns. Settings are named in full only if they do read its first rows.
pub fn refusal(sample: &Sample, separators: Separators, purpose: Purpose) -> Problem {
    let rows = sample_rows(sample.text, separators);
    let guess =
        rows.iter().take(MAX_TITLE_LINES + 1).find_map(|row| by_header(row, separators)).or_else(|| by_content(&rows));
    let settings = guess.and_then(|(credential, count)| {
        settings_that_read(sample, &rows, &Columns { separators: Some(separators), credential, count }, purpose)
    });
    Problem::Columns(settings.unwrap_or_else(|| format!("{{separator={separators}}} and the passwords' {{column}}")))
}

type Guess = (Column, Option<Column>);

/// Advice repeats only the names that are known here, and never a list's own text.
fn by_header(header: &SampleRow, separators: Separators) -> Option<Guess> {
    let names: Vec<String> = header.cells.iter().map(|cell| column_name(cell)).collect();
    let find = |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
    let named = |index: usize| Column::Named(names[index].clone());
    let (credential, count) = (find(&CREDENTIAL_NAMES)?, find(&COUNT_NAMES));
    // In `admin:password` and `password,5893`, the word is a password.
    let user_names = ["user", "username", "email", "e-mail", "login", "name", "account", "id", "rank"];
    let is_header = count.is_some() || names.len() > 2 || (separators.is_csv() && find(&user_names).is_some());
    let has_data = header.cells.iter().any(|cell| count_in(cell).is_some() || is_email(cell));
    (is_header && !has_data).then(|| (named(credential), count.map(named)))
}

fn by_content(rows: &[SampleRow]) -> Option<Guess> {
    let body = rows.get(usize::from(rows.len() > 2)..)?;
    let width = (1..=16).take_while(|width| share(body, |row| row.cells.len() >= *width) > 0.8).last()?;
    let is_mostly = |index: usize, test: &dyn Fn(&[u8]) -> bool| {
        share(body, |row| row.cells.get(index).is_some_and(|cell| test(cell))) > 0.8
    };
    let numbers = |index: usize| rows.iter().filter_map(|row| count_in(row.cells.get(index)?)).collect::<Vec<_>>();
    let is_numeric = |index: usize| index < width && is_mostly(index, &|cell| count_in(cell).is_some());
    // Numbers that only rise are ranks, and large ones in no order are PINs.
    let is_count = |index: usize| {
        let numbers = numbers(index);
        let is_rank = numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        is_numeric(index) && !is_rank && (are_falling(&numbers) || share(&numbers, |number| *number < 1000) >= 0.5)
    };
    let hashes = (0..width).rfind(|index| is_mostly(*index, &|cell| hash_in(cell).is_some()));
    let emails = (0..width).find(|index| is_mostly(*index, &is_email));
    let is_checksum = || is_mostly(1, &|cell| cell == b"-" || cell.starts_with(b"*"));

    let (credential, count) = match (hashes, emails) {
        // What a cracker writes: a hash, then its password.
        (Some(0), _) if width == 2 && !is_numeric(1) && !is_checksum() => (1, None),
        (Some(index), _) => (index, is_numeric(index + 1).then_some(index + 1)),
        (None, Some(index)) => (index + 1, None),
        _ if share(body, |row| row.cells[1..].iter().all(Vec::is_empty)) > 0.8 => (0, None),
        _ if width != 2 => return None,
        _ if is_count(1) && !are_falling(&numbers(0)) => (0, Some(1)),
        _ => (1, is_count(0).then_some(0)),
    };
    Some((Column::At(credential), count.map(Column::At)))
}

fn settings_that_read(sample: &Sample, rows: &[SampleRow], columns: &Columns, purpose: Purpose) -> Option<String> {
    let separators = columns.separators?;
    let reads = |purpose| {
        Table::fit(sample.text, separators, columns, None, purpose).is_ok_and(|fitted| {
            let whole = if rows.len() < 100 { sample.text.len() } else { fitted.table.whole_rows(sample.text) };
            let body = sample.text.get(fitted.bytes_above..whole).unwrap_or_default();
            read_records(body, &Grammar::Table(fitted.table).into(), |_| {}).is_ok()
        })
    };
    let alternative = match purpose {
        Purpose::Build(_) => Some((Purpose::Build(HashKind::Ntlm), " {hash=ntlm}")),
        Purpose::AuditPasswords => Some((Purpose::AuditHashes, " {hashes=true}")),
        Purpose::AuditHashes => None,
    };
    let hash_setting = if reads(purpose) { "" } else { alternative.filter(|(purpose, _)| reads(*purpose))?.1 };
    if (separators, &columns.credential, &columns.count, hash_setting)
        == (Separators::SPACE, &Column::At(1), &Some(Column::At(0)), "")
    {
        return Some("{format=counted}".to_owned());
    }
    let setting = |name: &str, column: &Column| match column {
        Column::At(index) => format!(" {{{name}={}}}", index + 1),
        Column::Named(header) => format!(" {{{name}={header}}}"),
    };
    let count_setting = columns.count.as_ref().map(|count| setting("countColumn", count)).unwrap_or_default();
    Some(format!("{{separator={separators}}}{}{count_setting}{hash_setting}", setting("column", &columns.credential)))
}
