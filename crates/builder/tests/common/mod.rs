use std::fs;
use std::path::Path;
use std::sync::Arc;

use leaksieve_core::format::Header;
use leaksieve_core::{Key, Result};
use sieve_builder::build::{Options, Recipe, Summary, build};
use sieve_builder::list::Input;

/// Synthetic hashes, as the 96-bit numbers that begin them.
pub fn random_hashes(count: usize, seed: u64) -> Vec<u128> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.u128(..) >> 32).collect()
}

pub fn hex(hash: u128) -> String {
    format!("{hash:024X}0000000000000000")
}

pub fn key(hash: u128) -> Key {
    let mut digest = [0; 20];
    digest[..16].copy_from_slice(&(hash << 32).to_be_bytes());
    Key::of_digest(&digest)
}

pub fn lines(hashes: &[u128]) -> String {
    hashes.iter().map(|hash| hex(*hash) + "\n").collect()
}

/// Builds a filter of `texts` at a rate of 2^-`bits`, and gives its bytes with the creation time left out.
pub fn build_texts(texts: &[String], bits: i32, adjust: impl FnOnce(&mut Options)) -> Result<(Vec<u8>, Summary)> {
    let folder = tempfile::tempdir()?;
    let write = |(index, text)| {
        let path = folder.path().join(format!("list-{index}"));
        fs::write(&path, text).unwrap();
        Input::Path(path)
    };
    let inputs = texts.iter().enumerate().map(write).collect();
    let mut options = Options::new(inputs, folder.path().join("out"), Recipe::new(2f64.powi(-bits), 1, None)?);
    adjust(&mut options);
    let summary = build(&options, &Arc::default())?;
    assert_eq!(fs::read_dir(folder.path())?.count(), texts.len() + 1, "a temporary file was left");
    Ok((without_time(&options.output), summary))
}

fn without_time(path: &Path) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    let header = Header { created_at: 0, ..Header::parse(&bytes).unwrap() };
    bytes[..Header::BYTES].copy_from_slice(&header.to_bytes().unwrap());
    bytes
}
