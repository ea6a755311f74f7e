//! A lookup in a filter on disk, beside a bare positioned read of exactly the bytes that it reads.

use std::hint::black_box;
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use leaksieve_core::format::ByteSource;
use leaksieve_core::positioned::read_exact_at;
use leaksieve_core::{Code, Error, Filter, Key, Result};

const LOOKUPS: usize = 200_000;
const ROUNDS: usize = 9;

/// Notes what a lookup asks for, and gives it nothing.
struct Noted(Vec<Range<u64>>);

impl ByteSource for Noted {
    type Error = Error;

    fn read(&mut self, range: Range<u64>) -> Result<&[u8]> {
        self.0.push(range);
        Ok(&[])
    }
}

pub fn print(path: &Path) -> Result<()> {
    let filter = Filter::open(path, false)?;
    let file = filter.file().ok_or_else(|| Code::InvalidArgument.error("the filter is too small to stay on disk"))?;
    let mut random = fastrand::Rng::with_seed(1);
    let keys: Vec<Key> = (0..LOOKUPS).map(|_| Key(random.u128(..Key::END.0))).collect();
    let mut ranges = Noted(Vec::new());
    keys.iter().for_each(|key| drop(filter.layout().contains(*key, &mut ranges)));

    let (mut buffer, mut lookups, mut reads) = ([0; 8192], Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let started = Instant::now();
        for key in &keys {
            black_box(filter.contains(*key)?);
        }
        lookups.push(started.elapsed());
        let started = Instant::now();
        for range in &ranges.0 {
            read_exact_at(file, &mut buffer[..(range.end - range.start) as usize], range.start)?;
        }
        reads.push(started.elapsed());
    }
    let [lookup_ns, read_ns] = [lookups, reads].map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_nanos() as f64 / LOOKUPS as f64
    });
    println!(r#"{{"lookupNs":{lookup_ns},"readNs":{read_ns}}}"#);
    Ok(())
}
