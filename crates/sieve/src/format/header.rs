use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use super::geometry::{Geometry, MAX_PAGES, PAGE_BLOCKS};
use super::index::Index;
use crate::{Code, Error, HashKind, Result};

/// The high bit and the line ending show when a file has been passed through a text conversion.
const MAGIC: &[u8; 8] = b"\x89SIEVE\r\n";
const CRC_OFFSET: usize = Header::BYTES - 4;
/// The last second of the year 9999.
pub const MAX_CREATED_AT: u64 = 253_402_300_799;

/// The header's fields in file order. Borsh writes each as a little-endian integer, with no padding.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Header {
    pub version: u32,
    pub result_bits: u8,
    pub partial: bool,
    pub reserved: [u8; 6],
    pub min_count: u32,
    pub entries: u64,
    /// Seconds since 1970.
    pub created_at: u64,
    pub identity: u64,
    pub blocks: u32,
    pub groups: u32,
    pub index_crc: u32,
}

impl Header {
    pub const BYTES: usize = 64;
    pub const VERSION: u32 = 1;

    /// Reads the start of a file. After this, no field can put an offset out of bounds.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if !bytes.starts_with(MAGIC) {
            return Err(Code::NotAFilter.error("not a leaksieve filter"));
        }
        let bytes: &[u8; Self::BYTES] = bytes.first_chunk().ok_or_else(|| damaged("its header is cut short"))?;
        let (checked, crc) = bytes.split_at(CRC_OFFSET);
        let fields = &checked[MAGIC.len()..];
        let version = u32::deserialize(&mut &*fields)?;
        if version != Self::VERSION {
            return Err(Code::UnsupportedVersion.error(format!(
                "the filter has format version {version} and this leaksieve reads version {}; upgrade leaksieve",
                Self::VERSION
            )));
        }
        if crc32fast::hash(checked).to_le_bytes() != crc {
            return Err(damaged("its header fails its checksum"));
        }
        borsh::from_slice(fields).ok().filter(Self::is_possible).ok_or_else(|| damaged("its header is impossible"))
    }

    fn is_possible(&self) -> bool {
        Geometry::new(self.result_bits).is_some()
            && self.reserved == [0; 6]
            && self.created_at <= MAX_CREATED_AT
            && self.pages() <= MAX_PAGES
            && (1..=self.pages()).contains(&self.groups)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = borsh::to_vec(&(MAGIC, self))?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    pub fn hash(&self) -> HashKind {
        HashKind::Sha1
    }

    pub fn has_counts(&self) -> bool {
        false
    }

    pub fn geometry(&self) -> Geometry {
        Geometry::new(self.result_bits).expect("checked when the header was made")
    }

    pub fn pages(&self) -> u32 {
        self.blocks.div_ceil(PAGE_BLOCKS)
    }

    /// Where the index is. The file ends with it.
    pub fn index_range(&self) -> Range<u64> {
        let start = self.geometry().pages_end(self.blocks);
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

pub fn damaged(cause: &str) -> Error {
    Code::Corrupt.error(format!("the filter is damaged or was overwritten: {cause}"))
}
