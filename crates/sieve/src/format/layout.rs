use std::num::NonZeroU32;
use std::ops::Range;

use super::counts::{self, MAX_RECORD_BYTES, OFFSET_BYTES, record_checksum};
use super::geometry::{BLOCK_SLOTS, CHECKSUM_BYTES, Extent, Geometry, PAGE_BLOCKS, sector_checksum};
use super::index::Index;
use super::ribbon::{Equation, Ribbon, fingerprint};
use super::{Header, damaged};
use crate::hash::crc32;
use crate::{Error, Key, Result, Sighting};

/// The count records that a pass over a whole file reads at a time.
const SCAN_RECORDS: u32 = 32;

/// Wherever a filter's bytes are: memory, a disk, the system's cache or a server.
pub trait ByteSource {
    /// Besides failing, a source may give up because the bytes are not at hand.
    type Error: From<Error>;
    /// Whether to ask for whole pages, which tell a server less about the key than sectors do.
    const WHOLE_PAGES: bool = false;
    /// Whether the bytes have been verified and cannot change, so that a lookup need not check them.
    const VERIFIED: bool = false;

    /// A lookup asks for under 64 KiB at a time.
    fn read(&mut self, range: Range<u64>) -> std::result::Result<&[u8], Self::Error>;
}

type Answer<T, S> = std::result::Result<T, <S as ByteSource>::Error>;

/// A file's header and index: all that a reader keeps in memory.
pub struct Layout {
    header: Header,
    geometry: Geometry,
    index: Index,
}

/// One key's question, ready to be put to the bytes of its page.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    fingerprint: u64,
    coefficients: u64,
    page: u32,
    start: u16,
}

impl Probe {
    #[inline(always)]
    fn equation(&self) -> Equation {
        Equation { start: self.start.into(), coefficients: self.coefficients }
    }

    /// The one or two blocks that the equation touches.
    #[inline(always)]
    pub(super) fn blocks(&self) -> Range<u32> {
        let block_of = |slot: usize| self.page * PAGE_BLOCKS + (slot / BLOCK_SLOTS) as u32;
        block_of(self.start.into())..block_of(usize::from(self.start) + BLOCK_SLOTS - 1) + 1
    }

    pub(super) fn page(&self) -> u32 {
        self.page
    }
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

    /// Whether the filter holds `key`. It takes one read.
    #[inline(always)]
    pub fn contains<S: ByteSource>(&self, key: Key, source: &mut S) -> Answer<bool, S> {
        self.ask(&self.probe(key), source)
    }

    /// As `contains`, with the count where the filter has counts. That takes two more reads, for a hit alone.
    #[inline(always)]
    pub fn sight<S: ByteSource>(&self, key: Key, source: &mut S) -> Answer<Sighting, S> {
        let probe = self.probe(key);
        Ok(match (self.ask(&probe, source)?, self.header.counts) {
            (false, _) => Sighting::Absent,
            (true, false) => Sighting::Listed,
            (true, true) => Sighting::Counted(self.count_in(self.read_record(probe.page, source)?, &probe)?),
        })
    }

    /// Checks the pages and the counts. `advance` is told of each stretch that is done, in bytes, and may stop it.
    pub fn verify<S: ByteSource>(&self, source: &mut S, mut advance: impl FnMut(u64) -> Result<()>) -> Answer<(), S> {
        for extent in self.geometry.scan(self.header.blocks) {
            self.check(&extent, source.read(extent.bytes.clone())?)?;
            advance(extent.byte_count() as u64)?;
        }
        let counted_pages = if self.header.counts { self.header.pages() } else { 0 };
        for first in (0..counted_pages).step_by(SCAN_RECORDS as usize) {
            let pages = first..counted_pages.min(first + SCAN_RECORDS);
            let records: Vec<_> = self.locate_records(pages.clone(), source)?.collect::<Result<_>>()?;
            let stretch = records[0].start..records[records.len() - 1].end;
            let bytes = read_whole(source, stretch.clone())?;
            for (page, record) in pages.zip(records) {
                let within = (record.start - stretch.start) as usize..(record.end - stretch.start) as usize;
                self.check_record(page, &bytes[within])?;
            }
            advance(bytes.len() as u64)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: Key) -> Probe {
        let (page, seed) = self.index.find(key);
        let fingerprint = fingerprint(key);
        let Equation { start, coefficients } = Ribbon::new(self.slots_in(page), seed).equation(fingerprint);
        Probe { fingerprint, coefficients, page, start: start as u16 }
    }

    #[inline(always)]
    fn slots_in(&self, page: u32) -> usize {
        PAGE_BLOCKS.min(self.header.blocks - page * PAGE_BLOCKS) as usize * BLOCK_SLOTS
    }

    #[inline(always)]
    fn ask<S: ByteSource>(&self, probe: &Probe, source: &mut S) -> Answer<bool, S> {
        let extent = if S::WHOLE_PAGES { self.page_for(probe) } else { self.sectors_for(probe.blocks()) };
        let bytes = source.read(extent.bytes.clone())?;
        if !S::VERIFIED {
            self.check(&extent, bytes)?;
        }
        Ok(self.answer_from_checked(probe, extent.bytes.start, bytes))
    }

    /// The least that holds `blocks`. For a probe that is one sector, or two that adjoin.
    #[inline(always)]
    pub(super) fn sectors_for(&self, blocks: Range<u32>) -> Extent {
        self.geometry.extent(blocks, self.header.blocks)
    }

    fn page_for(&self, probe: &Probe) -> Extent {
        self.sectors_for(probe.page * PAGE_BLOCKS..(probe.page + 1) * PAGE_BLOCKS)
    }

    /// Checks that `bytes` are what this file holds at `extent`.
    pub(super) fn check(&self, extent: &Extent, bytes: &[u8]) -> Result<()> {
        if bytes.len() != extent.byte_count() {
            return Err(damaged("a page is cut short"));
        }
        for (sector, bytes) in (extent.first_sector..).zip(bytes.chunks(self.geometry.sector_bytes())) {
            let (payload, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
            // The error leaves the sector out: its number is part of a password's hash, and errors get logged.
            if sector_checksum(crc32(payload), self.header.identity, sector) != checksum {
                return Err(damaged("a page fails its checksum"));
            }
        }
        Ok(())
    }

    /// `bytes` begin at `offset` in the file.
    #[inline(always)]
    pub(crate) fn answer_from_checked(&self, probe: &Probe, offset: u64, bytes: &[u8]) -> bool {
        let block =
            |block| &bytes[(self.geometry.block_offset(block) - offset) as usize..][..self.geometry.block_bytes()];
        let blocks = probe.blocks();
        self.header.entries > 0
            && probe.equation().holds(block(blocks.start), block(blocks.end - 1), probe.fingerprint as u32)
    }

    /// The checked count record of `page`, without its checksum.
    #[inline(never)]
    pub(super) fn read_record<'s, S: ByteSource>(&self, page: u32, source: &'s mut S) -> Answer<&'s [u8], S> {
        let range = self.locate_records(page..page + 1, source)?.next().ok_or_else(Error::internal)??;
        let record = read_whole(source, range)?;
        if !S::VERIFIED {
            self.check_record(page, record)?;
        }
        Ok(&record[..record.len() - CHECKSUM_BYTES])
    }

    /// Where the directory says that the count records of `pages` are. It has no checksum of its own, because a wrong
    /// offset leads to bytes that fail the record's.
    fn locate_records<S: ByteSource>(
        &self,
        pages: Range<u32>,
        source: &mut S,
    ) -> Answer<impl Iterator<Item = Result<Range<u64>>>, S> {
        let (directory, records) = (self.header.directory_range().start, self.header.counts_range());
        let place_of = |page: u32| directory + u64::from(page) * OFFSET_BYTES as u64;
        let (offsets, _) = read_whole(source, place_of(pages.start)..place_of(pages.end + 1))?.as_chunks();
        Ok(offsets.windows(2).map(move |ends| {
            let (start, end) = (u64::from_le_bytes(ends[0]), u64::from_le_bytes(ends[1]));
            let has_a_possible_length = (CHECKSUM_BYTES as u64..=MAX_RECORD_BYTES).contains(&end.saturating_sub(start));
            if has_a_possible_length && records.start <= start && end <= records.end {
                Ok(start..end)
            } else {
                Err(damaged("the directory of its counts is impossible"))
            }
        }))
    }

    fn check_record(&self, page: u32, record: &[u8]) -> Result<()> {
        let (payload, checksum) = record.split_at(record.len() - CHECKSUM_BYTES);
        if record_checksum(crc32(payload), self.header.identity, page) != checksum {
            return Err(damaged("its counts fail their checksum"));
        }
        Ok(())
    }

    pub(super) fn count_in(&self, record: &[u8], probe: &Probe) -> Result<NonZeroU32> {
        counts::decode(record, probe.fingerprint, probe.equation(), self.slots_in(probe.page))
            .ok_or_else(|| damaged("its counts are impossible"))
    }
}

pub(super) fn read_whole<S: ByteSource>(source: &mut S, range: Range<u64>) -> Answer<&[u8], S> {
    let length = range.end - range.start;
    let bytes = source.read(range)?;
    if bytes.len() as u64 == length { Ok(bytes) } else { Err(damaged("it is cut short").into()) }
}
