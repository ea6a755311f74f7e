use borsh::{BorshDeserialize, BorshSerialize};
use wide::u8x16;

use crate::hash::{ntlm, sha1_prefix};
use crate::{Code, Error, Result};

/// The hash that a filter's keys are cut from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HashKind {
    #[default]
    Sha1,
    Ntlm,
}

impl HashKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Sha1 => "sha1",
            Self::Ntlm => "ntlm",
        }
    }

    #[inline]
    pub fn key_of_password(self, password: &[u8]) -> Key {
        match self {
            Self::Sha1 => Key::of_password(password),
            Self::Ntlm => Key(ntlm(password) >> 32),
        }
    }

    /// Reads a whole hash, in either case.
    #[inline]
    pub fn key_of_hex(self, digits: &[u8]) -> Result<Key> {
        let key = match self {
            Self::Sha1 => Key::from_hex(digits),
            Self::Ntlm => Key::from_leading_hex::<32>(digits).filter(|_| digits.len() == 32),
        };
        key.ok_or_else(|| self.wrong_hash())
    }

    #[inline]
    pub fn key_of_digest(self, digest: &[u8]) -> Result<Key> {
        match (self, digest.len(), digest.first_chunk()) {
            (Self::Sha1, 20, Some(start)) | (Self::Ntlm, 16, Some(start)) => Ok(Key(u128::from_be_bytes(*start) >> 32)),
            _ => Err(self.wrong_hash()),
        }
    }

    fn wrong_hash(self) -> Error {
        Code::InvalidArgument.error(match self {
            Self::Sha1 => "the filter holds SHA-1 hashes, which are 40 hex digits or 20 bytes",
            Self::Ntlm => "the filter holds NTLM hashes, which are 32 hex digits or 16 bytes",
        })
    }
}

impl std::str::FromStr for HashKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = [Self::Sha1, Self::Ntlm].into_iter().find(|hash| hash.as_str() == name);
        known.ok_or_else(|| Code::InvalidArgument.error("the hash must be sha1 or ntlm"))
    }
}

/// The first 96 bits of a hash, as a big-endian number, so that keys sort as hashes do.
///
/// 64 bits would be too few: among 2^31 entries, chance matches would add 2^-33 to the false-positive rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Key(pub u128);

impl Key {
    pub const BYTES: usize = 12;
    /// Greater than every real key.
    pub const END: Self = Self(1 << 96);
    /// The bits below the five hex digits that name a range of Have I Been Pwned.
    const SUFFIX_BITS: u32 = 76;

    /// By SHA-1.
    #[inline]
    pub fn of_password(password: &[u8]) -> Self {
        Self(sha1_prefix(password) >> 32)
    }

    #[inline]
    pub fn of_digest(sha1: &[u8; 20]) -> Self {
        Self(u128::from_be_bytes(std::array::from_fn(|index| sha1[index])) >> 32)
    }

    /// Reads exactly 40 hex digits, in either case.
    pub fn from_hex(text: &[u8]) -> Option<Self> {
        Self::from_leading_hex::<40>(text).filter(|_| text.len() == 40)
    }

    /// Reads the first 96 bits of `text`, if it begins with `DIGITS` hex digits.
    ///
    /// This is the inner loop of a build. It is free of branches, which a general hex decoder is not at this length.
    #[inline(always)]
    pub fn from_leading_hex<const DIGITS: usize>(text: &[u8]) -> Option<Self> {
        let digits = text.first_chunk::<DIGITS>()?;
        let (words, _) = digits.as_chunks::<8>();
        let value = words[..3].iter().fold(0, |value, word| value << 32 | u128::from(decode_eight_digits(*word)));
        let faults = hex_faults(digits.first_chunk()?)
            | hex_faults(digits[16.min(DIGITS - 16)..].first_chunk()?)
            | hex_faults(digits.last_chunk()?);
        (faults == u8x16::ZERO).then_some(Self(value))
    }

    /// The key whose hash is the five digits of `range` followed by this one's.
    pub fn in_range(self, range: u32) -> Self {
        Self(u128::from(range) << Self::SUFFIX_BITS | self.0 >> 20)
    }

    pub fn range(self) -> u32 {
        (self.0 >> Self::SUFFIX_BITS) as u32
    }
}

/// Zero in each place that holds a hex digit.
#[inline(always)]
fn hex_faults(bytes: &[u8; 16]) -> u8x16 {
    let outside =
        |bytes: u8x16, first: u8, last: u8| (bytes - u8x16::splat(first)).saturating_sub(u8x16::splat(last - first));
    let bytes = u8x16::from(*bytes);
    outside(bytes, b'0', b'9').min(outside(bytes | u8x16::splat(0x20), b'a', b'f'))
}

#[inline(always)]
fn decode_eight_digits(digits: [u8; 8]) -> u32 {
    let text = u64::from_be_bytes(digits);
    // A letter has bit 6 set, and its low four bits are nine short of its value.
    let nibbles = (text & 0x0f0f_0f0f_0f0f_0f0f) + (text >> 6 & 0x0101_0101_0101_0101) * 9;
    let bytes = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
    let pairs = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
    (pairs | pairs >> 16) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASSWORD: &str = "5BAA61E4C9B93F3F0682250B6CF8331B7EE68FD8";

    #[test]
    fn a_password_and_its_hash_give_one_key() {
        let key = Key::of_password(b"password");
        assert_eq!(key, Key(0x5BAA_61E4_C9B9_3F3F_0682_250B));
        assert_eq!(Key::from_hex(PASSWORD.as_bytes()), Some(key));
        assert_eq!(Key::from_hex(PASSWORD.to_lowercase().as_bytes()), Some(key));
        assert_eq!(Key::from_leading_hex::<35>(&PASSWORD.as_bytes()[5..]).unwrap().in_range(0x5BAA6), key);
    }

    #[test]
    fn ntlm_is_md4_of_utf16_and_each_kind_refuses_the_other() -> Result<()> {
        const TEST: &[u8] = b"0CB6948805F797BF2A82807973B89537";
        assert_eq!(HashKind::Ntlm.key_of_password(b"test"), HashKind::Ntlm.key_of_hex(TEST)?);
        assert_eq!(
            Key::from_leading_hex::<27>(&TEST[5..]).unwrap().in_range(0x0CB69),
            HashKind::Ntlm.key_of_hex(TEST)?
        );
        assert!(HashKind::Sha1.key_of_hex(TEST).is_err() && HashKind::Ntlm.key_of_hex(PASSWORD.as_bytes()).is_err());
        assert!(HashKind::Sha1.key_of_digest(&[0; 16]).is_err() && HashKind::Ntlm.key_of_digest(&[0; 20]).is_err());
        Ok(())
    }

    #[test]
    fn any_byte_but_a_hex_digit_is_refused_at_every_position() {
        for position in 0..40 {
            for byte in 0..=u8::MAX {
                let mut text = PASSWORD.as_bytes().to_vec();
                text[position] = byte;
                assert_eq!(Key::from_hex(&text).is_some(), byte.is_ascii_hexdigit());
            }
        }
    }
}
