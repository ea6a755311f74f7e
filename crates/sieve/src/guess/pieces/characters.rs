//! Reading a text by characters, and in groups with a separator between them.

use crate::guess::fold::Folded;
use crate::guess::tables::{BIT, Cost};
use crate::guess::text::Text;

/// That there are groups, their size, and the separator.
const FIRST_GAP: Cost = 4 * BIT;
const OTHER_GROUP_SIZE: Cost = 2 * BIT;

/// The code of the character at `position`, or 0 at the end, and where the next starts. Katakana reads as hiragana.
#[inline(always)]
pub fn character(text: &Text, position: usize) -> (u16, usize) {
    let code = text.codes.get(position).copied().unwrap_or(0);
    if code < 0x80 { (code, position + 1) } else { wide_character(text, position, code) }
}

fn wide_character(text: &Text, position: usize, code: u16) -> (u16, usize) {
    let folded_length = || char::from_u32(code.into()).map_or(1, |character| Folded::of(character).symbols().len());
    let length = if text.at(position).is_ascii() { folded_length() } else { text.character_length(position).max(1) };
    let code = if matches!(code, 0x30a1..=0x30f6) { code - 0x60 } else { code };
    (code, text.end().min(position + length))
}

/// Whether a space or ASCII punctuation stands at `position`.
#[inline]
pub fn is_mark(text: &Text, position: usize) -> bool {
    matches!(text.codes.get(position), Some(0x20..=0x2f | 0x3a..=0x40 | 0x5b..=0x60 | 0x7b..=0x7e))
}

/// The separators within a pattern, as in `ab-cd-ef`. They are all alike: one mark, or one and a space.
#[derive(Clone, Copy, Default)]
pub struct Gaps {
    separator: u8,
    /// How many items came before the last gap, and how many of those were in its group.
    items: usize,
    group: usize,
    pub cost: Cost,
}

impl Gaps {
    /// Whether the separator that is already in use stands at `position`.
    #[inline]
    pub fn is_at(&self, text: &Text, position: usize) -> bool {
        text.at(position) == self.separator && is_mark(text, position)
    }

    /// Passes over a gap at `position`, after `items` of the pattern, and gives where the pattern goes on.
    #[inline]
    pub fn skip(&mut self, text: &Text, position: usize, items: usize) -> usize {
        if !is_mark(text, position) || (self.separator != 0 && !self.is_at(text, position)) {
            return position;
        }
        let group = items - self.items;
        let cost = if self.separator == 0 { FIRST_GAP } else { Cost::from(group != self.group) * OTHER_GROUP_SIZE };
        // Far beyond any limit, and far from overflowing.
        let cost = (self.cost + cost).min(200 * BIT);
        *self = Self { separator: text.at(position), items, group, cost };
        position + 1 + usize::from(text.at(position + 1) == b' ')
    }
}
