//! Hashes that stand alone. The core has the grammar of a row with its count.

use leaksieve_core::HashKind;

use crate::Key;

pub const HASH_KINDS: [HashKind; 2] = [HashKind::Sha1, HashKind::Ntlm];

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
