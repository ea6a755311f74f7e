//! Sectors and count records both end with a checksum. It depends on the whole file, so it is left blank at first,
//! and a running digest shows meanwhile that what is on disk is what was written.

use leaksieve_core::format::geometry::CHECKSUM_BYTES;
use leaksieve_core::format::mix;

pub fn payload_crc(piece: &[u8]) -> u32 {
    crc32fast::hash(&piece[..piece.len() - CHECKSUM_BYTES])
}

pub fn set_checksum(piece: &mut [u8], checksum: [u8; CHECKSUM_BYTES]) {
    let payload_bytes = piece.len() - CHECKSUM_BYTES;
    piece[payload_bytes..].copy_from_slice(&checksum);
}

pub fn add_to_digest(digest: u64, crc: u32) -> u64 {
    mix(digest ^ u64::from(crc))
}
