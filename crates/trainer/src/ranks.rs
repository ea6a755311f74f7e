//! Ranks the commonest passwords, for the estimate. No verdict depends on them.

use leaksieve_core::guess::training::{MOST_RANKS, encode_ranks};
use rustc_hash::FxHashMap;

/// About 18 KB.
const LITE_RANKS: usize = 6000;

/// The model's section of ranks, from two lists that have a password a line, commonest first.
///
/// By Zipf's law a password's share of a list falls with its rank. Passwords go by the sum of their shares.
pub fn encode(john: &str, burnett: &str, lite: bool) -> Vec<u8> {
    let mut shares = FxHashMap::<&str, f64>::default();
    for list in [john, burnett] {
        for (rank, password) in (1..).zip(list.lines().take(4 * MOST_RANKS)) {
            *shares.entry(password).or_default() += 1.0 / f64::from(rank);
        }
    }
    let mut passwords: Vec<&str> = shares.keys().copied().collect();
    passwords.sort_unstable_by(|left, right| shares[right].total_cmp(&shares[left]).then(left.cmp(right)));
    passwords.truncate(if lite { LITE_RANKS } else { MOST_RANKS });
    encode_ranks(&passwords)
}
