//! A short list of words, read whole.

use std::sync::Arc;

use super::{Credential, Format, Input, List, Purpose, ReadOptions, read_records};
use crate::workers::Workers;
use crate::{Code, Progress, Result};

/// The lines of a plain list, however it was saved, without the spaces around them.
pub fn read_words(input: &Input) -> Result<Vec<String>> {
    let options = ReadOptions { format: Some(Format::Plain), ..ReadOptions::default() };
    let progress = Arc::new(Progress::default());
    let list = List::open(input, &options, Purpose::AuditPasswords, &progress)?;
    let syntax = list.syntax;
    let chunks = list.parse(&Workers::new(1)?, &progress, move |text| {
        let mut lines = Vec::new();
        let tally = read_records(text, &syntax, |record| {
            if let (Credential::Password(word), false) = (record.credential, record.is_twin) {
                lines.push((record.line, String::from_utf8(word.trim_ascii().to_vec())));
            }
        })?;
        Ok((lines, tally))
    });
    let mut words = Vec::new();
    for chunk in chunks {
        let chunk = chunk?;
        for (line, word) in chunk.value {
            let place = || format!("{input}, line {}", chunk.lines_before + line);
            words.push(
                word.map_err(|_| Code::BadInput.error("not UTF-8").cure("save the file as UTF-8").within(place()))?,
            );
        }
    }
    words.retain(|word| !word.is_empty());
    if words.is_empty() { Err(Code::BadInput.error("no words").within(input)) } else { Ok(words) }
}
