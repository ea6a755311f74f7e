//! A filter that stays in its file.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Filter, SMALL_FILE_BYTES, Storage};
use crate::format::geometry::MAX_SECTOR_BYTES;
use crate::format::{Header, Layout, damaged};
use crate::positioned::read_exact_at;
use crate::{AtPath, Code, Key, Result};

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
    #[inline(never)]
    pub fn contains(&self, layout: &Layout, key: Key) -> Result<bool> {
        let probe = layout.probe(key);
        let extent = layout.sectors_for(&probe);
        let buffer = &mut [0; 2 * MAX_SECTOR_BYTES][..extent.len()];
        read(&self.file, buffer, extent.bytes.start)
            .and_then(|()| layout.answer(&probe, &extent, buffer))
            .at(&self.path)
    }

    pub fn verify(&self, layout: &Layout, advance: impl FnMut(u64) -> Result<()>) -> Result<()> {
        verify(&self.file, layout, advance).at(&self.path)
    }
}

fn verify(file: &File, layout: &Layout, mut advance: impl FnMut(u64) -> Result<()>) -> Result<()> {
    let header = layout.header();
    header.check_file_bytes(file.metadata()?.len())?;
    if read_range(file, 0..Header::BYTES as u64)? != header.to_bytes()? {
        return Err(damaged("its header has changed"));
    }
    let mut buffer = Vec::new();
    for extent in layout.scan() {
        buffer.resize(extent.len(), 0);
        read(file, &mut buffer, extent.bytes.start)?;
        layout.check(&extent, &buffer)?;
        advance(buffer.len() as u64)?;
    }
    Layout::new(header.clone(), read_range(file, header.index_range())?).map(drop)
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
