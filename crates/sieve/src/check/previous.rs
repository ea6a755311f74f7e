//! Whether a new password is the old one over again.

use super::MAX_PASSWORD_CHARACTERS;
use super::context::start_of;
use crate::unicode::{self, Form};

/// Counting edits takes time by the square of the length. In longer passwords, edits leave long runs in common.
const LONGEST_TO_COUNT_EDITS: usize = 64;

/// `new` is bare and in NFKC. `is_weak` judges what was added to the old password.
pub fn is_close(new: &str, old: &str, is_weak: impl FnOnce(&str) -> bool) -> bool {
    let old = unicode::bare(start_of(old, MAX_PASSWORD_CHARACTERS));
    let normal = unicode::normalise(&old, Form::Nfkc, MAX_PASSWORD_CHARACTERS);
    let [before, after] = [normal.as_deref().unwrap_or(&old), new].map(fold);
    if before.is_empty() {
        return false;
    }
    let longest = before.len().max(after.len());
    let is_edit = || longest <= LONGEST_TO_COUNT_EDITS && 3 * strsim::generic_levenshtein(&before, &after) <= longest;
    let is_reordering =
        || before.len() == after.len() && sorted_runs(&before, 1, false) == sorted_runs(&after, 1, false);
    if is_edit() || is_reordering() {
        return true;
    }
    let is_reused = reused(&before, &after);
    let kept = is_reused.iter().filter(|is_reused| **is_reused).count();
    let added = || new.chars().zip(&is_reused).filter_map(|(character, is_reused)| (!is_reused).then_some(character));
    // It is mostly the old password, or has most of the old one and adds only what is easy to guess.
    2 * kept > after.len() || (4 * kept >= 3 * before.len() && is_weak(&added().collect::<String>()))
}

/// One character for each, without case and accents.
fn fold(text: &str) -> Vec<char> {
    let folded = text.chars().map(|character| match character.to_lowercase().next().unwrap_or(character) {
        // Further on, the base of a character would be a small part of it, as in Korean.
        lower @ '\u{80}'..='\u{1fff}' => unicode::base(lower),
        lower => lower,
    });
    folded.collect()
}

/// For each character of `after`, whether it is in a run that `before` has too, forwards or backwards.
fn reused(before: &[char], after: &[char]) -> Vec<bool> {
    // The longer a text, the longer the runs that it shares with any other by chance.
    let length = (before.len().ilog2() as usize).saturating_sub(1).max(4);
    let (runs, mut is_reused) = (sorted_runs(before, length, true), vec![false; after.len()]);
    for (start, run) in after.windows(length).enumerate() {
        if runs.binary_search(&fingerprint(run.iter())).is_ok() {
            is_reused[start..start + length].fill(true);
        }
    }
    is_reused
}

fn sorted_runs(text: &[char], length: usize, also_backwards: bool) -> Vec<u64> {
    let mut runs: Vec<u64> = text.windows(length).map(|run| fingerprint(run.iter())).collect();
    if also_backwards {
        runs.extend(text.windows(length).map(|run| fingerprint(run.iter().rev())));
    }
    runs.sort_unstable();
    runs
}

/// FNV-1a.
fn fingerprint<'a>(run: impl Iterator<Item = &'a char>) -> u64 {
    run.fold(0xcbf2_9ce4_8422_2325, |hash, character| (hash ^ u64::from(*character)).wrapping_mul(0x100_0000_01b3))
}
