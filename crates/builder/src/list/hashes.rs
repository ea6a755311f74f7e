//! The grammar of lines that hold a hash.

use leaksieve_core::HashKind;

use super::lines::{digits, number, skip_spaces, split_line_at};
use crate::Key;

pub const HASH_KINDS: [HashKind; 2] = [HashKind::Sha1, HashKind::Ntlm];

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
    Some(((fours.wrapping_mul(10_000) + (fours >> 32)) as u32, split_line_at(&text[1..], length).1))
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

/// The hash that is all that `cell` holds.
pub fn hash_in(cell: &[u8]) -> Option<(HashKind, Key)> {
    let cell = cell.trim_ascii();
    match cell.len() {
        40 => Some((HashKind::Sha1, Key::from_leading_hex::<40>(cell)?)),
        32 => Some((HashKind::Ntlm, Key::from_leading_hex::<32>(cell)?)),
        _ => None,
    }
}

/// The hash in a line of `sha1sum` output.
pub fn checksum_line(line: &[u8]) -> Option<Key> {
    matches!(line.get(40..)?, [b' ', b' ' | b'*', _, ..]).then(|| Key::from_leading_hex::<40>(line))?
}

/// A line that begins as pwdump and secretsdump write an account: `name:id:LM:NT:::`.
pub struct AccountLine<'a> {
    pub name: &'a [u8],
    /// The NTLM hash. `None` if the line is damaged.
    pub key: Option<Key>,
}

pub fn account_line(line: &[u8]) -> Option<AccountLine<'_>> {
    let mut fields = line.split(|byte| *byte == b':');
    let name = fields.next()?;
    digits(fields.next()?).filter(|(_, rest)| rest.is_empty())?;
    let _lm_hash = fields.next()?;
    let key = fields.next().and_then(|field| match hash_in(field) {
        Some((HashKind::Ntlm, key)) => Some(key),
        _ => field.starts_with(b"NO PASSWORD").then(|| HashKind::Ntlm.key_of_password(b"")),
    });
    Some(AccountLine { name, key })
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
