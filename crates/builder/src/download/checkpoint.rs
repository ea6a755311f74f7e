//! What a download saves in order to carry on later.

use borsh::{BorshDeserialize, BorshSerialize};

use super::plausibility::Plausibility;
use crate::Result;
use crate::build::Assembled;

/// Seeds the CRC, so that a checkpoint from a release that lays it out otherwise reads as damaged. Raise it then.
const LAYOUT: u32 = 3;

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct Checkpoint {
    /// When the service last gave the first ranges as they were saved, in seconds since 1970.
    pub current_at: u64,
    /// Each option that shapes the filters, with its value.
    pub options: Vec<(String, String)>,
    pub next_range: u32,
    /// Of the first ranges. They are the oldest, so they show any change that the service has had since.
    pub first_digests: Vec<u32>,
    pub left_out: Vec<u32>,
    pub plausibility: Plausibility,
    pub assembled: Assembled,
}

impl Checkpoint {
    /// None if it is damaged.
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
