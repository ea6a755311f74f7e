use std::time::SystemTime;

use borsh::{BorshDeserialize, BorshSerialize};
use leaksieve_core::HashKind;
use leaksieve_core::format::geometry::{MAX_PAGES, sector_checksum};
use leaksieve_core::format::index::GROUP_BYTES;
use leaksieve_core::format::ribbon::fingerprint;
use leaksieve_core::format::{Header, MAX_CREATED_AT, Request, mix};

use super::checksums::{add_to_digest, payload_crc, set_checksum};
use super::cutter::{Cut, Cutter};
use super::page::{Page, SolvedPages, solve_pages};
use super::parked::ParkedCounts;
use super::{Recipe, Scratch, Staging};
use crate::build::Entry;
use crate::workers::{JobQueue, Workers};
use crate::{Code, Key, Phase, Progress, Result};

/// About a millisecond of solving.
const PAGES_PER_JOB: usize = 8;

/// All that a writer knows beyond the bytes in its files. Saving it lets a later run carry on.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Written {
    cutter: Cutter,
    uncut_keys: Vec<Key>,
    /// Empty unless counts are stored.
    uncut_counts: Vec<u32>,
    index_records: Vec<u8>,
    entries: u64,
    blocks: u32,
    /// Of the payload of every sector written.
    digest: u64,
    counts: ParkedCounts,
}

/// What the header says about the choice of entries.
#[derive(Clone, Copy, Default)]
pub struct Description {
    pub min_count: u32,
    pub ties_end: u32,
    pub partial: bool,
    pub request: Request,
}

pub struct Writer {
    staging: Staging,
    /// Where count records wait, if counts are stored.
    parking: Option<Scratch>,
    recipe: Recipe,
    created_at: u64,
    written: Written,
    next_job: Vec<Page>,
    jobs: JobQueue<SolvedPages>,
}

impl Writer {
    pub fn new(staging: Staging, parking: Option<Scratch>, recipe: Recipe, workers: &Workers) -> Result<Self> {
        let (written, next_job) = Default::default();
        Ok(Self {
            staging,
            parking,
            recipe,
            created_at: creation_time()?,
            written,
            next_job,
            jobs: JobQueue::new(workers),
        })
    }

    /// Carries on from `written`, dropping whatever the files hold beyond it. Fails if they hold something else.
    pub fn rewind(&mut self, written: Written) -> Result<()> {
        self.next_job.clear();
        self.jobs.clear();
        self.written = written;
        self.staging.scratch.set_len(self.recipe.geometry.pages_end(self.written.blocks))?;
        self.parking.iter().try_for_each(|parking| self.written.counts.rewind(parking))?;
        self.reread(0, |_, _| Ok(()))
    }

    /// Adds entries, each with a greater key than all before it.
    pub fn push(&mut self, entries: &[Entry]) -> Result<()> {
        self.written.uncut_keys.extend(entries.iter().map(|entry| entry.key()));
        if self.recipe.counts {
            self.written.uncut_counts.extend(entries.iter().map(|entry| entry.rank()));
        }
        let mut taken = 0;
        while let Some(cut) = self.written.cutter.cut(&self.written.uncut_keys[taken..]) {
            taken += self.queue(cut, taken)?;
        }
        self.written.uncut_keys.drain(..taken);
        if self.recipe.counts {
            self.written.uncut_counts.drain(..taken);
        }
        Ok(())
    }

    /// The bytes that counts have taken for each entry so far.
    pub fn count_bytes_per_entry(&self) -> f64 {
        self.written.counts.bytes as f64 / self.written.entries.max(1) as f64
    }

    /// Gets all finished pages onto the disk.
    pub fn sync(&mut self) -> Result<Written> {
        self.write_all()?;
        self.staging.scratch.sync()?;
        self.parking.iter().try_for_each(Scratch::sync)?;
        Ok(self.written.clone())
    }

    /// Writes the last page, and gives the header that the file would have. Only `complete` or `rewind` may follow.
    pub fn close(&mut self, description: Description) -> Result<Header> {
        let cut = self.written.cutter.cut_last(&self.written.uncut_keys);
        self.queue(cut, 0)?;
        self.write_all()?;

        let Written { cutter, entries, blocks, digest, counts, .. } = &self.written;
        let index_crc = crc32fast::hash(&self.index());
        let is_ntlm = self.recipe.hash == HashKind::Ntlm;
        let contents = [*entries, index_crc.into(), counts.digest, is_ntlm.into()];
        Ok(Header {
            version: Header::VERSION,
            result_bits: self.recipe.geometry.result_bits(),
            partial: description.partial,
            is_ntlm,
            counts: self.recipe.counts,
            reserved: Default::default(),
            min_count: description.min_count,
            entries: *entries,
            created_at: self.created_at,
            identity: contents.into_iter().fold(*digest, |identity, part| mix(identity ^ part)),
            blocks: *blocks,
            groups: (cutter.groups.len() / GROUP_BYTES) as u32,
            index_crc,
            ties_end: description.ties_end,
            counts_bytes: counts.bytes,
            request: description.request,
        })
    }

    /// Writes the checksums, the index and the header. It is safe to interrupt and repeat.
    pub fn complete(&mut self, header: &Header, progress: &Progress) -> Result<()> {
        let file = &self.staging.scratch;
        progress.begin(Phase::Finishing, Some(header.counts_range().end));
        self.reread(header.identity, |bytes, offset| {
            file.write_at(bytes, offset)?;
            progress.advance(bytes.len() as u64)
        })?;
        self.parking.iter().try_for_each(|parking| self.written.counts.copy(parking, file, header, progress))?;
        file.write_at(&self.index(), header.index_range().start)?;
        file.write_at(&header.to_bytes()?, 0)?;
        file.sync()?;
        progress.advance(0)
    }

    /// Moves the completed file to the output path.
    pub fn publish(&mut self) -> Result<()> {
        self.staging.publish()
    }

    fn index(&self) -> Vec<u8> {
        [&self.written.cutter.groups[..], &self.written.index_records].concat()
    }

    /// Makes a page of the uncut keys from `first` on, and returns how many it took.
    fn queue(&mut self, cut: Cut, first: usize) -> Result<usize> {
        if self.written.cutter.pages > MAX_PAGES {
            return Err(Code::BadInput.error("a filter holds at most 16.9 billion entries").cure("give {minCount}"));
        }
        let taken = first..first + cut.keys;
        let fingerprints = self.written.uncut_keys[taken.clone()].iter().copied().map(fingerprint).collect();
        let counts = self.recipe.counts.then(|| self.written.uncut_counts[taken.clone()].to_vec());
        self.next_job.push(Page { cut, fingerprints, counts });
        if self.next_job.len() == PAGES_PER_JOB {
            if self.jobs.is_full() {
                self.write_oldest_job()?;
            }
            self.start_job();
        }
        Ok(taken.len())
    }

    fn start_job(&mut self) {
        let (pages, geometry) = (std::mem::take(&mut self.next_job), self.recipe.geometry);
        self.jobs.push(move || solve_pages(pages, geometry));
    }

    fn write_all(&mut self) -> Result<()> {
        self.start_job();
        while !self.jobs.is_empty() {
            self.write_oldest_job()?;
        }
        Ok(())
    }

    fn write_oldest_job(&mut self) -> Result<()> {
        let Some(solved) = self.jobs.pop().transpose()? else { return Ok(()) };
        let (written, geometry) = (&mut self.written, self.recipe.geometry);
        self.staging.scratch.write_at(&solved.sectors, geometry.block_offset(written.blocks))?;
        let crcs = solved.sectors.chunks(geometry.sector_bytes()).map(payload_crc);
        written.digest = crcs.fold(written.digest, add_to_digest);
        written.index_records.extend(solved.index_records);
        written.blocks += solved.blocks;
        written.entries += solved.entries;
        self.parking.iter().try_for_each(|parking| written.counts.append(&solved.count_records, parking))
    }

    /// Gives `visit` the sectors with their checksums for `identity`, and fails unless they are those written.
    fn reread(&self, identity: u64, mut visit: impl FnMut(&[u8], u64) -> Result<()>) -> Result<()> {
        let (mut bytes, mut digest, geometry) = (Vec::new(), 0, self.recipe.geometry);
        for extent in geometry.scan(self.written.blocks) {
            bytes.resize(extent.byte_count(), 0);
            self.staging.scratch.read_at(&mut bytes, extent.bytes.start)?;
            for (number, sector) in (extent.first_sector..).zip(bytes.chunks_mut(geometry.sector_bytes())) {
                let crc = payload_crc(sector);
                set_checksum(sector, sector_checksum(crc, identity, number));
                digest = add_to_digest(digest, crc);
            }
            visit(&bytes, extent.bytes.start)?;
        }
        if digest == self.written.digest { Ok(()) } else { Err(self.staging.scratch.changed()) }
    }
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
    use leaksieve_core::Sighting;

    use super::*;
    use crate::Filter;

    /// The builder refuses an empty list, but the format allows it.
    #[test]
    fn a_filter_of_nothing_finds_nothing() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let output = folder.path().join("empty");
        let staging = Staging::lock(folder.path().join("staging"), &output, true)?;
        let recipe = Recipe { counts: true, ..Recipe::new(0.5, 1, None)? };
        let mut writer = Writer::new(staging, Some(Scratch::beside(&output)?), recipe, &Workers::new(1)?)?;
        let header = writer.close(Description::default())?;
        writer.complete(&header, &Progress::default())?;
        writer.publish()?;
        let filter = Filter::open(&output, false)?;
        for number in 0..1000u32 {
            assert_eq!(filter.sight(Key::of_password(&number.to_le_bytes()))?, Sighting::Absent);
        }
        Ok(())
    }
}
