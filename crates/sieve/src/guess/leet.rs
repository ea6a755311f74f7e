//! The digits and symbols that stand in for letters.

use super::tables::{BIT, Cost};

/// Some symbols, the one or two letters that they may stand for, and the bits that it costs to use them so.
const STAND_INS: [(&[u8], &[u8], u8); 10] = [
    (b"0", b"o", 1),
    (b"3", b"e", 1),
    (b"1", b"il", 2),
    (b"4@", b"a", 2),
    (b"5$", b"s", 3),
    (b"!", b"i", 4),
    (b"7+", b"t", 4),
    (b"8", b"b", 5),
    (b"69", b"g", 5),
    (b"|", b"l", 5),
];

/// For each symbol, its row in `STAND_INS`, or one beyond them.
static ROWS: [u8; 256] = {
    let (mut rows, mut row) = ([u8::MAX; 256], 0);
    while row < STAND_INS.len() {
        let symbols = STAND_INS[row].0;
        rows[symbols[0] as usize] = row as u8;
        rows[symbols[symbols.len() - 1] as usize] = row as u8;
        row += 1;
    }
    rows
};

/// The letters that `symbol` may stand for, and what it costs to use it so.
#[inline]
pub fn letters(symbol: u8) -> (&'static [u8], Cost) {
    let row = STAND_INS.get(usize::from(ROWS[usize::from(symbol)]));
    row.map_or((b"", 0), |&(_, letters, bits)| (letters, Cost::from(bits) * BIT))
}
