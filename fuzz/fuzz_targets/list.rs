//! The first byte chooses the options, and the rest is the list.

#![no_main]

use sieve_builder::list::fuzzing::read_both_ways;
use sieve_builder::list::{Format, ReadOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let choice = usize::from(choice);
    let options = ReadOptions {
        format: [None, Some(Format::Plain), Some(Format::Counted), Some(Format::Sha1)][choice % 4],
        encoding: ["utf-8", "latin1", "utf-16le", "shift_jis"][choice / 4 % 4].parse().ok(),
        is_audit: choice & 16 != 0,
    };
    read_both_ways(bytes, options, (choice & 32 != 0).then_some(0x5BAA6));
});
