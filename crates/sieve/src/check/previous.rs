//! Whether a new password is the old one over again.

use super::context::start_of;
use crate::unicode::{self, Form};

/// So much of each password is compared, which bounds the time.
const COMPARED_CHARACTERS: usize = 1024;
/// Counting edits takes time by the square of the length. In longer passwords, edits leave long runs in common.
const LONGEST_TO_COUNT_EDITS: usize = 64;

/// `new` is bare and in NFKC. `is_weak` judges what was added to the old password.
pub fn is_close(new: &str, old: &str, is_weak: impl FnOnce(&str) -> bool) -> bool {
    let old = unicode::bare(start_of(old, COMPARED_CHARACTERS));
    let old = unicode::normalise(&old, Form::Nfkc, 4 * COMPARED_CHARACTERS).unwrap_or((&*old).into());
    let [old, new] = [&old, new].map(|text| start_of(text, COMPARED_CHARACTERS));
    let [before, after] = [old, new].map(|text| without_dividers(text).map(fold).collect::<Vec<_>>());
    if before.is_empty() {
        return new == old;
    }
    let longest = before.len().max(after.len());
    let is_edit = |old: &Vec<char>| 3 * strsim::generic_levenshtein(old, &after) <= longest;
    if longest <= LONGEST_TO_COUNT_EDITS && (is_edit(&before) || is_edit(&before.iter().rev().copied().collect())) {
        return true;
    }
    // Unrelated numbers have more in common by chance than other passwords do, and so do long texts.
    let (strays, shortest_run) =
        if without_dividers(old).all(|digit| digit.is_ascii_digit()) { (0, 5) } else { (2, 3) };
    let run = (before.len().ilog2() as usize).saturating_sub(1).max(shortest_run);
    if is_reordering(&before, &after, strays) {
        return true;
    }

    let is_reused = reused(&before, &after, run);
    let kept = is_reused.iter().filter(|is_reused| **is_reused).count();
    let added = || without_dividers(new).zip(&is_reused).filter_map(|(typed, is_reused)| (!is_reused).then_some(typed));
    let extends_old = 4 * kept >= 3 * before.len();
    2 * kept > after.len() || (extends_old && (3 * kept >= after.len() || is_weak(&added().collect::<String>())))
}

fn without_dividers(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !matches!(character, ' ' | '-' | '_' | '.' | ','))
}

/// Drops case and accents, and makes one of each letter and what is typed in its place.
fn fold(character: char) -> char {
    match character.to_lowercase().next().unwrap_or(character) {
        '4' | '@' => 'a',
        '3' => 'e',
        '1' | '!' | 'l' => 'i',
        '0' => 'o',
        '5' | '$' => 's',
        '7' => 't',
        // Further on, the base of a character would be a small part of it, as in Korean.
        lower @ '\u{80}'..='\u{1fff}' => unicode::base(lower),
        lower => lower,
    }
}

/// Whether `after` has all the characters of `before`, and at most `strays` more.
fn is_reordering(before: &[char], after: &[char], strays: usize) -> bool {
    (before.len()..=before.len() + strays).contains(&after.len()) && {
        let mut theirs = sorted_runs(after, 1).into_iter();
        sorted_runs(before, 1).into_iter().all(|character| theirs.any(|other| other == character))
    }
}

/// For each character of `after`, whether it is in a run of `length` that `before` has too.
fn reused(before: &[char], after: &[char], length: usize) -> Vec<bool> {
    let (runs, mut is_reused) = (sorted_runs(before, length), vec![false; after.len()]);
    for (start, run) in after.windows(length).enumerate() {
        if runs.binary_search(&fingerprint(run)).is_ok() {
            is_reused[start..start + length].fill(true);
        }
    }
    is_reused
}

fn sorted_runs(text: &[char], length: usize) -> Vec<u64> {
    let mut runs: Vec<u64> = text.windows(length).map(fingerprint).collect();
    runs.sort_unstable();
    runs
}

/// FNV-1a.
fn fingerprint(run: &[char]) -> u64 {
    run.iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, character| (hash ^ u64::from(*character)).wrapping_mul(0x100_0000_01b3))
}
