//! The first two bytes choose the options, and the rest is the list.

#![no_main]

use leaksieve_core::HashKind::{Ntlm, Sha1};
use sieve_builder::list::fuzzing::{find_planted_account, read_both_ways};
use sieve_builder::list::{Columns, Format, Purpose, ReadOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((choices, bytes)) = data.split_first_chunk::<2>() else { return };
    let [choice, table] = choices.map(usize::from);
    let separator =
        [None, Some(","), Some(";"), Some("tab"), Some("space"), Some(":"), Some(":;|"), Some("|")][table % 8];
    let column = [None, Some("1"), Some("2"), Some("pw")][table / 8 % 4];
    let count_column = [None, Some("1"), Some("3"), Some("n")][table / 32 % 4];
    let options = ReadOptions {
        format: [None, Some(Format::Plain), Some(Format::Counted), Some(Format::Hashes(Sha1))][choice % 4],
        encoding: ["utf-8", "latin1", "utf-16le", "shift_jis"][choice / 4 % 4].parse().ok(),
        columns: Columns::new(separator, column, count_column, (choice >= 128).then_some("4")).unwrap_or_default(),
    };
    let purpose =
        [Purpose::Build(Sha1), Purpose::Build(Ntlm), Purpose::AuditPasswords, Purpose::AuditHashes][choice / 16 % 4];
    let (before, after) = bytes.split_at(bytes.len() * table / 255);
    find_planted_account(before, after);
    read_both_ways(bytes, &options, purpose, (choice & 64 != 0).then_some(0x5BAA6));
});
