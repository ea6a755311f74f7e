//! What a download saves in order to carry on later.

use borsh::{BorshDeserialize, BorshSerialize};

use super::plausibility::Plausibility;
use crate::Result;
use crate::build::Assembled;

/// Seeds the CRC, so that a checkpoint from a release that lays it out otherwise reads as damaged. Raise it then.
const LAYOUT: u32 = 2;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Checkpoint {
    /// Each option that shapes the filter, with its value.
    pub options: Vec<(String, String)>,
    /// Seconds since 1970.
    pub began_at: u64,
    pub next_range: u32,
    pub plausibility: Plausibility,
    pub assembled: Assembled,
}

impl Checkpoint {
    /// One that is damaged is none: starting again is always right.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (fields, stored) = bytes.split_last_chunk()?;
        (*stored == checksum(fields)).then(|| borsh::from_slice(fields).ok())?
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = borsh::to_vec(self)?;
        bytes.extend(checksum(&bytes));
        Ok(bytes)
    }
}

fn checksum(fields: &[u8]) -> [u8; 4] {
    (crc32fast::hash(fields) ^ LAYOUT).to_le_bytes()
}
