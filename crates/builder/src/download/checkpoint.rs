//! What a download saves in order to carry on later.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::Result;
use crate::build::Assembled;
use sieve::AtPath;

/// Seeds the CRC, so that a checkpoint from a release that lays it out otherwise reads as damaged. Raise it then.
const LAYOUT: u32 = 1;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Checkpoint {
    /// Each option that shapes the filter, with its value.
    pub options: Vec<(String, String)>,
    /// Seconds since 1970.
    pub began_at: u64,
    pub next_range: u32,
    pub assembled: Assembled,
}

impl Checkpoint {
    /// One that is missing or damaged is none: starting again is always right.
    pub fn load(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let (fields, stored) = bytes.split_last_chunk()?;
        (*stored == checksum(fields)).then(|| borsh::from_slice(fields).ok())?
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = borsh::to_vec(self)?;
        bytes.extend(checksum(&bytes));
        let draft = path.with_extension("new");
        File::create(&draft).and_then(|mut file| file.write_all(&bytes).and_then(|()| file.sync_data())).at(&draft)?;
        fs::rename(&draft, path).at(path)
    }
}

fn checksum(fields: &[u8]) -> [u8; 4] {
    (crc32fast::hash(fields) ^ LAYOUT).to_le_bytes()
}
