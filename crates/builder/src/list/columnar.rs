//! Notices that a list has columns.

use super::cells::{Separators, sample_rows};
use super::sample::{MAX_TITLE_LINES, Sample, share};
use super::shape::{Shape, is_user_and_password};

/// What parts the columns of the list, if it seems to have any.
pub fn find_separators(sample: &Sample) -> Option<Separators> {
    let by_evenness =
        Separators::USUAL.into_iter().filter_map(|separators| Some((evenness(sample, separators)?, separators)));
    let evenest = by_evenness.rev().max_by_key(|(evenness, _)| *evenness).map(|(_, separators)| separators);
    let is_in_every_row =
        |separators: &Separators| sample_rows(sample.text, *separators).iter().all(|row| row.cells.len() > 1);
    let is_quoted = sample.share(|line| line.shape == Shape::Quoted) > 0.5;
    (evenest.filter(is_in_every_row))
        .or_else(|| after_names(sample))
        .or(evenest)
        .or(is_spaced(sample).then_some(Separators::SPACE))
        .or(is_quoted.then_some(Separators::COMMA))
}

/// How many rows have as many cells as the first, if the list is a table by these separators. Generated passwords hold
/// separators too, but not nine in ten the same one, and not below a line of names.
fn evenness(sample: &Sample, separators: Separators) -> Option<usize> {
    let rows = sample_rows(sample.text, separators);
    let titles = rows.iter().take(MAX_TITLE_LINES + 1).position(|row| row.cells.len() > 1)?;
    let (first, others) = rows[titles..].split_first().filter(|(_, others)| others.len() > titles / 2)?;
    let alike = others.iter().filter(|row| row.cells.len() == first.cells.len()).count();
    let is_name = |cell: &Vec<u8>| cell.iter().all(|byte| byte.is_ascii_alphanumeric() || b" _-.".contains(byte));
    let is_headed = first.cells.iter().all(is_name) && alike * 2 >= others.len();
    (is_headed || (others.len() > 1 && share(others, |row| row.cells.len() > 1) >= 0.9)).then_some(alike)
}

/// The separators of a list in which they follow users' names, however they are mixed.
fn after_names(sample: &Sample) -> Option<Separators> {
    let parting = |shape| match shape {
        Shape::Login(parting) => Some(parting.separator),
        Shape::Pair(parting) => Some(parting.separator).filter(|separator| *separator != b' '),
        _ => None,
    };
    let used: Vec<u8> = sample.lines.iter().filter_map(|line| parting(line.shape)).collect();
    let least_share = if used.len() > 5 { 0.5 } else { 0.8 };
    let is_parted = sample.share(|line| matches!(line.shape, Shape::Login(_))) >= 0.5
        || (used.len() > 1 && sample.share(|line| parting(line.shape).is_some()) >= least_share);
    Separators::any_of(&used).or(Some(Separators::SPACE)).filter(|_| is_parted)
}

/// Passphrases have spaces too, so it takes counts, hashes or users' names to make columns of them.
fn is_spaced(sample: &Sample) -> bool {
    let has_spaces = sample.share(|line| line.text.trim_ascii().contains(&b' ')) >= 0.8;
    let counted = sample.share(|line| matches!(line.shape, Shape::CountFirst | Shape::CountLast));
    let hashes = sample.share(|line| line.shape == Shape::OtherHash);
    let logins =
        sample.share(|line| matches!(line.shape, Shape::Pair(parting) if is_user_and_password(line.text, parting)));
    if sample.share(|line| line.shape == Shape::CountFirst) > 0.5 {
        return !sample.is_sorted_phrases();
    }
    has_spaces && (hashes > 0.5 || (sample.lines.len() > 1 && logins + counted >= 0.35))
}
