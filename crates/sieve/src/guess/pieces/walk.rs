//! Walks over neighbouring keys, with or without shift: `qwerty`, `1q2w3e`, `1qaz@WSX`.
//!
//! A walk over a Russian keyboard has been folded to one over QWERTY.

use super::sequence::WALK;
use crate::guess::search::{Offer, Search};
use crate::guess::tables::{BIT, Cost, NO_CHOICE, SEQUENCE_KIND, class};
use crate::guess::text::Text;

/// The rows of each layout, plain and shifted, in Latin-1. The first key of each row is below that of the row above,
/// and half a key to its right. A space is no key.
const LAYOUTS: [[[&[u8]; 2]; 4]; 3] = [
    [
        [b"`1234567890-=", b"~!@#$%^&*()_+"],
        [b" qwertyuiop[]\\", b"           {}|"],
        [b" asdfghjkl;'", b"          :\""],
        [b" zxcvbnm,./", b"        <>?"],
    ],
    [
        [b"^1234567890\xdf\xb4", b"\xb0!\"\xa7$%&/()=?`"],
        [b" qwertzuiop\xfc+", b"            *"],
        [b" asdfghjkl\xf6\xe4#", b"            '"],
        [b"<yxcvbnm,.-", b">       ;:_"],
    ],
    [
        [b" &\xe9\"'(-\xe8_\xe7\xe0)=", b" 1234567890\xb0+"],
        [b" azertyuiop^$", b"            \xa3"],
        [b" qsdfghjklm\xf9*", b"           %"],
        [b"<wxcvbn,;:!", b">      ?./\xa7"],
    ],
];

const ROW: i8 = 16;
const SHIFTED: u8 = 0x80;

/// For each character and layout, `ROW` times its row plus its column, with `SHIFTED`; or 0.
static KEYS: [[u8; 3]; 256] = {
    let mut keys = [[0; 3]; 256];
    let mut index = 0;
    while index < 3 * 4 * 2 * 16 {
        let (layout, row, shift, column) = (index / 128, index / 32 % 4, index / 16 % 2, index % 16);
        let characters = LAYOUTS[layout][row][shift];
        if column < characters.len() && characters[column] != b' ' {
            keys[characters[column] as usize][layout] =
                ((row + 2) * ROW as usize + column) as u8 | (shift as u8 * SHIFTED);
        }
        index += 1;
    }
    keys
};

const START: Cost = 7 * BIT;
const STRAIGHT: Cost = BIT / 2;
const ZIGZAG: Cost = BIT;
const TURN: Cost = 11 * BIT / 4;
const JUMP: Cost = 4 * BIT;
const SHIFT: Cost = 3 * BIT;
const SHORTEST: usize = 4;

#[inline]
fn keys_at(text: &Text, position: usize) -> [u8; 3] {
    KEYS[usize::from(u8::try_from(text.codes[position]).unwrap_or(text.symbols[position]))]
}

#[inline]
fn step(from: u8, to: u8) -> i8 {
    (to & !SHIFTED) as i8 - (from & !SHIFTED) as i8
}

#[inline]
fn is_to_neighbour(step: i8) -> bool {
    (step.abs() == 1) | (step.abs() == ROW) | (step.abs() == ROW - 1)
}

#[inline]
pub fn offer(search: &mut Search) {
    let (text, start) = (search.text, search.start);
    if start + SHORTEST > text.end() {
        return;
    }
    let [first, second, third] = [0, 1, 2].map(|offset| keys_at(text, start + offset));
    let mut offered = start + SHORTEST - 1;
    for layout in 0..LAYOUTS.len() {
        if is_to_neighbour(step(first[layout], second[layout])) & is_to_neighbour(step(second[layout], third[layout])) {
            offered = follow(search, layout, offered);
        }
    }
}

/// Offers the walks that end after `offered`, and gives the furthest end.
fn follow(search: &mut Search, layout: usize, mut offered: usize) -> usize {
    let (text, start) = (search.text, search.start);
    let key = |position| keys_at(text, position)[layout];
    let is_shifted = |position| key(position) & SHIFTED != 0 || text.is_capital(position);
    let choices = [SEQUENCE_KIND.choice(0, WALK + layout), NO_CHOICE];
    let mut cost = START + Cost::from(is_shifted(start)) * SHIFT;
    let (mut last_steps, mut stroke_start) = ([0; 2], start);
    // After a jump, the length of the stroke before and the step from it to this one.
    let mut parallel = None;
    for position in start + 1..text.end() {
        let taken = step(key(position - 1), key(position));
        let is_parallel =
            parallel.is_some_and(|(length, offset)| step(key(position - length), key(position)) == offset);
        let from_stroke = step(key(stroke_start), key(position));
        cost += match is_to_neighbour(taken) {
            _ if key(position) == 0 => break,
            true if is_parallel || taken == last_steps[0] => STRAIGHT,
            true if taken == last_steps[1] => ZIGZAG,
            true => TURN,
            false if is_parallel => {
                stroke_start = position;
                STRAIGHT
            }
            // A step of 0 or of two columns: the same stroke again, or one further on.
            false if position - stroke_start >= 3 && (is_to_neighbour(from_stroke) || from_stroke.abs() <= 2) => {
                parallel = Some((position - stroke_start, from_stroke));
                stroke_start = position;
                JUMP
            }
            false => break,
        };
        if is_shifted(position) != is_shifted(position - 1) {
            cost += if stroke_start == position { SHIFT / 2 } else { SHIFT };
        }
        if cost > search.room_for(class::SEQUENCE) || !search.spend(1) {
            break;
        }
        last_steps = [taken, last_steps[0]];
        if position >= offered {
            offered = position + 1;
            search.offer(Offer::new(offered, class::SEQUENCE, choices, cost));
        }
    }
    offered
}
