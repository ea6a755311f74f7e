//! Walks over neighbouring keys, with or without shift and separators: `qwerty`, `1q2w3e`, `1qaz@WSX`, `qwer-asdf`.

use super::characters::{Gaps, is_mark};
use super::keyboard::{Key, Layouts, ROW, SHIFTED, is_to_neighbour, keys_at, step};
use super::sequence::{OTHER_WALK, WALK};
use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, NO_CHOICE, SEQUENCE_KIND, class, one_of};
use crate::guess::text::Text;

const START: Cost = 5 * BIT;
const STRAIGHT: Cost = BIT / 2;
const ZIGZAG: Cost = BIT;
const TURN: Cost = 9 * BIT / 4;
/// A few neighbouring keys within a password are often chance, so there each turn costs more.
const TURN_OF_A_PART: Cost = 3 * BIT / 2;
/// To a stroke beside the last.
const JUMP: Cost = 4 * BIT;
/// From the end of a row to the start of the next.
const WRAP: Cost = BIT;
/// To any key, after a separator.
const LEAP: Cost = 6 * BIT;
const SHIFT: Cost = 3 * BIT;
/// That a key is held down. For how long is paid besides.
const HOLD: Cost = 4 * BIT;
const LONGEST_HOLD: usize = 64;
const SHORTEST: usize = 4;
/// Where `q`, `a` and `z` are, and where the letters of a row may end.
const FIRST_COLUMN: i8 = 1;
const LAST_COLUMNS: std::ops::RangeFrom<i8> = 7..;

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    if start + SHORTEST > text.end() {
        return;
    }
    let (first, next) = keys_at(text, start);
    let next = next + held(text, next);
    let (second, after) = keys_at(text, next);
    let mut layouts = first.beside(second);
    if text.at(next) == text.at(next + 2) && is_mark(text, next) {
        // `q-w-e-r`
        layouts |= first.beside(keys_at(text, after).0);
    } else if layouts != 0 && !is_mark(text, after) {
        // The third key goes on, or starts the next stroke.
        let (third, _) = keys_at(text, after);
        layouts &= second.beside(third) | first.beside(third);
    }
    let mut offered = start;
    while layouts != 0 {
        layouts &= !follow(lattice, layouts.trailing_zeros() as usize, &mut offered);
    }
}

/// How often the symbol before `position` comes again from there on, if that is too often for a doubled letter.
#[inline]
fn held(text: &Text, position: usize) -> usize {
    match text.symbols[position - 1..] {
        [key, second, third, ref rest @ ..] if (key == second) & (key == third) => {
            2 + rest.iter().take(LONGEST_HOLD - 2).take_while(|&&symbol| symbol == key).count()
        }
        _ => 0,
    }
}

/// Offers the walks that end after `offered`, and gives the layouts on which the same keys would have been read.
fn follow(lattice: &mut Lattice, layout: usize, offered: &mut usize) -> Layouts {
    let (text, start) = (lattice.text, lattice.start);
    let mut alike = Layouts::MAX;
    let mut read = |position| {
        let (keys, next) = keys_at(text, position);
        alike &= keys.as_on(layout);
        let is_capital = position < text.end() && text.is_capital(position);
        (keys.0[layout] | (u8::from(is_capital) * SHIFTED), next)
    };
    let choices = [SEQUENCE_KIND.choice(0, if layout == 0 { WALK } else { OTHER_WALK }), NO_CHOICE];
    let (first, mut position) = read(start);
    let (mut walk, mut gaps) = (Walk::starting_at(first), Gaps::default());
    while position < text.end() && walk.cost <= lattice.room_for(class::SEQUENCE) && lattice.spend(1) {
        if let copies @ 1.. = held(text, position) {
            walk.cost += HOLD + one_of(copies as u64);
            position += copies;
        }
        let (key, mut next) = read(position);
        if gaps.is_at(text, position) || !walk.take(key, false) {
            let after_gap = gaps.skip(text, position, walk.length);
            let (key, after_key) = read(after_gap);
            if after_gap == position || !walk.take(key, true) {
                break;
            }
            next = after_key;
            // One key after a gap is no stroke yet.
            if walk.stroke_start + 1 == walk.length {
                position = next;
                continue;
            }
        }
        position = next;
        if walk.length >= SHORTEST && position > *offered {
            *offered = position;
            let is_password = start == 0 && position == text.end();
            let surcharge = if is_password { 0 } else { walk.turns * TURN_OF_A_PART };
            lattice.offer(Offer::new(position, class::SEQUENCE, choices, walk.cost + gaps.cost + surcharge));
        }
    }
    alike
}

/// The keys so far. They form strokes, with a jump between one and the next.
struct Walk {
    /// The latest keys, each at its index modulo their number.
    keys: [Key; 32],
    length: usize,
    cost: Cost,
    last_steps: [i8; 2],
    stroke_start: usize,
    /// After a jump, the length of the stroke before and the step from it to this one.
    parallel: Option<(usize, i8)>,
    /// The first step counts as one.
    turns: Cost,
    shifts: usize,
}

impl Walk {
    fn starting_at(key: Key) -> Self {
        let cost = START + Cost::from(key & SHIFTED != 0) * SHIFT / 2;
        Self {
            keys: [key; 32],
            length: 1,
            cost,
            last_steps: [0; 2],
            stroke_start: 0,
            parallel: None,
            turns: 0,
            shifts: 0,
        }
    }

    fn key(&self, index: usize) -> Key {
        self.keys[index % self.keys.len()]
    }

    /// Adds `key` if the walk can go on with it.
    fn take(&mut self, key: Key, is_after_gap: bool) -> bool {
        let (index, last) = (self.length, self.key(self.length - 1));
        let taken = step(last, key);
        let is_parallel = self.parallel.is_some_and(|(length, offset)| step(self.key(index - length), key) == offset);
        let straight = if index < 8 { STRAIGHT } else { STRAIGHT / 2 };
        self.cost += match is_to_neighbour(taken) {
            _ if key & !SHIFTED == 0 => return false,
            true if is_parallel || taken == self.last_steps[0] => straight,
            true if taken == self.last_steps[1] => ZIGZAG,
            true => {
                self.turns += 1;
                TURN
            }
            false if is_parallel => {
                self.stroke_start = index;
                straight
            }
            false => {
                let Some(cost) = self.jump_to(key, is_after_gap) else { return false };
                self.parallel = Some((index - self.stroke_start, step(self.key(self.stroke_start), key)));
                self.stroke_start = index;
                cost
            }
        };
        if (key ^ last) & SHIFTED != 0 {
            self.shifts += 1;
            // Shift that keeps changing follows the strokes or the rows.
            self.cost += if self.stroke_start == index || index == 1 || self.shifts > 2 { SHIFT / 3 } else { SHIFT };
        }
        self.last_steps = [taken, self.last_steps[0]];
        self.keys[index % self.keys.len()] = key;
        self.length += 1;
        true
    }

    /// What it costs to start a stroke at `key`. Only a walk that has not turned may.
    fn jump_to(&self, key: Key, is_after_gap: bool) -> Option<Cost> {
        let (from_stroke, last) = (step(self.key(self.stroke_start), key), self.key(self.length - 1));
        let [(row, column), (last_row, last_column)] = [key, last].map(|key| (step(0, key) / ROW, step(0, key) % ROW));
        let wraps = row == last_row + 1 && column == FIRST_COLUMN && LAST_COLUMNS.contains(&last_column);
        match self.length - self.stroke_start {
            _ if self.turns != 1 => None,
            2.. if wraps && self.last_steps[0] == 1 => Some(WRAP),
            2 if from_stroke.abs() == 1 => Some(JUMP),
            // The next stroke may also be the same again, or two columns on.
            3.. if is_to_neighbour(from_stroke) || from_stroke.abs() <= 2 => Some(JUMP),
            3.. if is_after_gap => Some(LEAP),
            _ => None,
        }
    }
}
