//! The grammar of a row: a hash, or the part of it that a range gives, and a count.

use crate::{HashKind, Key};

/// A key, its count, and the text after its line.
pub type HashLine<'a> = (Key, Option<u32>, &'a [u8]);

#[inline(always)]
pub fn hash_line(text: &[u8], kind: HashKind) -> Option<HashLine<'_>> {
    match kind {
        HashKind::Sha1 => hex_line::<40>(text),
        HashKind::Ntlm => hex_line::<32>(text),
    }
}

/// A line of a range, which lacks the first five digits. The count is required here: without one, the body was cut.
#[inline(always)]
pub fn range_line(text: &[u8], kind: HashKind, range: u32) -> Option<HashLine<'_>> {
    let suffix = match kind {
        HashKind::Sha1 => hex_line::<35>(text),
        HashKind::Ntlm => hex_line::<27>(text),
    };
    match suffix {
        Some((key, Some(count), rest)) => Some((key.in_range(range), Some(count), rest)),
        // Some downloaders write whole hashes into range files.
        _ => hash_line(text, kind).filter(|(key, ..)| key.range() == range),
    }
}

#[inline(always)]
fn hex_line<const DIGITS: usize>(text: &[u8]) -> Option<HashLine<'_>> {
    let key = Key::from_leading_hex::<DIGITS>(text)?;
    if let Some((count, rest)) = usual_count_and_line_end(&text[DIGITS..]) {
        return Some((key, Some(count), rest));
    }
    count_and_line_end(&text[DIGITS..]).map(|(count, rest)| (key, count, rest))
}

/// Reads a colon, up to seven digits and a line ending. A loop would mispredict how many digits there are.
#[inline(always)]
fn usual_count_and_line_end(text: &[u8]) -> Option<(u32, &[u8])> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let [b':', after @ ..] = text.first_chunk::<10>()? else { return None };
    let values = u64::from_le_bytes(*after.first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    let over_nine = (values | values.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0);
    let length = over_nine.trailing_zeros() as usize / 8;
    if !(1..8).contains(&length) || !matches!(after[length], b'\r' | b'\n') {
        return None;
    }
    let digits = values << (64 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    match &text[1 + length..] {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest @ [] => {
            Some(((fours.wrapping_mul(10_000) + (fours >> 32)) as u32, rest))
        }
    }
}

/// Reads what follows a hash. Besides the colon, spreadsheets leave a comma, a semicolon or a tab before the count.
#[inline]
fn count_and_line_end(text: &[u8]) -> Option<(Option<u32>, &[u8])> {
    let (count, rest) = match skip_spaces(text) {
        [b':' | b';', rest @ ..] => number(skip_spaces(rest)).map(|(count, rest)| (Some(count), rest))?,
        // A second comma would begin a third column.
        [b',', rest @ ..] => digits(skip_spaces(rest)).map(|(count, rest)| (Some(count), rest))?,
        rest if rest.len() < text.len() => number(rest).map_or((None, rest), |(count, rest)| (Some(count), rest)),
        rest => (None, rest),
    };
    match skip_spaces(rest) {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] | rest @ [] => Some((count, rest)),
        _ => None,
    }
}

#[inline(always)]
pub fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] = text {
        text = rest;
    }
    text
}

/// The value of the digits that begin `text`, up to `u32::MAX`, and what follows them.
#[inline(always)]
pub fn digits(mut text: &[u8]) -> Option<(u32, &[u8])> {
    text.first().filter(|byte| byte.is_ascii_digit())?;
    let mut value = 0u64;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        value = (value * 10 + u64::from(digit - b'0')).min(u64::from(u32::MAX));
        text = rest;
    }
    Some((value as u32, text))
}

/// As `digits`, but with commas between the thousands if they are in the right places.
#[inline(always)]
pub fn number(text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut value, mut rest) = digits(text)?;
    while let [b',', after_comma @ ..] = rest
        && text.iter().take(4).any(|byte| *byte == b',')
        && let Some((group, after)) = digits(after_comma).filter(|group| after_comma.len() - group.1.len() == 3)
    {
        (value, rest) = (value.saturating_mul(1000).saturating_add(group), after);
    }
    Some((value, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reading_of_a_count_agrees_with_the_full_one() {
        let (mut random, mut agreed) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..200_000 {
            let mut text =
                format!(":{}{}99999999", random.u32(..) >> random.u32(..32), ["\n", "\r\n", "\r"][random.usize(..3)])
                    .into_bytes();
            text[random.usize(..11)] = random.u8(..);
            if let Some((count, rest)) = usual_count_and_line_end(&text) {
                assert_eq!(count_and_line_end(&text), Some((Some(count), rest)));
                agreed += 1;
            }
        }
        assert!(agreed > 10_000);
    }
}
