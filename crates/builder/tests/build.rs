//! However the same entries reach the builder, the file is the same.

mod common;

use common::{build_texts, hex, key, lines, random_hashes};
use leaksieve_core::{Code, Filter};
use sieve_builder::build::Recipe;

fn sorted_hashes(count: usize) -> Vec<u128> {
    let mut hashes = random_hashes(count, 7);
    hashes.sort_unstable();
    hashes
}

#[test]
fn order_duplicates_threads_and_spilling_change_nothing() {
    let sorted = sorted_hashes(150_000);
    let shuffled = random_hashes(150_000, 7);
    let expected = build_texts(&[lines(&sorted)], 16, |_| {}).unwrap().0;
    let dealt = |hands: usize| {
        (0..hands).map(|hand| lines(&sorted[hand..].iter().copied().step_by(hands).collect::<Vec<_>>())).collect()
    };
    let breaks_late = |part: &[u128]| lines(&part[10..]) + &lines(&part[..10]);
    let arrangements: [(&str, Vec<String>); 8] = [
        ("sorted", vec![lines(&sorted)]),
        ("shuffled", vec![lines(&shuffled)]),
        ("out of order at the end", vec![breaks_late(&sorted)]),
        ("several out of order at the end", sorted.chunks(30_000).map(breaks_late).collect()),
        ("one after another, backwards", sorted.chunks(10_000).rev().map(lines).collect()),
        ("three that overlap", dealt(3)),
        ("ten that overlap", dealt(10)),
        ("with duplicates", vec![lines(&sorted), lines(&shuffled[..50_000]), lines(&[sorted[5]; 20_000])]),
    ];
    for (name, texts) in &arrangements {
        for (threads, sort_buffer_entries) in [(1, 1 << 20), (7, 9_000)] {
            let (bytes, summary) = build_texts(texts, 16, |options| {
                (options.threads, options.sort_buffer_entries) = (threads, sort_buffer_entries);
            })
            .unwrap();
            assert!(bytes == expected, "{name}, on {threads} threads");
            let rows: u64 = summary.inputs.iter().map(|input| input.tally.rows).sum();
            assert_eq!(rows, texts.iter().map(|text| text.lines().count() as u64).sum(), "{name}");
        }
    }
}

#[test]
fn a_maximum_size_keeps_exactly_the_most_seen() {
    let hashes = sorted_hashes(200_000);
    for (seed, most) in [(1, 3), (2, 1_000), (3, 300_000_000)] {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut counted: Vec<(u32, u128)> = hashes.iter().map(|hash| (random.u32(1..=most), *hash)).collect();
        let text = counted.iter().map(|(count, hash)| format!("{}:{count}\n", hex(*hash))).collect();
        let recipe = Recipe::new(2f64.powi(-32), 1, Some(100_000)).unwrap();
        let (bytes, summary) = build_texts(&[text], 32, |options| options.recipe = recipe).unwrap();
        assert!((99_000..=100_000).contains(&bytes.len()), "{} bytes", bytes.len());

        let (filter, kept) = (Filter::from_bytes(bytes).unwrap(), summary.header.entries as usize);
        counted.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        for (place, (_, hash)) in counted.iter().enumerate() {
            assert_eq!(filter.contains(key(*hash)).unwrap(), place < kept);
        }
        assert_eq!(summary.header.min_count, counted[kept].0 + 1);
    }
}

#[test]
fn a_list_with_ranges_missing_is_refused_and_a_sparse_one_is_not() {
    let hashes = sorted_hashes(100_000);
    let error = build_texts(&[lines(&hashes[..99_000])], 16, |_| {}).unwrap_err();
    assert_eq!(error.code, Code::PartialInput);
    assert!(error.to_string().contains(&format!("{:05X}-FFFFF", (hashes[98_999] >> 76) + 1)), "{error}");

    let holed = [&hashes[..50_000], &hashes[50_100..]].concat();
    assert_eq!(build_texts(&[lines(&holed)], 16, |_| {}).unwrap_err().code, Code::PartialInput);
    assert!(build_texts(&[lines(&holed)], 16, |options| options.allow_partial = true).unwrap().1.header.partial);

    for size in [1, 10, 300, 5_000] {
        let repeated = lines(&random_hashes(size, size as u64)).repeat(20);
        assert!(!build_texts(&[repeated], 16, |_| {}).unwrap().1.header.partial);
    }
}
