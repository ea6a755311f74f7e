//! SHA-1, SHA-256, NTLM and CRC-32. Nearly every password fits one block, and padding that directly saves 10 ns over the
//! streaming interface.

#[cfg(not(target_family = "wasm"))]
pub use crc32fast::hash as crc32;
use md4::Md4;
use sha1::{Digest, Sha1};
use sha2::Sha256;

const SHA1_START: [u32; 5] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0];
const SHA256_START: [u32; 8] =
    [0x6a09_e667, 0xbb67_ae85, 0x3c6e_f372, 0xa54f_f53a, 0x510e_527f, 0x9b05_688c, 0x1f83_d9ab, 0x5be0_cd19];
const MAX_SINGLE_BLOCK_BYTES: usize = 55;

/// The first 128 bits of the SHA-1, big-endian.
#[inline(always)]
pub fn sha1_prefix(message: &[u8]) -> u128 {
    prefix::<Sha1, 5>(message, SHA1_START, sha1::block_api::compress)
}

/// The first 128 bits of the SHA-256, big-endian.
#[inline(always)]
pub fn sha256_prefix(message: &[u8]) -> u128 {
    prefix::<Sha256, 8>(message, SHA256_START, sha2::block_api::compress256)
}

/// The MD4 of a password in UTF-16LE, big-endian. A byte that is not UTF-8 stands for its Latin-1 character.
pub fn ntlm(password: &[u8]) -> u128 {
    let mut md4 = Md4::new();
    for chunk in password.utf8_chunks() {
        let units = chunk.valid().encode_utf16().chain(chunk.invalid().iter().copied().map(u16::from));
        units.for_each(|unit| md4.update(unit.to_le_bytes()));
    }
    u128::from_be_bytes(md4.finalize().into())
}

/// It makes its tables when first called. Ready-made, they would add 16 KB to a page's download.
#[cfg(target_family = "wasm")]
pub fn crc32(bytes: &[u8]) -> u32 {
    type Crc = crc::Crc<u32, crc::Table<16>>;
    static CRC: std::sync::LazyLock<Box<Crc>> = std::sync::LazyLock::new(|| Crc::new(&crc::CRC_32_ISO_HDLC).into());
    CRC.checksum(bytes)
}

#[inline(always)]
fn prefix<D: Digest, const WORDS: usize>(
    message: &[u8],
    mut state: [u32; WORDS],
    compress: impl Fn(&mut [u32; WORDS], &[[u8; 64]]),
) -> u128 {
    if message.len() > MAX_SINGLE_BLOCK_BYTES {
        return streamed_prefix::<D>(message);
    }
    let mut block = [0; 64];
    block[..message.len()].copy_from_slice(message);
    block[message.len()] = 0x80;
    block[56..].copy_from_slice(&(message.len() as u64 * 8).to_be_bytes());
    compress(&mut state, std::slice::from_ref(&block));
    state[..4].iter().fold(0, |prefix, word| prefix << 32 | u128::from(*word))
}

#[inline(never)]
fn streamed_prefix<D: Digest>(message: &[u8]) -> u128 {
    let digest = D::digest(message);
    u128::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_agrees_with_the_streaming_interface() {
        let bytes: Vec<u8> = (0..130).collect();
        for length in 0..bytes.len() {
            assert_eq!(sha1_prefix(&bytes[..length]), streamed_prefix::<Sha1>(&bytes[..length]));
            assert_eq!(sha256_prefix(&bytes[..length]), streamed_prefix::<Sha256>(&bytes[..length]));
        }
    }
}
