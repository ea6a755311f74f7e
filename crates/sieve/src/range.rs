//! The ranges of Pwned Passwords. A range lists the hashes that begin with the same five hex digits.

mod row;

use md5::{Digest, Md5};
pub use row::{HashLine, digits, hash_line, number, range_line, skip_spaces};

use crate::{Code, HashKind, Key, Result, Subject};

/// The stretch after a range's last row may be one that should hold up to this many. Chance exceeds it once in e^40.
const MAX_MISSING_ROWS: f64 = 40.0;
/// Fewer rows say little about where a range should end.
const MIN_ROWS_TO_JUDGE_END: usize = 32;
/// Fewer rows were cut if evenly spread ones would lie so near the start less often than this. No real range is so small.
const MIN_CHANCE_OF_FEW_ROWS: f64 = 1e-5;
/// A row with no more different digits than this among its first 16 was made up for a test, as `000…01` is.
const MAX_MADE_UP_DIGITS: u32 = 4;

/// The five hex digits that name the range of `subject`.
pub fn range_prefix(subject: Subject, hash: HashKind) -> Result<String> {
    Ok(format!("{:05X}", subject.key(hash)?.range()))
}

/// How often the range `text` says that `subject` was seen. A text that is not a whole range is `BadInput`.
pub fn count_in_range(subject: Subject, hash: HashKind, text: &[u8], content_md5: Option<&[u8]>) -> Result<u32> {
    let bad = |cause| Code::BadInput.error(cause);
    let wanted = subject.key(hash)?;
    check_md5(text, content_md5)?;
    let (mut seen, mut rows, mut random_rows, mut greatest) = (0u32, 0, 0, Key::default());
    let mut rest = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
    while !rest.is_empty() {
        let Some((key, Some(count), after)) = range_line(rest, hash, wanted.range()) else {
            return Err(bad("the response has a line that is not a hash and a count"));
        };
        // Padding has a count of 0.
        if count > 0 {
            (rows, greatest) = (rows + 1, greatest.max(key));
            random_rows += i32::from(rows < MIN_ROWS_TO_JUDGE_END && looks_random(key));
        }
        if key == wanted {
            seen = seen.saturating_add(count);
        }
        rest = after.trim_ascii_start();
    }
    let may_be_whole = || seen > 0 || reach(greatest).powi(random_rows) >= MIN_CHANCE_OF_FEW_ROWS;
    match reaches_end(rows, greatest).unwrap_or_else(may_be_whole) {
        _ if rows == 0 => Err(bad("the response has no rows")),
        false => Err(bad("the response seems cut short: its rows stop well before the end of the range")),
        true => Ok(seen),
    }
}

/// Fails if a response's `Content-MD5` header, decoded, is not that of `bytes`.
pub fn check_md5(bytes: &[u8], content_md5: Option<&[u8]>) -> Result<()> {
    if content_md5.is_some_and(|expected| Md5::digest(bytes)[..] != *expected) {
        return Err(Code::BadInput.error("the response does not match its Content-MD5"));
    }
    Ok(())
}

/// Whether `rows` evenly spread hashes, up to `greatest`, go on to the end of their range, if there are enough to tell.
pub fn reaches_end(rows: usize, greatest: Key) -> Option<bool> {
    (rows >= MIN_ROWS_TO_JUDGE_END).then(|| rows as f64 * -reach(greatest).ln() <= MAX_MISSING_ROWS)
}

/// The share of its range that lies before `key`.
fn reach(key: Key) -> f64 {
    position_in_range(key) as f64 / u64::MAX as f64
}

fn looks_random(key: Key) -> bool {
    let digits = (0..16).fold(0u16, |digits, place| digits | 1 << (position_in_range(key) >> (4 * place) & 15));
    digits.count_ones() > MAX_MADE_UP_DIGITS
}

/// The 64 bits after the five digits of the range.
pub fn position_in_range(key: Key) -> u64 {
    (key.0 >> 12) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASSWORD: Subject = Subject::Password(b"password");
    const SUFFIX: &str = "1E4C9B93F3F0682250B6CF8331B7EE68FD8";

    fn count(text: &str) -> Option<u32> {
        count_in_range(PASSWORD, HashKind::Sha1, text.as_bytes(), None).ok()
    }

    #[test]
    fn a_range_gives_the_count_of_a_row_and_none_for_padding() {
        assert_eq!(range_prefix(PASSWORD, HashKind::Sha1).unwrap(), "5BAA6");
        let other = "A".repeat(35);
        assert_eq!(count(&format!("\u{feff}{other}:3\r\n{SUFFIX}:1,352\r\n\r\n")), Some(1352));
        assert_eq!(count(&format!("{SUFFIX}:7\n{SUFFIX}:0")), Some(7));
        assert_eq!(count(&format!("{other}:3\r\n{SUFFIX}:0")), Some(0));
    }

    #[test]
    fn what_is_not_a_whole_range_is_an_error() {
        let rows: Vec<String> = (0..256).map(|row| format!("{row:02X}{}:1", "7".repeat(33))).collect();
        assert_eq!(count(&rows.join("\r\n")), Some(0));
        let (cut, ntlm) = (rows[..200].join("\r\n"), format!("{}:1", "A".repeat(27)));
        for text in ["", "<html>", &cut, &ntlm, SUFFIX, &format!("{SUFFIX}:"), &format!("{SUFFIX}:0")] {
            assert_eq!(count(text), None);
        }
        assert!(count_in_range(PASSWORD, HashKind::Sha1, rows[0].as_bytes(), Some(&[0; 16])).is_err());
    }
}
