//! A filter that stays in its file.

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use multiversion::multiversion;

use super::{Filter, SMALL_FILE_BYTES, Storage};
use crate::format::{ByteSource, Header, Layout, damaged};
use crate::positioned::read_exact_at;
use crate::{AtPath, Code, Error, Key, Result, Sighting};

const MAX_SPARE_BYTES: usize = 8192;

thread_local! {
    /// Saves each lookup allocating and zeroing one.
    static SPARE_BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

pub(super) struct OpenFile {
    file: File,
    /// What errors name.
    path: PathBuf,
}

impl Filter {
    /// Reads the header and index, or the whole file if it is small or `preload` is set.
    pub fn open(path: &Path, preload: bool) -> Result<Self> {
        Self::open_unnamed(path, preload).at(path)
    }

    fn open_unnamed(path: &Path, preload: bool) -> Result<Self> {
        // Opening a named pipe would block for ever.
        if !path.metadata()?.is_file() {
            return Err(Code::NotAFilter.error("not a regular file"));
        }
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let header = Header::parse(&read_range(&file, 0..length.min(Header::BYTES as u64))?)?;
        header.check_file_bytes(length)?;
        if preload || length <= SMALL_FILE_BYTES {
            return Self::from_bytes(read_range(&file, 0..length)?);
        }
        let index = read_range(&file, header.index_range())?;
        Ok(Self {
            layout: Layout::new(header, index)?,
            storage: Storage::Disk(OpenFile { file, path: path.to_owned() }),
        })
    }

    /// The file, unless the filter is in memory.
    pub fn file(&self) -> Option<&File> {
        match &self.storage {
            Storage::Memory(_) => None,
            Storage::Disk(open) => Some(&open.file),
        }
    }
}

impl OpenFile {
    /// Runs `lookup` on the file, and names the file in any error.
    #[inline]
    fn read_with<T>(&self, lookup: impl FnOnce(&mut OnDisk) -> Result<T>) -> Result<T> {
        let mut source = OnDisk { file: &self.file, buffer: SPARE_BUFFER.take() };
        let outcome = lookup(&mut source).at(&self.path);
        if source.buffer.len() <= MAX_SPARE_BYTES {
            SPARE_BUFFER.set(source.buffer);
        }
        outcome
    }

    #[inline(never)]
    pub fn contains(&self, layout: &Layout, key: Key) -> Result<bool> {
        self.read_with(|source| contains(layout, key, source))
    }

    #[inline(never)]
    pub fn sight(&self, layout: &Layout, key: Key) -> Result<Sighting> {
        self.read_with(|source| sight(layout, key, source))
    }

    pub fn sight_all(&self, layout: &Layout, keys: &[Key]) -> Result<Vec<Sighting>> {
        self.read_with(|source| sight_all(layout, keys, source))
    }

    pub fn verify(&self, layout: &Layout, advance: impl FnMut(u64) -> Result<()>) -> Result<()> {
        self.read_with(|source| {
            let header = layout.header();
            header.check_file_bytes(self.file.metadata()?.len())?;
            if Header::parse(source.read(0..Header::BYTES as u64)?).ok().as_ref() != Some(header) {
                return Err(damaged("its header has changed"));
            }
            layout.verify(source, advance)?;
            Layout::new(header.clone(), read_range(&self.file, header.index_range())?).map(drop)
        })
    }
}

#[multiversion(targets("x86_64+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt", "x86_64+bmi1+bmi2+popcnt"))]
fn contains(layout: &Layout, key: Key, source: &mut OnDisk) -> Result<bool> {
    layout.contains(key, source)
}

#[multiversion(targets("x86_64+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt", "x86_64+bmi1+bmi2+popcnt"))]
fn sight(layout: &Layout, key: Key, source: &mut OnDisk) -> Result<Sighting> {
    layout.sight(key, source)
}

#[multiversion(targets("x86_64+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt", "x86_64+bmi1+bmi2+popcnt"))]
fn sight_all(layout: &Layout, keys: &[Key], source: &mut OnDisk) -> Result<Vec<Sighting>> {
    layout.sight_all(keys, source)
}

struct OnDisk<'a> {
    file: &'a File,
    buffer: Vec<u8>,
}

impl ByteSource for OnDisk<'_> {
    type Error = Error;

    fn read(&mut self, range: Range<u64>) -> Result<&[u8]> {
        let length = (range.end - range.start) as usize;
        if self.buffer.len() < length {
            self.buffer.resize(length, 0);
        }
        read(self.file, &mut self.buffer[..length], range.start)?;
        Ok(&self.buffer[..length])
    }
}

fn read(file: &File, buffer: &mut [u8], offset: u64) -> Result<()> {
    read_exact_at(file, buffer, offset).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => damaged("it is cut short"),
        _ => error.into(),
    })
}

fn read_range(file: &File, range: Range<u64>) -> Result<Vec<u8>> {
    let length = range.end - range.start;
    let mut bytes = bytemuck::try_zeroed_vec(length as usize)
        .map_err(|()| Code::Io.error(format!("cannot allocate {length} bytes to read it into")))?;
    read(file, &mut bytes, range.start)?;
    Ok(bytes)
}
