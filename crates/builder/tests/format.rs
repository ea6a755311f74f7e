//! What a filter file promises: no misses, the stated rate, a size near the limit, and no wrong answer when damaged.

mod common;

use std::num::NonZeroU32;
use std::ops::Range;

use common::{build_texts, hex, key, lines, random_hashes};
use leaksieve_core::format::{ByteSource, Geometry, Header, Layout};
use leaksieve_core::{Code, Filter, Sighting};

fn filter_bytes(hashes: &[u128], bits: i32) -> Vec<u8> {
    build_texts(&[lines(hashes)], bits, |options| options.allow_partial = true).unwrap().0
}

fn count_found(filter: &Filter, hashes: &[u128]) -> usize {
    hashes.iter().filter(|hash| filter.contains(key(**hash)).unwrap()).count()
}

fn assert_rate(filter: &Filter, strangers: &[u128]) {
    let expected = strangers.len() as f64 * filter.header().geometry().rate();
    let found = count_found(filter, strangers) as f64;
    assert!((found - expected).abs() <= 5.0 * expected.sqrt() + 2.0, "{found} false positives, not about {expected}");
}

#[test]
fn every_rate_finds_all_it_holds_and_strangers_at_that_rate() {
    let strangers = random_hashes(1_000_000, 1);
    for bits in 4..=32 {
        let hashes = random_hashes(20_000 + 777 * bits as usize, 100 + bits as u64);
        let filter = Filter::from_bytes(filter_bytes(&hashes, bits)).unwrap();
        assert_eq!(filter.header().geometry().rate(), 2f64.powi(-bits));
        assert_eq!(count_found(&filter, &hashes), hashes.len());
        assert_rate(&filter, &strangers);
    }
}

#[test]
fn a_rate_is_rounded_to_the_safe_side() {
    let bits = |rate| Geometry::for_rate(rate).map(Geometry::result_bits).ok();
    assert_eq!([0.5, 0.0625, 0.06, 0.01, 2f64.powi(-32)].map(bits), [4, 4, 5, 7, 32].map(Some));
    assert_eq!([1.0, 0.0, -0.1, 1e-10, f64::NAN].map(bits), [None; 5]);
}

#[test]
fn the_file_is_within_two_percent_of_the_limit() {
    for (entries, bits) in [(500_000, 10), (500_000, 14), (501_001, 13), (505_100, 14), (1_300_000, 16), (500_000, 32)]
    {
        let hashes = random_hashes(entries, entries as u64 + bits as u64);
        let bytes = filter_bytes(&hashes, bits);
        let overhead = bytes.len() as f64 * 8.0 / (entries as f64 * f64::from(bits));
        assert!(overhead < 1.02, "{overhead} for {entries} entries at {bits} bits");
        assert_eq!(count_found(&Filter::from_bytes(bytes).unwrap(), &hashes), entries);
    }
}

#[test]
fn sets_of_every_small_size_and_around_a_page_work() {
    for size in (1..200).chain(4020..4075).chain([8080, 8096, 8097]) {
        let hashes = random_hashes(size, size as u64);
        let filter = Filter::from_bytes(filter_bytes(&hashes, 16)).unwrap();
        assert_eq!((filter.header().entries, count_found(&filter, &hashes)), (size as u64, size));
    }
}

#[test]
fn clustered_keys_keep_their_rate() {
    let spread = |shift: u32, base: u128| {
        random_hashes(30_000, shift.into()).into_iter().map(move |hash| base + (hash >> shift))
    };
    let consecutive = (0..30_000).map(|step| (1 << 95) + 2 * step);
    let hashes: Vec<u128> = [0, (1 << 96) - 1]
        .into_iter()
        .chain(spread(0, 0).chain(spread(20, 5 << 80)).chain(spread(60, 7 << 90)).chain(consecutive.clone()))
        .chain((0..96).flat_map(|shift| spread(shift, 0).take(500)))
        .collect();
    let filter = Filter::from_bytes(filter_bytes(&hashes, 8)).unwrap();
    assert_eq!(count_found(&filter, &hashes), hashes.len());
    let (bytes, keys) = (filter_bytes(&hashes, 8), hashes.iter().copied().map(key).collect::<Vec<_>>());
    assert!(
        filter.layout().sight_all(&keys, &mut Served(&bytes)).unwrap().iter().all(|seen| *seen == Sighting::Listed)
    );
    assert_rate(&filter, &consecutive.map(|hash| hash + 1).collect::<Vec<_>>());
    assert_rate(&filter, &random_hashes(100_000, 999));
}

/// Gives what there is of a range, as a server does.
struct Served<'a>(&'a [u8]);

impl ByteSource for Served<'_> {
    type Error = leaksieve_core::Error;
    const WHOLE_PAGES: bool = true;

    fn read(&mut self, range: Range<u64>) -> leaksieve_core::Result<&[u8]> {
        Ok(&self.0[(range.start as usize).min(self.0.len())..(range.end as usize).min(self.0.len())])
    }
}

/// Answers as a reader over HTTP does, which never sees the file whole.
fn sight_by_pages(bytes: &[u8], hash: u128) -> leaksieve_core::Result<Sighting> {
    let mut source = Served(bytes);
    let header = Header::parse(source.read(0..Header::BYTES as u64)?)?;
    let index = source.read(header.index_range())?.to_vec();
    Layout::new(header, index)?.sight(key(hash), &mut source)
}

#[test]
fn every_truncation_and_every_flipped_byte_is_an_error_or_harmless() {
    let hashes = random_hashes(4_500, 5);
    let count_of = |hash: u128| NonZeroU32::MIN.saturating_add(hash.trailing_zeros());
    let list = hashes.iter().map(|hash| format!("{}:{}\n", hex(*hash), count_of(*hash))).collect();
    let (whole, _) = build_texts(&[list], 5, |options| options.recipe.counts = true).unwrap();
    let is_right =
        |bytes: &[u8], hash: u128| sight_by_pages(bytes, hash).map(|seen| seen == Sighting::Counted(count_of(hash)));
    let truncated = (0..whole.len()).map(|length| whole[..length].to_vec());
    let flipped = (0..whole.len()).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        bytes
    });
    for damaged in truncated.chain(flipped) {
        for hash in &hashes[..8] {
            assert!(is_right(&damaged, *hash).unwrap_or(true));
        }
        let code = Filter::from_bytes(damaged).err().expect("damage went unnoticed").code;
        assert!(matches!(code, Code::Corrupt | Code::NotAFilter | Code::UnsupportedVersion));
    }
    assert!(hashes[..8].iter().all(|hash| is_right(&whole, *hash).unwrap()));
}

#[test]
fn the_built_in_list_is_whole() {
    Filter::builtin().unwrap().verify(|_| Ok(())).unwrap();
}
