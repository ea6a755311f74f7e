use std::collections::VecDeque;
use std::time::SystemTime;

use borsh::{BorshDeserialize, BorshSerialize};

use super::Staging;
use super::cutter::{Cut, Cutter};
use super::solver::solve_page;
use crate::workers::{Pending, Workers};
use crate::{Code, Key, Phase, Progress, Result};
use sieve::AtPath;
use sieve::format::geometry::{CHECKSUM_BYTES, Extent, Geometry, MAX_PAGES, sector_checksum};
use sieve::format::index::{GROUP_BYTES, page_record};
use sieve::format::ribbon::fingerprint;
use sieve::format::{Header, MAX_CREATED_AT, mix};
use sieve::positioned::{read_exact_at, write_all_at};

/// About a millisecond of solving.
const PAGES_PER_JOB: usize = 8;

/// All that a writer knows beyond the bytes in its file. Saving it lets a later run carry on.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Written {
    cutter: Cutter,
    uncut_keys: Vec<Key>,
    page_records: Vec<u8>,
    entries: u64,
    blocks: u32,
    /// Of the payload of every sector written.
    digest: u64,
}

/// What the header says about the entries.
#[derive(Clone, Copy)]
pub struct Description {
    pub min_count: u32,
    pub partial: bool,
}

struct SolvedPages {
    bytes: Vec<u8>,
    records: Vec<u8>,
    blocks: u32,
}

pub struct Writer {
    staging: Staging,
    geometry: Geometry,
    created_at: u64,
    workers: Workers,
    written: Written,
    next_job: Vec<(Cut, Vec<u64>)>,
    jobs: VecDeque<Pending<SolvedPages>>,
}

impl Writer {
    pub fn new(staging: Staging, geometry: Geometry, workers: Workers) -> Result<Self> {
        let (written, next_job, jobs) = Default::default();
        Ok(Self { staging, geometry, created_at: creation_time()?, workers, written, next_job, jobs })
    }

    /// Carries on from `written`, dropping whatever the file holds beyond it. Fails if the file holds something else.
    pub fn rewind(&mut self, written: Written) -> Result<()> {
        self.next_job.clear();
        self.jobs.clear();
        self.written = written;
        self.staging.file.set_len(self.geometry.pages_end(self.written.blocks)).at(&self.staging.path)?;
        self.reread(|_, _, _| Ok(()))
    }

    /// Adds keys, each greater than all before it.
    pub fn push(&mut self, keys: impl Iterator<Item = Key>) -> Result<()> {
        let mut uncut = std::mem::take(&mut self.written.uncut_keys);
        uncut.extend(keys);
        let mut taken = 0;
        while let Some(cut) = self.written.cutter.cut(&uncut[taken..]) {
            taken += self.queue(cut, &uncut[taken..])?;
        }
        uncut.drain(..taken);
        self.written.uncut_keys = uncut;
        Ok(())
    }

    /// Gets all finished pages onto the disk.
    pub fn sync(&mut self) -> Result<Written> {
        self.write_all_but(0)?;
        self.staging.file.sync_data().at(&self.staging.path)?;
        Ok(self.written.clone())
    }

    /// Completes the file and moves it to the output path.
    pub fn finish(&mut self, description: Description, progress: &Progress) -> Result<Header> {
        let uncut = std::mem::take(&mut self.written.uncut_keys);
        let cut = self.written.cutter.cut_last(&uncut);
        self.queue(cut, &uncut)?;
        self.write_all_but(0)?;

        let Written { cutter, page_records, entries, blocks, digest, .. } = &self.written;
        let index = [cutter.groups.as_slice(), page_records].concat();
        let index_crc = crc32fast::hash(&index);
        let header = Header {
            version: Header::VERSION,
            result_bits: self.geometry.result_bits(),
            partial: description.partial,
            reserved: Default::default(),
            min_count: description.min_count,
            entries: *entries,
            created_at: self.created_at,
            identity: mix(mix(digest ^ entries) ^ u64::from(index_crc)),
            blocks: *blocks,
            groups: (cutter.groups.len() / GROUP_BYTES) as u32,
            index_crc,
        };
        self.seal(header.identity, progress)?;
        self.write_at(&index, header.index_range().start)?;
        self.write_at(&header.to_bytes()?, 0)?;
        progress.advance(0)?;
        self.staging.publish()?;
        Ok(header)
    }

    fn queue(&mut self, cut: Cut, keys: &[Key]) -> Result<usize> {
        if self.written.cutter.pages > MAX_PAGES {
            return Err(Code::BadInput.error("a filter holds at most 16.9 billion entries; use --min-count"));
        }
        let taken = cut.keys;
        self.written.entries += taken as u64;
        self.next_job.push((cut, keys[..taken].iter().copied().map(fingerprint).collect()));
        if self.next_job.len() == PAGES_PER_JOB {
            self.write_all_but(self.workers.backlog())?;
        }
        Ok(taken)
    }

    /// Starts solving the queued pages, then writes the oldest jobs until only `unfinished` remain.
    fn write_all_but(&mut self, unfinished: usize) -> Result<()> {
        let (pages, geometry) = (std::mem::take(&mut self.next_job), self.geometry);
        self.jobs.push_back(self.workers.spawn(move || solve_pages(pages, geometry)));
        while self.jobs.len() > unfinished
            && let Some(job) = self.jobs.pop_front()
        {
            let solved = job.wait()?;
            self.write_at(&solved.bytes, geometry.block_offset(self.written.blocks))?;
            self.written.digest = payload_crcs(&solved.bytes, geometry).fold(self.written.digest, add_to_digest);
            self.written.page_records.extend(solved.records);
            self.written.blocks += solved.blocks;
        }
        Ok(())
    }

    /// Fills in the checksums, which depend on the whole file through its identity. Safe to interrupt and repeat.
    fn seal(&self, identity: u64, progress: &Progress) -> Result<()> {
        progress.begin(Phase::Finishing, Some(self.geometry.pages_end(self.written.blocks)));
        self.reread(|extent, bytes, crcs| {
            let sectors = bytes.chunks_mut(self.geometry.sector_bytes());
            for ((number, sector), &crc) in (extent.first_sector..).zip(sectors).zip(crcs) {
                let checksum_at = sector.len() - CHECKSUM_BYTES;
                sector[checksum_at..].copy_from_slice(&sector_checksum(crc, identity, number));
            }
            self.write_at(bytes, extent.bytes.start)?;
            progress.advance(bytes.len() as u64)
        })
    }

    /// Reads the pages back, and fails unless they are the ones that were written.
    fn reread(&self, mut visit: impl FnMut(&Extent, &mut [u8], &[u32]) -> Result<()>) -> Result<()> {
        let (mut bytes, mut digest) = (Vec::new(), 0);
        for extent in self.geometry.scan(self.written.blocks) {
            bytes.resize(extent.len(), 0);
            read_exact_at(&self.staging.file, &mut bytes, extent.bytes.start).at(&self.staging.path)?;
            let crcs: Vec<u32> = payload_crcs(&bytes, self.geometry).collect();
            digest = crcs.iter().copied().fold(digest, add_to_digest);
            visit(&extent, &mut bytes, &crcs)?;
        }
        if digest != self.written.digest {
            return Err(Code::Corrupt.error("the unfinished filter changed on disk")).at(&self.staging.path);
        }
        Ok(())
    }

    fn write_at(&self, bytes: &[u8], offset: u64) -> Result<()> {
        write_all_at(&self.staging.file, bytes, offset).at(&self.staging.path)
    }
}

fn solve_pages(pages: Vec<(Cut, Vec<u64>)>, geometry: Geometry) -> Result<SolvedPages> {
    let mut solved = SolvedPages { bytes: Vec::new(), records: Vec::new(), blocks: 0 };
    for (cut, fingerprints) in pages {
        let seed = solve_page(&fingerprints, cut.blocks, geometry, &mut solved.bytes)?;
        solved.records.extend(page_record(cut.span, seed));
        solved.blocks += cut.blocks;
    }
    Ok(solved)
}

fn payload_crcs(sectors: &[u8], geometry: Geometry) -> impl Iterator<Item = u32> {
    sectors.chunks(geometry.sector_bytes()).map(|sector| crc32fast::hash(&sector[..sector.len() - CHECKSUM_BYTES]))
}

fn add_to_digest(digest: u64, crc: u32) -> u64 {
    mix(digest ^ u64::from(crc))
}

fn creation_time() -> Result<u64> {
    match std::env::var("SOURCE_DATE_EPOCH") {
        Ok(text) if !text.is_empty() => {
            text.parse().ok().filter(|seconds| *seconds <= MAX_CREATED_AT).ok_or_else(|| {
                Code::InvalidArgument.error("SOURCE_DATE_EPOCH must be a whole number of seconds since 1970")
            })
        }
        _ => Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Filter;

    /// The builder refuses an empty list, but the format allows it.
    #[test]
    fn a_filter_of_nothing_finds_nothing() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let output = folder.path().join("empty");
        let staging = Staging::lock(folder.path().join("staging"), &output, true)?;
        let mut writer = Writer::new(staging, Geometry::for_rate(0.5)?, Workers::new(1)?)?;
        writer.finish(Description { min_count: 1, partial: false }, &Progress::default())?;
        let filter = Filter::open(&output, false)?;
        for number in 0..1000u32 {
            assert!(!filter.contains(Key::of_password(&number.to_le_bytes()))?);
        }
        Ok(())
    }
}
