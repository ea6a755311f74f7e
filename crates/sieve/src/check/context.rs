//! Bounds the context. It often comes from a request, so too much of it is cut, and is never an error.

use crate::guess::Context;
use crate::unicode;

/// For the checker's own entries, and again for a call's.
pub const MAX_ENTRIES: usize = 256;
/// The longest e-mail address has 254.
const MAX_ENTRY_CHARACTERS: usize = 256;
/// Past this, the longest entries are cut further, so that none can crowd out another.
const MAX_CHARACTERS: usize = 4096;

pub fn read(own: &[String], of_call: &[&str]) -> Context {
    let all = own.iter().map(String::as_str).chain(of_call.iter().copied());
    let visible = all.map(|entry| entry.trim_start_matches(unicode::is_padding)).filter(|entry| !entry.is_empty());
    let entries = || visible.clone().take(own.len() + MAX_ENTRIES);
    let mut most = MAX_ENTRY_CHARACTERS;
    if entries().map(str::len).sum::<usize>() > MAX_CHARACTERS {
        while entries().map(|entry| entry.chars().take(most).count()).sum::<usize>() > MAX_CHARACTERS {
            most /= 2;
        }
    }
    // Dropping a tab or a line end would run two names together.
    let lines = entries().flat_map(|entry| start_of(entry, most).split(['\t', '\n']));
    let bare: Vec<_> = lines.map(unicode::bare).collect();
    Context::new(bare.iter().map(|entry| &**entry))
}

pub fn start_of(text: &str, characters: usize) -> &str {
    if text.len() <= characters {
        return text;
    }
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}
