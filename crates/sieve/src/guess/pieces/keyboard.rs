//! Where each character is on each keyboard layout. scripts/build-patterns.py writes the layouts.

use std::sync::LazyLock;

use wide::u8x16;

use super::characters::character;
use crate::guess::text::Text;

/// A line for each layout, commonest first: its name, and each row plain and shifted, between tabs. A space is no key.
const LAYOUTS: &str = include_str!("../../../data/keyboards.txt");

/// `ROW` times the row plus the column, with `SHIFTED`; or 0 for none. The key in the same column of the next row is
/// half a key to the right.
pub type Key = u8;
pub const ROW: i8 = 16;
pub const SHIFTED: Key = 0x80;

/// A character's key on each layout.
#[derive(Clone, Copy)]
pub struct Keys(pub [Key; 32]);

/// Bit `n` stands for layout `n`.
pub type Layouts = u32;

/// Characters in order, starting with all of ASCII, and their keys.
static KEYS: LazyLock<(Vec<u16>, Vec<Keys>)> = LazyLock::new(|| {
    let (mut codes, mut keys): (Vec<u16>, _) = ((0..128).collect(), vec![Keys([0; 32]); 128]);
    for (layout, line) in LAYOUTS.lines().enumerate() {
        for (field, characters) in (0..).zip(line.split('\t').skip(1)) {
            for (column, character) in (0..).zip(characters.chars()).filter(|&(_, character)| character != ' ') {
                let index = codes.binary_search(&(character as u16)).unwrap_or_else(|index| {
                    codes.insert(index, character as u16);
                    keys.insert(index, Keys([0; 32]));
                    index
                });
                // Rows count from 2, so that no key is the neighbour of 0.
                keys[index].0[layout] = ((field / 2 + 2) * ROW as Key + column) | (field % 2 * SHIFTED);
            }
        }
    }
    // Where there is a dotless `ı`, `I` is its capital.
    let [dotted, dotless] = ['i', 'ı'].map(|letter| keys[codes.binary_search(&(letter as u16)).unwrap_or(0)].0);
    keys[usize::from(b'I')] = Keys(std::array::from_fn(|at| if dotless[at] == 0 { dotted[at] } else { dotless[at] }));
    (codes, keys)
});

/// The keys of the character at `position`, and where the next starts.
#[inline(always)]
pub fn keys_at(text: &Text, position: usize) -> (&'static Keys, usize) {
    match text.codes.get(position) {
        Some(&code @ ..0x80) if !(matches!(code as u8, b'i' | b'n') && text.is_capital(position)) => {
            (&KEYS.1[usize::from(code)], position + 1)
        }
        _ => keys_of_any(text, position),
    }
}

fn keys_of_any(text: &Text, position: usize) -> (&'static Keys, usize) {
    let (codes, keys) = &*KEYS;
    let (code, next) = match character(text, position) {
        // NFKC has turned `№` into `No`.
        (0x6e, next) if text.at(next) == b'o' && text.is_capital(position) => ('№' as u16, next + 1),
        (0x69, next) if text.is_capital(position) => (b'I'.into(), next),
        // Korean has been folded to the keys that type it.
        (0x1100..=0x11ff | 0xac00..=0xd7a3, _) => (text.at(position).into(), position + 1),
        other => other,
    };
    (&keys[if code < 128 { code.into() } else { codes.binary_search(&code).unwrap_or(0) }], next)
}

/// How far `to` is after `from`, shifted or not.
#[inline]
pub fn step(from: Key, to: Key) -> i8 {
    (to & !SHIFTED) as i8 - (from & !SHIFTED) as i8
}

#[inline]
pub fn is_to_neighbour(step: i8) -> bool {
    step.abs() == 1 || step.abs() == ROW - 1 || step.abs() == ROW
}

impl Keys {
    #[inline(always)]
    fn compare(&self, other: &Self, holds: impl Fn(u8x16, u8x16) -> u8x16) -> Layouts {
        let half = |keys: &Self, half: usize| u8x16::from(keys.0.as_chunks::<16>().0[half]);
        let [low, high] = [0, 1].map(|index| holds(half(self, index), half(other, index)).to_bitmask());
        low | high << 16
    }

    /// The layouts on which the two touch.
    #[inline]
    pub fn beside(&self, other: &Self) -> Layouts {
        self.compare(other, |left, right| {
            let (left, right) = (left & u8x16::splat(!SHIFTED), right & u8x16::splat(!SHIFTED));
            let is_apart = |by: i8| (left.max(right) - left.min(right)).simd_eq(u8x16::splat(by as u8));
            is_apart(1) | is_apart(ROW - 1) | is_apart(ROW)
        })
    }

    /// The layouts that have the character where `layout` has it.
    #[inline]
    pub fn as_on(&self, layout: usize) -> Layouts {
        self.compare(&Self([self.0[layout]; 32]), u8x16::simd_eq)
    }
}
