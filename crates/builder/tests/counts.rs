//! What counts promise: exact for every entry, in little more than their entropy, and never wrong when damaged.

mod common;

use std::collections::HashMap;

use common::{build_texts, hex, key, lines, random_hashes};
use leaksieve_core::format::Header;
use leaksieve_core::{Code, Filter, Sighting};
use sieve_builder::build::Options;

/// For some counts, the share of entries seen that often or more. Between them it falls as a power.
type Shares = [(f64, f64)];
/// Synthetic, to the shares that Have I Been Pwned had in 2026.
const SHARES_2026: &Shares = &[(1.0, 1.0), (2.0, 0.745), (5.0, 0.393), (10.0, 0.235), (20.0, 0.14), (2.1e8, 5e-10)];
/// Synthetic, with fewer high counts.
const STEEP_SHARES: &Shares = &[(1.0, 1.0), (2.0, 0.6), (5.0, 0.2), (20.0, 0.04), (2e8, 1e-10)];

fn draw(shares: &Shares, random: &mut fastrand::Rng) -> u32 {
    let share = 1.0 - random.f64();
    let ends = shares.windows(2).find(|ends| share > ends[1].1).unwrap_or(&shares[..2]);
    let exponent = (ends[1].0 / ends[0].0).ln() / (ends[1].1 / ends[0].1).ln();
    (ends[0].0 * (share / ends[0].1).powf(exponent)) as u32
}

fn entries(count: usize, mut count_of: impl FnMut(&mut fastrand::Rng) -> u32) -> Vec<(u128, u32)> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    random_hashes(count, 1 + count as u64).into_iter().map(|hash| (hash, count_of(&mut random))).collect()
}

fn counted_bytes(entries: &[(u128, u32)], bits: i32, adjust: impl FnOnce(&mut Options)) -> Vec<u8> {
    let text = entries.iter().map(|(hash, count)| format!("{}:{count}\n", hex(*hash))).collect();
    let adjust = |options: &mut Options| {
        options.recipe.counts = true;
        adjust(options);
    };
    build_texts(&[text], bits, adjust).unwrap().0
}

fn count_of(filter: &Filter, hash: u128) -> u32 {
    match filter.sight(key(hash)).unwrap() {
        Sighting::Absent => 0,
        Sighting::Counted(count) => count.get(),
        Sighting::Listed => panic!("the filter has no counts"),
    }
}

/// Checks every count, and gives the bits that counts add for each entry.
fn bits_when_exact(entries: &[(u128, u32)], bits: i32) -> f64 {
    let filter = Filter::from_bytes(counted_bytes(entries, bits, |_| ())).unwrap();
    assert!(entries.iter().all(|(hash, count)| count_of(&filter, *hash) == *count));
    let header = filter.header();
    (header.index_range().start - header.counts_range().start) as f64 * 8.0 / entries.len() as f64
}

fn entropy(entries: &[(u128, u32)]) -> f64 {
    let mut keys = HashMap::<u32, f64>::new();
    entries.iter().for_each(|(_, count)| *keys.entry(*count).or_default() += 1.0);
    keys.values().map(|keys| keys / entries.len() as f64).map(|share| -share * share.log2()).sum()
}

#[test]
fn counts_of_any_shape_are_exact_and_near_their_entropy() {
    type Drawn = fn(&mut fastrand::Rng) -> u32;
    let shapes: [(&str, Drawn); 7] = [
        ("2026", |random| draw(SHARES_2026, random)),
        ("steep", |random| draw(STEEP_SHARES, random)),
        ("from 100 up", |random| (100.0 / (1.0 - random.f64()).powf(1.1)).min(2e9) as u32),
        ("two far apart", |random| if random.bool() { 1 } else { 1 << 31 }),
        ("round thousands", |random| 1000 * random.u32(1..=20)),
        ("even to 1000", |random| random.u32(1..=1000)),
        ("halving", |random| 1 + random.u32(1..).leading_zeros()),
    ];
    for (name, count_of) in shapes {
        let entries = entries(400_000, count_of);
        let (bits, entropy) = (bits_when_exact(&entries, 16), entropy(&entries));
        println!("{name}: {bits:.3} bits, {:.3} times the entropy of {entropy:.3}", bits / entropy);
        assert!(bits < 1.25 * entropy, "{name}: {bits} bits for an entropy of {entropy}");
    }
    assert!(bits_when_exact(&entries(100_000, |_| 77), 16) < 0.05);
    assert!(bits_when_exact(&entries(100_000, |random| random.u32(1..=1 << 31)), 16) < 1.25 * 31.0);
}

#[test]
fn counts_are_exact_at_every_rate_and_in_sets_of_every_small_size() {
    for (size, bits) in (1..150).chain(4030..4065).zip((4..=32).cycle()) {
        bits_when_exact(&entries(size, |random| draw(SHARES_2026, random)), bits);
    }
}

#[test]
fn a_false_positive_has_a_count_and_no_error() {
    let filter =
        Filter::from_bytes(counted_bytes(&entries(9000, |random| draw(SHARES_2026, random)), 4, |_| ())).unwrap();
    for stranger in random_hashes(200_000, 0) {
        assert_eq!(count_of(&filter, stranger) > 0, filter.contains(key(stranger)).unwrap());
    }
}

#[test]
fn with_a_maximum_size_the_most_seen_are_kept_with_their_counts() {
    let entries = entries(300_000, |random| draw(SHARES_2026, random));
    for max_bytes in [600, 5_000, 200_000, 1_300_000] {
        let bytes = counted_bytes(&entries, 32, |options| options.recipe.max_bytes = Some(max_bytes));
        assert!(
            bytes.len() as u64 <= max_bytes && (max_bytes < 200_000 || bytes.len() as f64 > 0.97 * max_bytes as f64)
        );
        let filter = Filter::from_bytes(bytes).unwrap();
        let Header { min_count, ties_end, .. } = *filter.header();
        for &(hash, count) in &entries {
            let must_be_kept = count >= min_count || (count + 1 == min_count && key(hash).range() < ties_end);
            assert!(count_of(&filter, hash) == count || (!must_be_kept && count_of(&filter, hash) == 0));
        }
    }
}

#[test]
fn entries_with_no_count_are_refused() {
    let error = build_texts(&[lines(&random_hashes(9, 1))], 16, |options| options.recipe.counts = true).unwrap_err();
    assert!(error.code == Code::BadInput && error.to_string().contains("second filter"));
}

#[test]
fn on_disk_one_by_one_and_in_batches_all_agree_and_damage_is_an_error() {
    let entries = entries(520_000, |random| draw(SHARES_2026, random));
    let mut bytes = counted_bytes(&entries, 32, |_| ());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("filter");
    std::fs::write(&path, &bytes).unwrap();
    let (on_disk, in_memory) = (Filter::open(&path, false).unwrap(), Filter::open(&path, true).unwrap());
    assert!(on_disk.is_on_disk() && on_disk.verify(|_| Ok(())).is_ok());

    let mixed = entries.iter().zip(random_hashes(50_000, 0)).flat_map(|(entry, stranger)| [entry.0, stranger]);
    let keys: Vec<_> = mixed.map(key).collect();
    let expected = in_memory.sight_all(&keys).unwrap();
    for count in [0, 1, 300, keys.len()] {
        assert_eq!(on_disk.sight_all(&keys[..count]).unwrap(), expected[..count]);
    }
    assert!(keys.iter().zip(&expected).all(|(key, sighting)| on_disk.sight(*key).unwrap() == *sighting));

    let header = on_disk.header();
    let (records, directory) = (header.counts_range().step_by(9973), header.directory_range().step_by(13));
    for at in (100..2_000_000).step_by(99_991).chain(records).chain(directory) {
        bytes[at as usize] ^= 1 << (at % 8);
        std::fs::write(&path, &bytes).unwrap();
        bytes[at as usize] ^= 1 << (at % 8);
        assert_eq!(on_disk.sight_all(&keys).unwrap_err().code, Code::Corrupt);
        assert_eq!(on_disk.verify(|_| Ok(())).unwrap_err().code, Code::Corrupt);
        for (key, sighting) in keys.iter().zip(&expected).take(2000) {
            assert!(on_disk.sight(*key).ok().is_none_or(|found| found == *sighting));
            assert!(at < header.counts_range().start || on_disk.contains(*key).is_ok());
        }
    }
}
