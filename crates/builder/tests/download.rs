//! A download without its HTTP: ranges in, a filter out, and any interruption between.

use std::fs;
use std::ops::Range;
use std::path::Path;

use leaksieve_core::{Code, Filter, HashKind, Key, Result, Sighting};
use sieve_builder::Progress;
use sieve_builder::build::{Outputs, Recipe};
use sieve_builder::download::{Download, RangeBody};

/// Synthetic suffixes and counts.
fn rows(range: u32) -> Vec<(String, u32)> {
    let mut random = fastrand::Rng::with_seed(range.into());
    (0..500).map(|_| (format!("{:032X}000", random.u128(..)), 1000 / random.u32(1..=1000))).collect()
}

fn body(range: u32, rows: &[(String, u32)]) -> RangeBody {
    let text: Vec<String> = rows.iter().map(|(suffix, count)| format!("{suffix}:{count}")).collect();
    RangeBody::parse(range, HashKind::Sha1, text.join("\r\n").as_bytes(), None).unwrap()
}

fn counted() -> Recipe {
    Recipe { counts: true, ..Recipe::new(1e-9, 1, None).unwrap() }
}

fn open(path: &Path, recipe: Recipe, ranges: Range<u32>, force: bool) -> Result<Download> {
    Download::open(Outputs::new(path, recipe, &[], force)?, "mirror", ranges, false)
}

fn append_up_to(download: &mut Download, end: u32) -> Result<()> {
    (download.next_range()..end).try_for_each(|range| download.append(&body(range, &rows(range))))
}

fn complete(path: &Path, recipe: Recipe, ranges: Range<u32>, force: bool) -> Result<u64> {
    let mut download = open(path, recipe, ranges.clone(), force)?;
    append_up_to(&mut download, ranges.end)?;
    Ok(download.finish(&Progress::default())?.header.identity)
}

#[test]
fn a_download_that_is_suspended_or_dropped_ends_as_an_unbroken_one() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (broken, unbroken) = (folder.path().join("broken"), folder.path().join("unbroken"));
    let mut download = open(&broken, counted(), 0..90, false)?;
    append_up_to(&mut download, 37)?;
    assert_eq!(open(&broken, counted(), 0..90, false).err().map(|error| error.code), Some(Code::Busy));
    download.suspend()?;
    assert_eq!(open(&broken, counted(), 0..91, false).err().map(|error| error.code), Some(Code::OptionsChanged));
    let mut download = open(&broken, counted(), 0..90, false)?;
    assert_eq!(download.next_range(), 37);
    append_up_to(&mut download, 80)?;
    drop(download);

    assert_eq!(complete(&broken, counted(), 0..90, false)?, complete(&unbroken, counted(), 0..90, false)?);
    assert_eq!(fs::read_dir(folder.path())?.count(), 2);
    let filter = Filter::open(&broken, false)?;
    for (range, (suffix, count)) in (0..90).flat_map(|range| rows(range).into_iter().map(move |row| (range, row))) {
        let key = Key::from_hex(format!("{range:05X}{suffix}").as_bytes()).unwrap();
        assert_eq!(filter.sight(key)?, Sighting::Counted(count.try_into().unwrap()));
    }
    Ok(())
}

#[test]
fn a_range_out_of_turn_or_a_missing_one_is_an_error() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut download = open(&folder.path().join("out"), counted(), 0..2, false)?;
    assert!(download.append(&body(1, &rows(1))).is_err());
    append_up_to(&mut download, 1)?;
    assert!(download.finish(&Progress::default()).is_err() && !folder.path().join("out").exists());
    Ok(())
}

#[test]
fn a_download_that_may_not_replace_its_output_is_kept() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("out");
    complete(&path, counted(), 0..30, false)?;
    assert_eq!(complete(&path, counted(), 0..10, false).unwrap_err().code, Code::WouldLoseData);
    assert_eq!(Filter::open(&path, false)?.header().entries, 15_000);
    let download = open(&path, counted(), 0..10, true)?;
    assert_eq!((download.next_range(), download.finish(&Progress::default())?.header.entries), (10, 5_000));
    Ok(())
}

#[test]
fn a_filter_cut_to_size_holds_what_it_should_and_notices_a_new_tie() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (path, recipe) = (folder.path().join("out"), Recipe { max_bytes: Some(50_000), ..counted() });
    complete(&path, recipe, 0..30, false)?;
    let download = open(&path, recipe, 0..30, false)?;
    let holds = |body| download.outputs_hold(&[body]);
    assert!((0..30).all(|range| holds(body(range, &rows(range)))));

    let header = Filter::open(&path, false)?.header().clone();
    assert!(header.min_count == 2 && (1..29).contains(&header.ties_end));
    let with_a_tie = |range| body(range, &[rows(range), vec![("7".repeat(35), 1)]].concat());
    assert!(!holds(with_a_tie(0)) && holds(with_a_tie(29)));
    drop(download);
    assert!(!open(&path, counted(), 0..30, false)?.outputs_hold(&[]));
    Ok(())
}
