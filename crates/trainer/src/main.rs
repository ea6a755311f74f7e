//! Reads the corpus in a folder, and writes model.bin, lite.bin and additions.txt there.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use leaksieve_core::guess::Model;
use sieve_trainer::corpus::Corpus;
use sieve_trainer::{additions, phrases, train};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("give the folder that holds the corpus")?);
    let corpus = Corpus::read(&folder)?;
    let phrases = phrases::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("lists"))?;
    let models = train(&corpus, &phrases);
    fs::write(folder.join("model.bin"), &models.full)?;
    fs::write(folder.join("lite.bin"), &models.lite)?;
    let additions = additions::best_first(&corpus, &phrases, &Model::from_bytes(models.full)?)?;
    Ok(fs::write(folder.join("additions.txt"), additions.join("\n"))?)
}
