use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use super::counts::OFFSET_BYTES;
use super::geometry::{Geometry, MAX_PAGES, PAGE_BLOCKS};
use super::index::Index;
use crate::hash::crc32;
use crate::{Code, Error, HashKind, Result};

/// The high bit and the line ending show when a file has been passed through a text conversion.
const MAGIC: &[u8; 8] = b"\x89SIEVE\r\n";
const CRC_BYTES: usize = 4;
const VERSION_1_BYTES: usize = 64;
const MAX_COUNTS_BYTES: u64 = 1 << 40;
/// The last second of the year 9999.
pub const MAX_CREATED_AT: u64 = 253_402_300_799;

/// The header's fields in file order. Borsh writes each as a little-endian integer, with no padding.
///
/// Version 1 ends after `index_crc` and has zeros for `is_ntlm` and `counts`, so it reads as version 2 with the
/// missing fields zero.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Header {
    pub version: u32,
    pub result_bits: u8,
    pub partial: bool,
    pub is_ntlm: bool,
    pub counts: bool,
    pub reserved: [u8; 4],
    /// Entries seen fewer times may have been left out. It is `u32::MAX` if some with no count were.
    pub min_count: u32,
    pub entries: u64,
    /// Seconds since 1970.
    pub created_at: u64,
    pub identity: u64,
    pub blocks: u32,
    pub groups: u32,
    pub index_crc: u32,
    /// Entries seen `min_count - 1` times are held too, in the ranges before this one.
    pub ties_end: u32,
    /// The length of all count records together.
    pub counts_bytes: u64,
    pub request: Request,
}

/// The options that chose a filter's entries, by which a later download knows that it would make the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Request {
    /// 0 for no limit.
    pub max_bytes: u64,
    pub min_count: u32,
    /// The ranges of Have I Been Pwned that it covers. There are none if that is not known.
    pub first_range: u32,
    pub range_count: u32,
}

impl Header {
    /// Enough to parse any version. No filter is shorter.
    pub const BYTES: usize = 96;
    /// The one that is written.
    pub const VERSION: u32 = 2;

    /// Reads the start of a file. After this, no field can put an offset out of bounds.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let cut_short = || damaged("its header is cut short");
        let fields = bytes.strip_prefix(MAGIC).ok_or_else(|| Code::NotAFilter.error("not a leaksieve filter"))?;
        let version = u32::from_le_bytes(*fields.first_chunk().ok_or_else(cut_short)?);
        if !(1..=Self::VERSION).contains(&version) {
            return Err(Code::UnsupportedVersion.error(format!(
                "the filter has format version {version} and this leaksieve reads up to version {}; upgrade leaksieve",
                Self::VERSION
            )));
        }
        let header = bytes.get(..length_in(version)).ok_or_else(cut_short)?;
        let (checked, crc) = header.split_at(header.len() - CRC_BYTES);
        if crc32(checked).to_le_bytes() != crc {
            return Err(damaged("its header fails its checksum"));
        }
        let mut padded = [0; Self::BYTES - CRC_BYTES];
        padded[..checked.len()].copy_from_slice(checked);
        let parsed = borsh::from_slice(&padded[MAGIC.len()..]).ok();
        parsed.filter(Self::is_possible).ok_or_else(|| damaged("its header is impossible"))
    }

    fn is_possible(&self) -> bool {
        Geometry::new(self.result_bits).is_some()
            && self.reserved == [0; 4]
            && (self.version > 1 || !(self.is_ntlm || self.counts))
            && self.counts_bytes <= if self.counts { MAX_COUNTS_BYTES } else { 0 }
            && self.created_at <= MAX_CREATED_AT
            && self.pages() <= MAX_PAGES
            && (1..=self.pages()).contains(&self.groups)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = borsh::to_vec(&(MAGIC, self))?;
        bytes.truncate(length_in(self.version) - CRC_BYTES);
        bytes.extend(crc32(&bytes).to_le_bytes());
        Ok(bytes)
    }

    #[inline]
    pub fn hash(&self) -> HashKind {
        if self.is_ntlm { HashKind::Ntlm } else { HashKind::Sha1 }
    }

    #[inline]
    pub fn has_counts(&self) -> bool {
        self.counts
    }

    pub fn geometry(&self) -> Geometry {
        Geometry::new(self.result_bits).expect("checked when the header was made").after_header(length_in(self.version))
    }

    pub fn pages(&self) -> u32 {
        self.blocks.div_ceil(PAGE_BLOCKS)
    }

    /// Where the count records are. They follow the pages.
    pub fn counts_range(&self) -> Range<u64> {
        let start = self.geometry().pages_end(self.blocks);
        start..start + self.counts_bytes
    }

    /// Where the offsets of the count records are: one for each page, and one for the end.
    pub fn directory_range(&self) -> Range<u64> {
        let start = self.counts_range().end;
        let offsets = if self.counts { u64::from(self.pages()) + 1 } else { 0 };
        start..start + offsets * OFFSET_BYTES as u64
    }

    /// Where the index is. The file ends with it.
    pub fn index_range(&self) -> Range<u64> {
        let start = self.directory_range().end;
        start..start + Index::bytes_for(self.groups, self.pages())
    }

    pub fn file_bytes(&self) -> u64 {
        self.index_range().end
    }

    pub fn check_file_bytes(&self, found: u64) -> Result<()> {
        let expected = self.file_bytes();
        if found == expected {
            Ok(())
        } else {
            Err(damaged(&format!("it has {found} bytes and should have {expected}")))
        }
    }
}

fn length_in(version: u32) -> usize {
    if version == 1 { VERSION_1_BYTES } else { Header::BYTES }
}

#[cold]
pub fn damaged(cause: &str) -> Error {
    Code::Corrupt.error(format!("the filter is damaged or was overwritten: {cause}"))
}
