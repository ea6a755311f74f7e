//! Lines, and the spaces and numbers in them.

use leaksieve_core::range::{number, skip_spaces};

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// Lists that were joined together have one at the start of any line.
const BOM: &[u8] = b"\xef\xbb\xbf";

/// A line and the text after it. A lone CR ends a line too: no password typed into a form holds one.
#[inline(always)]
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())) {
        (line, [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest @ []) => (line, rest),
    }
}

/// The number of the line that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> u64 {
    let is_first_of_two = |end: usize| text[end..].starts_with(b"\r\n");
    1 + memchr::memchr2_iter(b'\n', b'\r', &text[..offset]).filter(|end| !is_first_of_two(*end)).count() as u64
}

#[inline(always)]
pub fn without_bom(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix(BOM) {
        line = rest;
    }
    line
}

#[inline(always)]
pub fn trim_end(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t'] = text {
        text = rest;
    }
    text
}

pub fn is_control(byte: &u8) -> bool {
    *byte < b' ' && !byte.is_ascii_whitespace()
}

/// The whole number that is all that `cell` holds. In `1.000` the point may mark thousands, so that is none.
pub fn count_in(cell: &[u8]) -> Option<u32> {
    number(cell.trim_ascii()).filter(|(_, rest)| matches!(*rest, b"" | b".0" | b".00")).map(|(count, _)| count)
}

/// Splits a line of `uniq -c` output into its count and its password.
pub fn counted_line(line: &[u8]) -> Option<(u32, &[u8])> {
    match number(skip_spaces(line))? {
        (count, [b' ' | b'\t', password @ ..] | password @ []) => Some((count, password)),
        _ => None,
    }
}
