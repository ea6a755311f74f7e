//! The list reader without its threads and files, for fuzz/.

use std::io::{Cursor, Read};

use super::chunks::{Chunks, decode_legacy_lines, decompress};
use super::detect::detect;
use super::{ReadOptions, Row, Syntax, read_rows};
use crate::Key;

/// A few bytes of bzip2 can stand for megabytes.
const MAX_TEXT_BYTES: u64 = 1 << 16;

/// Panics if reading `bytes` in chunks gives other rows or line numbers than reading them whole.
pub fn read_both_ways(bytes: &[u8], options: ReadOptions, range: Option<u32>) -> Option<()> {
    let mut text = Vec::new();
    decompress(bytes, options.encoding).ok()?.take(MAX_TEXT_BYTES).read_to_end(&mut text).ok()?;
    let text = decode_legacy_lines(Some(text).filter(|text| (text.len() as u64) < MAX_TEXT_BYTES)?, options.encoding);
    let detected = detect(&text, options, range).ok()?;
    let _ = read_rows(&text[detected.skipped_bytes..], detected.syntax, |_, _, _| {});

    let rows_of = |text: &[u8], lines_before: u64, rows: &mut Vec<_>| {
        let tally = read_rows(text, detected.syntax, |line, row, count| {
            let key = match row {
                Row::Password(password) => Key::of_password(password),
                Row::Hash(key) => key,
            };
            rows.push((lines_before + line, key, count));
        });
        tally.map(|tally| lines_before + tally.lines).map_err(|bad| lines_before + bad.line)
    };
    let (mut whole_rows, mut chunked_rows) = (Vec::new(), Vec::new());
    let whole = rows_of(&text, 0, &mut whole_rows);
    let mut chunks = Chunks::new(Box::new(Cursor::new(bytes.to_vec())), options.encoding).ok()?;
    let (mut chunked, mut is_last) = (Ok(0), false);
    while let (Ok(lines), false) = (chunked, is_last) {
        let chunk = chunks.read(vec![b'x'; 300]).ok()?;
        (chunked, is_last) = (rows_of(&chunk.text, lines, &mut chunked_rows), chunk.is_last);
    }
    // Suspect lines in a row are counted within a chunk.
    if whole.is_ok() || detected.syntax != (Syntax::Plain { guessed: true }) {
        assert_eq!((whole, whole_rows), (chunked, chunked_rows));
    }
    Some(())
}
