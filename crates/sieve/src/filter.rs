//! A filter file in memory or on disk.

#[cfg(feature = "files")]
mod disk;

use std::borrow::Cow;
use std::ops::Range;

use multiversion::multiversion;

use crate::format::{ByteSource, Header, Layout};
use crate::{Error, Key, Result, Sighting};

/// Files up to this size are read whole, which keeps any filter opened with defaults under 2 MB.
const SMALL_FILE_BYTES: u64 = 1_980_000;

pub struct Filter {
    layout: Layout,
    storage: Storage,
}

enum Storage {
    /// The whole file, checked once.
    Memory(Cow<'static, [u8]>),
    /// Checked at each read, since anyone may write to it.
    #[cfg(feature = "files")]
    Disk(disk::OpenFile),
}

impl Filter {
    #[cfg(feature = "builtin")]
    pub fn builtin() -> Result<Self> {
        Self::from_static(include_bytes!("../data/builtin.sieve"))
    }

    /// The pages are trusted like the code they ship with, and so are not read until a lookup needs them.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self> {
        Self::in_memory(bytes.into())
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let filter = Self::in_memory(bytes.into())?;
        filter.verify(|_| Ok(()))?;
        Ok(filter)
    }

    fn in_memory(bytes: Cow<'static, [u8]>) -> Result<Self> {
        let header = Header::parse(&bytes)?;
        header.check_file_bytes(bytes.len() as u64)?;
        let index = bytes[header.index_range().start as usize..].to_vec();
        Ok(Self { layout: Layout::new(header, index)?, storage: Storage::Memory(bytes) })
    }

    pub fn header(&self) -> &Header {
        self.layout.header()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn is_on_disk(&self) -> bool {
        !matches!(self.storage, Storage::Memory(_))
    }

    pub fn memory_bytes(&self) -> usize {
        memory_bytes(self.header(), self.is_on_disk())
    }

    /// What `memory_bytes` will be for a file opened with defaults.
    pub fn memory_bytes_when_opened(header: &Header) -> usize {
        memory_bytes(header, header.file_bytes() > SMALL_FILE_BYTES)
    }

    /// It never reads counts.
    #[inline]
    pub fn contains(&self, key: Key) -> Result<bool> {
        match &self.storage {
            Storage::Memory(bytes) => Ok(contains_in_memory(&self.layout, bytes, key)),
            #[cfg(feature = "files")]
            Storage::Disk(file) => file.contains(&self.layout, key),
        }
    }

    /// Whether it holds `key`, and how often that was seen where the filter has counts.
    #[inline]
    pub fn sight(&self, key: Key) -> Result<Sighting> {
        match &self.storage {
            Storage::Memory(bytes) => sight_in_memory(&self.layout, bytes, key),
            #[cfg(feature = "files")]
            Storage::Disk(file) => file.sight(&self.layout, key),
        }
    }

    /// As `sight`, for many keys in any order. On disk, the more there are, the more of them share a read.
    pub fn sight_all(&self, keys: &[Key]) -> Result<Vec<Sighting>> {
        match &self.storage {
            Storage::Memory(bytes) => keys.iter().map(|key| sight_in_memory(&self.layout, bytes, *key)).collect(),
            #[cfg(feature = "files")]
            Storage::Disk(file) => file.sight_all(&self.layout, keys),
        }
    }

    /// Checks every byte of the file. `advance` is told of each stretch that is done, in bytes, and may stop it.
    pub fn verify(&self, advance: impl FnMut(u64) -> Result<()>) -> Result<()> {
        match &self.storage {
            Storage::Memory(bytes) => self.layout.verify(&mut InMemory(bytes), advance),
            #[cfg(feature = "files")]
            Storage::Disk(file) => file.verify(&self.layout, advance),
        }
    }
}

fn memory_bytes(header: &Header, is_on_disk: bool) -> usize {
    Layout::memory_bytes(header) + if is_on_disk { 0 } else { header.file_bytes() as usize }
}

/// A whole file, whose length has been checked.
struct InMemory<'a>(&'a [u8]);

impl ByteSource for InMemory<'_> {
    type Error = Error;
    const VERIFIED: bool = true;

    #[inline(always)]
    fn read(&mut self, range: Range<u64>) -> Result<&[u8]> {
        Ok(&self.0[range.start as usize..range.end as usize])
    }
}

#[multiversion(targets("x86_64+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt", "x86_64+bmi1+bmi2+popcnt"))]
fn sight_in_memory(layout: &Layout, file: &[u8], key: Key) -> Result<Sighting> {
    layout.sight(key, &mut InMemory(file))
}

#[multiversion(targets("x86_64+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt", "x86_64+bmi1+bmi2+popcnt"))]
fn contains_in_memory(layout: &Layout, file: &[u8], key: Key) -> bool {
    layout.answer_from_checked(&layout.probe(key), 0, file)
}
