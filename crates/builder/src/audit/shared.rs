//! Finds the entries that have the same password or hash.

use std::fmt::{Display, Write};

use leaksieve_core::json;

use crate::Key;

/// A group is written in parts of about this size, since it may have millions of names.
const PART_BYTES: usize = 1 << 20;

/// Takes 24 bytes an entry, besides its name.
#[derive(Default)]
pub struct Sharing {
    /// An entry's key, and in the low 32 bits its place. After `group`, the key is the place of its group's first entry.
    entries: Vec<u128>,
    names: String,
    name_starts: Vec<usize>,
    written: usize,
}

impl Sharing {
    pub fn add(&mut self, key: Key, name: impl Display) {
        self.entries.push(key.0 << 32 | self.name_starts.len() as u128);
        self.name_starts.push(self.names.len());
        let _ = write!(self.names, "{name}");
    }

    /// Keeps the entries that share a key, with their groups in the order of the input, and gives their number.
    /// `are_accounts` says that a name which comes twice with one key is one account, as in joined dumps.
    pub fn group(&mut self, are_accounts: bool) -> usize {
        const ALONE: u128 = u128::MAX;
        self.name_starts.push(self.names.len());
        let name = |entry: &u128| {
            let place = *entry as u32 as usize;
            &self.names[self.name_starts[place]..self.name_starts[place + 1]]
        };
        self.entries.sort_unstable();
        if are_accounts {
            for group in self.entries.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
                group.sort_unstable_by_key(|entry| (name(entry), *entry));
            }
            self.entries.dedup_by(|a, b| *a >> 32 == *b >> 32 && name(a) == name(b));
        }
        for group in self.entries.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
            let first = group.iter().map(|entry| u128::from(*entry as u32)).min().filter(|_| group.len() > 1);
            for entry in group {
                *entry = first.map_or(ALONE, |first| first << 32 | u128::from(*entry as u32));
            }
        }
        self.entries.retain(|entry| *entry != ALONE);
        self.entries.sort_unstable();
        self.entries.len()
    }

    /// The next part of the output, which has a line for each group.
    pub fn write_part(&mut self, as_json: bool) -> Option<String> {
        let [opening, between, closing] =
            if as_json { [r#"{"shared":["#, ",", "]}\n"] } else { ["same password: ", ", ", "\n"] };
        let mut text = String::new();
        while let Some(&entry) = self.entries.get(self.written).filter(|_| text.len() < PART_BYTES) {
            let (group, place) = (entry >> 32, entry as u32 as usize);
            let name = &self.names[self.name_starts[place]..self.name_starts[place + 1]];
            text.push_str(if group == place as u128 { opening } else { between });
            if as_json {
                json::write_text(name, &mut text)
            } else {
                text.push_str(name)
            }
            self.written += 1;
            if self.entries.get(self.written).is_none_or(|next| next >> 32 != group) {
                text.push_str(closing);
            }
        }
        (!text.is_empty()).then_some(text)
    }
}
