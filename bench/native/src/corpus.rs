//! Synthetic `HASH:COUNT` rows in hash order, with CRLF. The hashes are random and belong to no password.

use std::io::{self, Write};

use fastrand::Rng;
use sieve_builder::list::RANGE_COUNT;

use crate::counts::count_at;

const SAMPLES: usize = 1 << 12;
/// Counts are drawn from a table, which is fast, but for this many of its rarest places, where it is too coarse.
const EXACT_SAMPLES: usize = SAMPLES / 16;

pub fn print(rows: u64, seed: u64, every: u64) -> io::Result<()> {
    let quantile = |index: usize| (index as f64 + 0.5) / SAMPLES as f64;
    let gaps: Vec<f64> = (0..SAMPLES).map(|index| -quantile(index).ln()).collect();
    let endings: Vec<String> = (0..SAMPLES).map(|index| format!(":{}\r\n", count_at(quantile(index)))).collect();
    let digit_pairs: Vec<[u8; 2]> =
        (0..=u8::MAX).map(|byte| format!("{byte:02X}").into_bytes().try_into().expect("two digits")).collect();

    let (mut random, mut stdout) = (Rng::with_seed(seed), io::stdout().lock());
    let (mut text, mut positions, mut row, mut next_printed) = (Vec::new(), Vec::new(), 0, 0);
    // A thousand ranges at a time, within which rows fall as if drawn uniformly and sorted.
    let stretches = u64::from(RANGE_COUNT >> 10);
    for stretch in 0..stretches {
        let mut position = 0.0;
        positions.clear();
        positions.extend((row..=rows * (stretch + 1) / stretches).map(|_| {
            position += gaps[random.usize(..SAMPLES)];
            position
        }));
        let scale = (1u64 << 54) as f64 / positions.pop().expect("one more than the rows");
        for position in &positions {
            let (tail, extra) = (random.u64(..), random.u64(..));
            if row == next_printed {
                next_printed += every;
                let head = stretch << 54 | (position * scale) as u64;
                let digest = [head.to_be_bytes(), tail.to_be_bytes(), extra.to_be_bytes()];
                let digits: [[u8; 2]; 20] = std::array::from_fn(|at| digit_pairs[usize::from(digest[at / 8][at % 8])]);
                text.extend_from_slice(digits.as_flattened());
                // The low half of `extra` is not part of the hash.
                let share = (f64::from(extra as u32) + 0.5) / (1u64 << 32) as f64;
                match (share * SAMPLES as f64) as usize {
                    ..EXACT_SAMPLES => write!(text, ":{}\r\n", count_at(share))?,
                    sample => text.extend_from_slice(endings[sample].as_bytes()),
                }
            }
            row += 1;
            if text.len() > 1 << 16 {
                stdout.write_all(&text)?;
                text.clear();
            }
        }
    }
    stdout.write_all(&text)
}
