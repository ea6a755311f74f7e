//! Finds the files of ranges, wherever a downloader has put them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Code, Phase, Progress, Result};
use leaksieve_core::AtPath;

const ENDINGS: [&str; 6] = ["", ".txt", ".gz", ".txt.gz", ".bz2", ".txt.bz2"];
const MAX_NAME_BYTES: usize = 13;

/// The range that a name such as `5BAA6.txt` or `5baa6.gz` stands for.
pub fn range_in_name(path: &Path) -> Option<u32> {
    let (digits, ending) = path.file_name()?.to_str()?.split_at_checked(5)?;
    let is_known = ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending));
    u32::from_str_radix(digits, 16).ok().filter(|_| is_known && !digits.starts_with('+'))
}

/// A million paths, at 24 bytes each.
#[derive(Default)]
pub struct RangeFiles {
    folders: Vec<PathBuf>,
    files: Vec<RangeFile>,
    /// Files in the folders that are neither ranges nor a downloader's own records.
    pub ignored: u64,
}

struct RangeFile {
    range: u32,
    folder: u32,
    /// Padded with NULs.
    name: [u8; MAX_NAME_BYTES],
}

impl RangeFiles {
    /// `passes_over` is given each file's path, and whether that is a link.
    pub fn add_folder(
        &mut self,
        folder: &Path,
        progress: &Progress,
        passes_over: impl Fn(&Path, bool) -> Result<bool>,
    ) -> Result<()> {
        progress.begin(Phase::Listing, None);
        let files_before = self.files.len();
        let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in
            WalkDir::new(folder).follow_links(true).min_depth(1).into_iter().filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry.map_err(std::io::Error::from).at(folder)?;
            progress.advance(0)?;
            match range_in_name(entry.path()) {
                _ if entry.file_type().is_dir() || passes_over(entry.path(), entry.path_is_symlink())? => {}
                Some(range) => self.add_file(entry.path(), range),
                None => self.ignored += u64::from(!is_downloader_record(entry.path())),
            }
        }
        if self.files.len() == files_before {
            let error = Code::BadInput.error("no range files, such as 5BAA6.txt, in this folder");
            return Err(error.cure("name other lists one by one")).at(folder);
        }
        Ok(())
    }

    /// `range` must be the one in the file's name.
    pub fn add_file(&mut self, path: &Path, range: u32) {
        let (folder, file_name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
        if self.folders.last().is_none_or(|last| last.as_os_str() != folder.as_os_str()) {
            self.folders.push(folder.to_owned());
        }
        let mut name = [0; MAX_NAME_BYTES];
        name[..file_name.len()].copy_from_slice(file_name.as_encoded_bytes());
        self.files.push(RangeFile { range, folder: self.folders.len() as u32 - 1, name });
    }

    pub fn sort(&mut self) {
        self.files.sort_unstable_by_key(|file| file.range);
    }

    pub fn len(&self) -> usize {
        self.files.len()
    }

    pub fn ranges(&self) -> impl Iterator<Item = u32> {
        self.files.iter().map(|file| file.range)
    }

    /// Each range with its files. There are several where two downloads share a folder.
    pub fn by_range(&self) -> impl Iterator<Item = (u32, Vec<PathBuf>)> {
        let path = |file: &RangeFile| {
            self.folders[file.folder as usize].join(String::from_utf8_lossy(&file.name).trim_end_matches('\0'))
        };
        self.files
            .chunk_by(|a, b| a.range == b.range)
            .map(move |files| (files[0].range, files.iter().map(path).collect()))
    }
}

fn is_downloader_record(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["meta", "index", "out"].iter().any(|known| extension == *known))
}
