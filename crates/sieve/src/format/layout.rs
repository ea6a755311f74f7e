use std::ops::Range;

use super::geometry::{BLOCK_SLOTS, CHECKSUM_BYTES, Extent, Geometry, PAGE_BLOCKS, sector_checksum};
use super::index::Index;
use super::ribbon::{Equation, Ribbon, fingerprint};
use super::{Header, damaged};
use crate::{Error, Key, Result, Sighting};

/// Wherever a filter's bytes are: a disk, the system's cache or a server.
pub trait ByteSource {
    /// Besides failing, a source may give up because the bytes are not at hand.
    type Error: From<Error>;
    /// Whether to ask for whole pages, which tell a server less about the key than sectors do.
    const WHOLE_PAGES: bool = false;

    fn read(&mut self, range: Range<u64>) -> std::result::Result<&[u8], Self::Error>;
}

/// A file's header and index: all that a reader keeps in memory.
pub struct Layout {
    header: Header,
    geometry: Geometry,
    index: Index,
}

/// One key's question, ready to be put to the bytes of its page.
pub struct Probe {
    equation: Equation,
    /// The one or two blocks that the equation touches.
    blocks: Range<u32>,
}

impl Layout {
    pub fn new(header: Header, index: Vec<u8>) -> Result<Self> {
        Ok(Self { geometry: header.geometry(), index: Index::parse(&header, index)?, header })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn memory_bytes(header: &Header) -> usize {
        size_of::<Self>() + Index::memory_bytes(header)
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Probe {
        let (page, seed) = self.index.find(key);
        let first_block = page * PAGE_BLOCKS;
        let equation = Ribbon::new(PAGE_BLOCKS.min(self.header.blocks - first_block), seed).equation(fingerprint(key));
        let block_of = |slot: usize| first_block + (slot / BLOCK_SLOTS) as u32;
        Probe { equation, blocks: block_of(equation.start)..block_of(equation.start + BLOCK_SLOTS - 1) + 1 }
    }

    /// Whether the filter holds `key`. It takes one read.
    #[inline]
    pub fn contains<S: ByteSource>(&self, key: Key, source: &mut S) -> std::result::Result<bool, S::Error> {
        let probe = self.probe(key);
        let extent = if S::WHOLE_PAGES { self.page_for(&probe) } else { self.sectors_for(&probe) };
        Ok(self.answer(&probe, &extent, source.read(extent.bytes.clone())?)?)
    }

    /// As `contains`, with the count where the filter has counts.
    #[inline]
    pub fn sight<S: ByteSource>(&self, key: Key, source: &mut S) -> std::result::Result<Sighting, S::Error> {
        Ok(if self.contains(key, source)? { Sighting::Listed } else { Sighting::Absent })
    }

    /// The least that answers `probe`: one sector of its page, or two that adjoin.
    pub fn sectors_for(&self, probe: &Probe) -> Extent {
        self.geometry.extent(probe.blocks.clone(), self.header.blocks)
    }

    /// The whole page of `probe`. Asking a server for this tells it less about the key.
    pub fn page_for(&self, probe: &Probe) -> Extent {
        let first_block = probe.blocks.start / PAGE_BLOCKS * PAGE_BLOCKS;
        self.geometry.extent(first_block..first_block + PAGE_BLOCKS, self.header.blocks)
    }

    pub fn scan(&self) -> impl Iterator<Item = Extent> {
        self.geometry.scan(self.header.blocks)
    }

    /// Checks that `bytes` are what this file holds at `extent`.
    pub fn check(&self, extent: &Extent, bytes: &[u8]) -> Result<()> {
        if bytes.len() != extent.len() {
            return Err(damaged("a page is cut short"));
        }
        for (sector, bytes) in (extent.first_sector..).zip(bytes.chunks(self.geometry.sector_bytes())) {
            let (payload, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
            // The error leaves the sector out: its number is part of a password's hash, and errors get logged.
            if sector_checksum(crc32fast::hash(payload), self.header.identity, sector) != checksum {
                return Err(damaged("a page fails its checksum"));
            }
        }
        Ok(())
    }

    /// Checks `bytes`, read from the extent that was given for `probe`, and answers from them.
    pub fn answer(&self, probe: &Probe, extent: &Extent, bytes: &[u8]) -> Result<bool> {
        self.check(extent, bytes)?;
        Ok(self.answer_from_checked(probe, extent.bytes.start, bytes))
    }

    #[inline(always)]
    pub fn answer_from_checked(&self, probe: &Probe, offset: u64, bytes: &[u8]) -> bool {
        let block =
            |block| &bytes[(self.geometry.block_offset(block) - offset) as usize..][..self.geometry.block_bytes()];
        self.header.entries > 0 && probe.equation.holds(block(probe.blocks.start), block(probe.blocks.end - 1))
    }
}
