//! Where things are. A block holds 64 slots, a sector is a few blocks and their checksum, and a page is the 64 blocks
//! that solve one set of keys. Blocks and sectors are numbered through the whole file.

use std::ops::{Range, RangeInclusive};

use super::{Header, mix};
use crate::{Code, Result};

pub const BLOCK_SLOTS: usize = 64;
pub const PAGE_BLOCKS: u32 = 64;
pub const PAGE_SLOTS: usize = PAGE_BLOCKS as usize * BLOCK_SLOTS;
/// About 17 billion entries. The limit bounds what a header can make a reader allocate.
pub const MAX_PAGES: u32 = 1 << 22;
pub const CHECKSUM_BYTES: usize = 4;
const RESULT_BITS: RangeInclusive<u8> = 4..=32;
/// The sectors that a pass over a whole file reads at a time.
const SCAN_SECTORS: u32 = 64;

/// The sizes that follow from the false-positive rate, 2^-`result_bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    result_bits: u8,
    header_bytes: u8,
}

impl Geometry {
    pub fn new(result_bits: u8) -> Option<Self> {
        RESULT_BITS.contains(&result_bits).then_some(Self { result_bits, header_bytes: Header::BYTES as u8 })
    }

    /// As it is in a file whose header has another length than today's.
    pub(super) fn after_header(self, header_bytes: usize) -> Self {
        Self { header_bytes: header_bytes as u8, ..self }
    }

    /// The smallest geometry whose rate is no higher than `rate`.
    pub fn for_rate(rate: f64) -> Result<Self> {
        let mut geometries = RESULT_BITS.filter_map(Self::new);
        geometries.find(|geometry| geometry.rate() <= rate && rate < 1.0).ok_or_else(|| {
            Code::InvalidArgument.error("the false-positive rate must be below 1 and at least 2^-32 (2.33e-10)")
        })
    }

    pub fn result_bits(self) -> u8 {
        self.result_bits
    }

    pub fn rate(self) -> f64 {
        1.0 / (1u64 << self.result_bits) as f64
    }

    pub fn block_bytes(self) -> usize {
        usize::from(self.result_bits) * 8
    }

    /// Sectors are about 1 KiB: half the time of a whole page to read, for under 0.5% in checksums.
    fn sector_shift(self) -> u32 {
        if self.result_bits < 14 { 4 } else { 3 }
    }

    pub fn sector_payload_bytes(self) -> usize {
        self.block_bytes() << self.sector_shift()
    }

    pub fn sector_bytes(self) -> usize {
        self.sector_payload_bytes() + CHECKSUM_BYTES
    }

    pub fn sector_of(self, block: u32) -> u32 {
        block >> self.sector_shift()
    }

    #[inline]
    pub fn block_offset(self, block: u32) -> u64 {
        let checksums = u64::from(self.sector_of(block)) * CHECKSUM_BYTES as u64;
        u64::from(self.header_bytes) + u64::from(block) * self.block_bytes() as u64 + checksums
    }

    /// Where the pages end in a file of `blocks` blocks. Its last sector may be short.
    #[inline]
    pub fn pages_end(self, blocks: u32) -> u64 {
        let short_sector = !blocks.is_multiple_of(1 << self.sector_shift());
        self.block_offset(blocks) + if short_sector { CHECKSUM_BYTES as u64 } else { 0 }
    }

    /// The whole sectors that hold `wanted`, in a file of `blocks` blocks.
    #[inline]
    pub fn extent(self, wanted: Range<u32>, blocks: u32) -> Extent {
        let first_sector = self.sector_of(wanted.start);
        let end = wanted.end.next_multiple_of(1 << self.sector_shift()).min(blocks);
        Extent { first_sector, bytes: self.block_offset(first_sector << self.sector_shift())..self.pages_end(end) }
    }

    /// Extents that cover a file of `blocks` blocks, in order.
    pub fn scan(self, blocks: u32) -> impl Iterator<Item = Extent> {
        let step = SCAN_SECTORS << self.sector_shift();
        (0..blocks).step_by(step as usize).map(move |block| self.extent(block..block + step, blocks))
    }
}

/// A run of whole sectors.
#[derive(Clone, Debug)]
pub struct Extent {
    pub first_sector: u32,
    pub bytes: Range<u64>,
}

impl Extent {
    pub fn byte_count(&self) -> usize {
        (self.bytes.end - self.bytes.start) as usize
    }
}

/// Ties a sector's CRC to its file and its place, so that a file overwritten while open is never read against the
/// old index.
pub fn sector_checksum(payload_crc: u32, identity: u64, sector: u32) -> [u8; CHECKSUM_BYTES] {
    (payload_crc ^ mix(identity.wrapping_add(u64::from(sector))) as u32).to_le_bytes()
}
