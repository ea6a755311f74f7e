//! The paths that new filters will take, and whether they may replace what is there.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use leaksieve_core::format::Header;
use leaksieve_core::{AtPath, Contents};

use super::{Recipe, Staging};
use crate::{Code, Result};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
/// Each takes about 0.6 MB of memory and three open files, so their number is bounded.
pub const MAX_OUTPUTS: usize = 16;

/// The filters that one pass makes: the main one, and then any others of the same recipe but for their maximum size.
#[derive(Clone)]
pub struct Outputs(Vec<Output>);

impl Outputs {
    /// Changes nothing on disk. Fails if the recipes alone show that an output may not be replaced.
    pub fn new(path: &Path, recipe: Recipe, also: &[(PathBuf, u64)], force: bool) -> Result<Self> {
        if also.len() >= MAX_OUTPUTS {
            return Err(Code::InvalidArgument.error(format!("one pass makes at most {MAX_OUTPUTS} filters")));
        }
        let mut outputs = vec![Output::new(path, recipe, force)?];
        for (path, max_bytes) in also {
            let recipe = Recipe { max_bytes: Some(*max_bytes), ..recipe };
            if recipe.capacity() == Some(0) {
                return Err(Code::InvalidArgument.error("its size is too small for even one entry")).at(path);
            }
            outputs.push(Output::new(path, recipe, force)?);
        }
        let mut taken = HashSet::new();
        for file in outputs.iter().flat_map(Output::files) {
            let folder = folder_of(file);
            if !taken.insert((folder.canonicalize().unwrap_or_else(|_| folder.to_owned()), file.file_name())) {
                return Err(Code::InvalidArgument.error("two of the outputs would write this file")).at(file);
            }
        }
        Ok(Self(outputs))
    }

    pub fn main(&self) -> &Output {
        &self.0[0]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Output> {
        self.0.iter()
    }

    /// Fails if partial filters may not take these paths. Call it as soon as they are known to be partial.
    pub fn check_partial(&self) -> Result<()> {
        self.iter().try_for_each(|output| output.check_replacement(output.most_entries(), true))
    }
}

#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    staging_path: PathBuf,
    recipe: Recipe,
    force: bool,
}

impl Output {
    fn new(path: &Path, recipe: Recipe, force: bool) -> Result<Self> {
        let path = follow_links(path).at(path)?;
        if path.file_name().is_none() || path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(Code::InvalidArgument.error("the output must be a regular file")).at(&path);
        }
        let output = Self { staging_path: with_suffix(&path, ".building"), path, recipe, force };
        output.check_replacement(output.most_entries(), false)?;
        Ok(output)
    }

    /// The file itself, and not a link to it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files that a build writes, neither of which may be an input.
    pub fn files(&self) -> [&Path; 2] {
        [&self.path, &self.staging_path]
    }

    /// Opens the file that the filter grows in, which keeps any other process from writing this output.
    pub fn lock(&self) -> Result<Staging> {
        Staging::lock(self.staging_path.clone(), &self.path, true)
    }

    pub fn download_folder(&self) -> PathBuf {
        with_suffix(&self.path, ".download")
    }

    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    fn most_entries(&self) -> u64 {
        self.recipe.capacity().unwrap_or(u64::MAX)
    }

    /// Fails if a filter of `entries` may not replace what is there now.
    pub fn check_replacement(&self, entries: u64, partial: bool) -> Result<()> {
        if self.force {
            return Ok(());
        }
        let new = Contents { entries, partial, hash: self.recipe.hash, has_counts: self.recipe.counts };
        let verdict = self.existing_filter().and_then(|old| old.map_or(Ok(()), |old| new.check_replaces(old)));
        verdict
            .map_err(|error| error.cure("choose another {output}, or give {force=true} to replace it"))
            .at(&self.path)
    }

    /// None if there is nothing to lose: no file, an empty one, or a filter that can never be opened again.
    fn existing_filter(&self) -> Result<Option<Contents>> {
        let mut start = Vec::new();
        match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
            opened => opened?.take(Header::BYTES as u64).read_to_end(&mut start)?,
        };
        match Header::parse(&start) {
            Ok(header) => Ok(Some(Contents::from(&header))),
            Err(error) if start.is_empty() || error.code == Code::Corrupt => Ok(None),
            Err(error) if error.code == Code::NotAFilter => {
                Err(Code::WouldLoseData.error("the output exists and is not a filter"))
            }
            Err(_) => Err(Code::WouldLoseData.error("the output is a filter from a later leaksieve")),
        }
    }
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(Code::Io.error("too many levels of symbolic links"))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
