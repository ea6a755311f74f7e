//! The count records. They belong after the last page, so they wait in a file of their own until that is written.

use borsh::{BorshDeserialize, BorshSerialize};
use leaksieve_core::format::Header;
use leaksieve_core::format::counts::record_checksum;

use super::checksums::{add_to_digest, payload_crc, set_checksum};
use super::scratch::Scratch;
use crate::{Error, Progress, Result};

const RECORDS_PER_READ: usize = 64;

/// What a file of waiting records holds.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct ParkedCounts {
    lengths: Vec<u16>,
    pub bytes: u64,
    /// Of the payload of every record.
    pub digest: u64,
}

impl ParkedCounts {
    pub fn append(&mut self, records: &[Vec<u8>], file: &Scratch) -> Result<()> {
        file.write_at(&records.concat(), self.bytes)?;
        for record in records {
            self.lengths.push(record.len().try_into().map_err(|_| Error::internal())?);
            self.bytes += record.len() as u64;
            self.digest = add_to_digest(self.digest, payload_crc(record));
        }
        Ok(())
    }

    /// Drops whatever `file` holds beyond these records. Fails if it holds something else.
    pub fn rewind(&self, file: &Scratch) -> Result<()> {
        file.set_len(self.bytes)?;
        self.reread(file, 0, |_, _| Ok(()))
    }

    /// Copies the records and their directory to where `header` says they are in `filter`.
    pub fn copy(&self, file: &Scratch, filter: &Scratch, header: &Header, progress: &Progress) -> Result<()> {
        let start = header.counts_range().start;
        self.reread(file, header.identity, |bytes, offset| {
            filter.write_at(bytes, start + offset)?;
            progress.advance(bytes.len() as u64)
        })?;
        let (mut directory, mut offset) = (start.to_le_bytes().to_vec(), start);
        for length in &self.lengths {
            offset += u64::from(*length);
            directory.extend(offset.to_le_bytes());
        }
        filter.write_at(&directory, header.directory_range().start)
    }

    /// Gives `visit` the records with their checksums for `identity`, and fails unless they are those written.
    fn reread(&self, file: &Scratch, identity: u64, mut visit: impl FnMut(&[u8], u64) -> Result<()>) -> Result<()> {
        let (mut bytes, mut offset, mut page, mut digest) = (Vec::new(), 0, 0, 0);
        for lengths in self.lengths.chunks(RECORDS_PER_READ) {
            bytes.resize(lengths.iter().copied().map(usize::from).sum(), 0);
            file.read_at(&mut bytes, offset)?;
            let mut rest = &mut bytes[..];
            for length in lengths {
                let record;
                (record, rest) = rest.split_at_mut(usize::from(*length));
                let crc = payload_crc(record);
                set_checksum(record, record_checksum(crc, identity, page));
                (page, digest) = (page + 1, add_to_digest(digest, crc));
            }
            visit(&bytes, offset)?;
            offset += bytes.len() as u64;
        }
        if digest == self.digest { Ok(()) } else { Err(file.changed()) }
    }
}
