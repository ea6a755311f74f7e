//! Walks over neighbouring keys, with or without shift: `qwerty`, `1q2w3e`, `1qaz@WSX`.

use super::sequence::WALK;
use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, NO_CHOICE, SEQUENCE_KIND, class};
use crate::guess::text::Text;

/// The rows of each layout, plain and shifted, in Latin-1. The first key of each row is below that of the row above,
/// and half a key to its right. A space is no key.
const LAYOUTS: [[[&[u8]; 2]; 4]; 4] = [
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
    // Russian, whose letters have been folded to the keys of the first layout.
    [[b" 1234567890-=", b" !\" ;%:?*()_+"], [b"", b""], [b"", b""], [b"          .", b"          ,"]],
];

const ROW: i8 = 16;
const SHIFTED: u8 = 0x80;

/// For each character and layout, `ROW` times its row plus its column, with `SHIFTED`; or 0.
static KEYS: [[u8; 4]; 256] = {
    let mut keys = [[0; 4]; 256];
    let mut index = 0;
    while index < LAYOUTS.len() * 4 * 2 * 16 {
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

const START: Cost = 5 * BIT;
const STRAIGHT: Cost = BIT / 2;
const ZIGZAG: Cost = BIT;
const TURN: Cost = 9 * BIT / 4;
/// A few neighbouring keys within a password are often chance, so there each turn costs more.
const TURN_OF_A_PART: Cost = 3 * BIT / 2;
const JUMP: Cost = 4 * BIT;
const SHIFT: Cost = 3 * BIT;
const SHORTEST: usize = 4;

#[inline]
fn keys_at(text: &Text, position: usize) -> [u8; 4] {
    match text.codes[position] {
        code @ ..=0xff => KEYS[usize::from(code)],
        0x430..=0x451 => [0, 0, 0, KEYS[usize::from(text.symbols[position])][0]],
        _ => [0; 4],
    }
}

#[inline]
fn step(from: u8, to: u8) -> i8 {
    (to & !SHIFTED) as i8 - (from & !SHIFTED) as i8
}

#[inline]
fn is_to_neighbour(step: i8) -> bool {
    let distance = step.unsigned_abs();
    (distance == 1) | (distance.wrapping_sub(ROW as u8 - 1) < 2)
}

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    if start + SHORTEST > text.end() {
        return;
    }
    let (first, second) = (keys_at(text, start), keys_at(text, start + 1));
    let starts: [bool; 4] = std::array::from_fn(|layout| is_to_neighbour(step(first[layout], second[layout])));
    if starts == [false; 4] {
        return;
    }
    let (third, mut offered) = (keys_at(text, start + 2), start + SHORTEST - 1);
    for layout in 0..LAYOUTS.len() {
        let is_next_stroke = step(first[layout], third[layout]).abs() == 1;
        if starts[layout] & (is_to_neighbour(step(second[layout], third[layout])) | is_next_stroke) {
            offered = follow(lattice, layout, offered);
        }
    }
}

/// Offers the walks that end after `offered`, and gives the furthest end.
fn follow(lattice: &mut Lattice, layout: usize, mut offered: usize) -> usize {
    let (text, start) = (lattice.text, lattice.start);
    let key = |position| keys_at(text, position)[layout];
    let is_shifted = |position| key(position) & SHIFTED != 0 || text.is_capital(position);
    let choices = [SEQUENCE_KIND.choice(0, WALK + layout), NO_CHOICE];
    let mut cost = START + Cost::from(is_shifted(start)) * SHIFT / 2;
    let (mut last_steps, mut stroke_start, mut turns, mut shifts) = ([0; 2], start, 0, 0);
    // After a jump, the length of the stroke before and the step from it to this one.
    let mut parallel = None;
    for position in (start + 1..text.end()).take_while(|&position| key(position) != 0) {
        let taken = step(key(position - 1), key(position));
        let is_parallel =
            parallel.is_some_and(|(length, offset)| step(key(position - length), key(position)) == offset);
        let from_stroke = step(key(stroke_start), key(position));
        // The next stroke may also be the same again, or two columns on.
        let may_jump = match position - stroke_start {
            ..2 => false,
            2 => turns == 1 && from_stroke.abs() == 1,
            _ => turns == 1 && (is_to_neighbour(from_stroke) || from_stroke.abs() <= 2),
        };
        let straight = if position - start < 8 { STRAIGHT } else { STRAIGHT / 2 };
        cost += match is_to_neighbour(taken) {
            true if is_parallel || taken == last_steps[0] => straight,
            true if taken == last_steps[1] => ZIGZAG,
            true => {
                turns += 1;
                TURN
            }
            false if is_parallel => {
                stroke_start = position;
                straight
            }
            false if may_jump => {
                parallel = Some((position - stroke_start, from_stroke));
                stroke_start = position;
                JUMP
            }
            false => break,
        };
        if is_shifted(position) != is_shifted(position - 1) {
            shifts += 1;
            // Shift that keeps changing follows the strokes or the rows.
            cost += if stroke_start == position || position == start + 1 || shifts > 2 { SHIFT / 3 } else { SHIFT };
        }
        if cost > lattice.room_for(class::SEQUENCE) || !lattice.spend(1) {
            break;
        }
        last_steps = [taken, last_steps[0]];
        if position >= offered {
            offered = position + 1;
            let is_password = start == 0 && offered == text.end();
            let surcharge = if is_password { 0 } else { turns * TURN_OF_A_PART };
            lattice.offer(Offer::new(offered, class::SEQUENCE, choices, cost + surcharge));
        }
    }
    offered
}
