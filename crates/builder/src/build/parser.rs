//! From the text of a list to its entries.

use std::fmt::Display;

use leaksieve_core::HashKind;

use super::entry::Entry;
use super::sha1_lanes::Sha1Lanes;
use super::sort::sort_entries;
use crate::list::{BadLine, Credential, Grammar, Problem, Record, Syntax, Tally, read_records};

pub type Batch = (Vec<Entry>, Tally);

#[derive(Clone, Copy)]
pub struct EntryParser {
    pub syntax: Syntax,
    pub hash: HashKind,
    pub needs_counts: bool,
}

impl EntryParser {
    pub fn parse(&self, text: &[u8]) -> Result<Batch, BadLine> {
        let mut entries = Vec::new();
        let tally = self.parse_into(text, &mut entries)?;
        Ok((entries, tally))
    }

    /// Hashes keep their order. Passwords are hashed in batches, which reorders them.
    fn parse_into(&self, text: &[u8], entries: &mut Vec<Entry>) -> Result<Tally, BadLine> {
        // By the bytes of a short line of each kind.
        entries.reserve(text.len() / if self.syntax.holds_hashes() { 30 } else { 8 });
        let (mut lanes, mut first_uncounted) = (Sha1Lanes::default(), None);
        let of_password = |key, (count, line)| Entry::new(key, count, line, false);
        let tally = read_records(
            text,
            &self.syntax,
            #[inline(always)]
            |Record { line, credential, count, .. }| match credential {
                _ if count == Some(0) => {}
                _ if count.is_none() && self.needs_counts => _ = first_uncounted.get_or_insert(line),
                Credential::Hash(_, key) => entries.push(Entry::new(key, count, line, true)),
                Credential::Password(password) if self.hash == HashKind::Sha1 => {
                    lanes.push(password, (count, line), |key, label| entries.push(of_password(key, label)));
                }
                Credential::Password(password) => {
                    entries.push(of_password(self.hash.key_of_password(password), (count, line)))
                }
            },
        )?;
        lanes.flush(|key, label| entries.push(of_password(key, label)));
        first_uncounted.map_or(Ok(tally), |line| Err(Problem::NoCount.on(line)))
    }
}

/// Adds the entries of one range to `entries`.
pub fn parse_range(text: &[u8], range: u32, hash: HashKind, entries: &mut Vec<Entry>) -> Result<Tally, BadLine> {
    // Files of ranges that hold whole hashes may lack counts. The assembler refuses those if it needs them.
    EntryParser { syntax: Grammar::Range(hash, range).into(), hash, needs_counts: false }.parse_into(text, entries)
}

/// The entries of one range, sorted.
pub fn range_entries(text: &[u8], range: u32, hash: HashKind, name: impl Display) -> crate::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    parse_range(text, range, hash, &mut entries).map_err(|bad| bad.error(name, 0))?;
    sort_entries(&mut entries, &mut Default::default());
    Ok(entries)
}
