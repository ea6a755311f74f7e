//! A short list of words, read whole.

use std::sync::Arc;

use super::{Credential, Format, Input, List, Problem, Purpose, ReadOptions, read_records};
use crate::workers::Workers;
use crate::{Code, Progress, Result};

/// The lines of a plain list, however it was saved, without the spaces around them.
pub fn read_words(input: &Input) -> Result<Vec<String>> {
    let options = ReadOptions { format: Some(Format::Plain), ..ReadOptions::default() };
    let progress = Arc::new(Progress::default());
    let list = List::open(input, &options, Purpose::AuditPasswords, &progress)?;
    let syntax = list.syntax;
    let chunks = list.parse(&Workers::new(1)?, &progress, move |text| {
        let (mut words, mut not_utf8) = (Vec::new(), None);
        let tally = read_records(text, &syntax, |record| {
            if let (Credential::Password(word), false) = (record.credential, record.is_twin) {
                match str::from_utf8(word.trim_ascii()) {
                    Ok("") => {}
                    Ok(word) => words.push(word.to_owned()),
                    Err(_) => _ = not_utf8.get_or_insert(Problem::NotUtf8.on(record.line)),
                }
            }
        })?;
        not_utf8.map_or(Ok((words, tally)), Err)
    });
    let words = chunks.map(|chunk| Ok(chunk?.value)).collect::<Result<Vec<_>>>()?.concat();
    if words.is_empty() { Err(Code::BadInput.error("no words").within(input)) } else { Ok(words) }
}
