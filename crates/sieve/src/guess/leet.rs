//! The digits and symbols that stand in for letters.

use super::tables::{BIT, Cost};

/// The letters that `symbol` may stand for, and what it costs to use it so.
#[inline]
pub fn letters(symbol: u8) -> (&'static [u8], Cost) {
    match symbol {
        b'0' => (b"o", BIT),
        b'3' => (b"e", BIT),
        b'1' => (b"il", 2 * BIT),
        b'4' | b'@' => (b"a", 2 * BIT),
        b'5' | b'$' => (b"s", 3 * BIT),
        b'!' => (b"i", 4 * BIT),
        b'7' | b'+' => (b"t", 4 * BIT),
        b'8' => (b"b", 5 * BIT),
        b'6' | b'9' => (b"g", 5 * BIT),
        b'|' => (b"l", 5 * BIT),
        _ => (b"", 0),
    }
}
