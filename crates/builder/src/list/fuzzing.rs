//! The list reader without its threads and files, for fuzz/.

use std::io::{Cursor, Read};

use super::chunks::{CHUNK_BYTES, Chunks};
use super::decode::{decode, decode_legacy_lines};
use super::detect::detect;
use super::hashes::hash_in;
use super::{Credential, Grammar, Problem, Purpose, ReadOptions, Record, read_records};

/// A few bytes of bzip2 can stand for megabytes.
const MAX_TEXT_BYTES: u64 = 1 << 16;

/// Panics if an account that is put anywhere into a dump is passed over.
pub fn find_planted_account(before: &[u8], after: &[u8]) {
    const HASH: &str = "8846f7eaee8fb117ad06bdd830b7586c";
    let planted = hash_in(HASH.as_bytes()).map(|(kind, key)| Credential::Hash(kind, key));
    for account in
        [format!("bob:1105:{}:{HASH}:::", "X".repeat(32)), format!("bob:$NT${HASH}:"), format!("\n[b:{HASH}\n")]
    {
        let (text, mut is_found) = ([before, account.as_bytes(), after].concat(), false);
        let syntax = Grammar::AnyHashes { is_dump: true }.into();
        let outcome = read_records(&text, &syntax, |record| is_found |= Some(record.credential) == planted);
        assert!(is_found || outcome.is_err());
    }
}

/// Panics if reading `bytes` in chunks gives other records or line numbers than reading them whole.
pub fn read_both_ways(bytes: &[u8], options: &ReadOptions, purpose: Purpose, range: Option<u32>) -> Option<()> {
    let mut text = Vec::new();
    decode(bytes, options.encoding).ok()?.take(MAX_TEXT_BYTES).read_to_end(&mut text).ok()?;
    let text = decode_legacy_lines(Some(text).filter(|text| (text.len() as u64) < MAX_TEXT_BYTES)?, options.encoding);
    let detected = detect(&text, options, purpose, range).ok()?;
    let syntax = detected.syntax;
    let _ = read_records(&text[detected.skipped_bytes..], &syntax, |_| {});

    let records_of = |text: &[u8], lines_before: u64, records: &mut Vec<_>| {
        let tally = read_records(text, &syntax, |record| {
            let Record { line, credential, count, is_twin, account } = record;
            records.push((lines_before + line, format!("{credential:?} {account:?}"), count, is_twin));
        });
        tally.map(|tally| lines_before + tally.lines).map_err(|bad| bad.problem.on(lines_before + bad.line))
    };
    let (mut whole_records, mut chunked_records, mut open_record) = (Vec::new(), Vec::new(), Vec::new());
    let whole = records_of(&text, 0, &mut whole_records);
    let mut chunks = Chunks::new(Box::new(Cursor::new(bytes.to_vec())), options.encoding).ok()?;
    let (mut chunked, mut is_last) = (Ok(0), false);
    while let (&Ok(lines), false) = (&chunked, is_last) {
        let chunk = syntax.recut(chunks.read(vec![b'x'; 300], CHUNK_BYTES).ok()?, &mut open_record);
        (chunked, is_last) = (records_of(&chunk.text, lines, &mut chunked_records), chunk.is_last);
    }
    // Runs of suspect lines are judged within a chunk, and zero bytes are found before anything else in one.
    let has_zero_bytes = whole.as_ref().is_err_and(|bad| bad.problem == Problem::ZeroBytes);
    let is_watched = syntax.grammar == Grammar::Plain { is_guess: true };
    if (whole.is_ok() && chunked.is_ok()) || !(is_watched || has_zero_bytes) {
        assert_eq!((whole, whole_records), (chunked, chunked_records));
    }
    Some(())
}
