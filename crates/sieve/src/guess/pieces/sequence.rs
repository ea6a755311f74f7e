//! Counting through digits or an alphabet: `abcd`, `97531`, `ab-cd-ef`, `8 9 10 11`, and interleaved as in `a1b2c3`.

use std::sync::LazyLock;

use super::characters::{Gaps, character};
use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, SEQUENCE_KIND, SEQUENCE_LENGTH, class, one_of};

/// The columns of `SEQUENCE_KIND`.
const UP: usize = 0;
const DOWN: usize = 1;
const BY_TWO: usize = 2;
const INTERLEAVED: usize = 3;
pub const WALK: usize = 4;
/// On any layout but the first.
pub const OTHER_WALK: usize = 5;
pub const NAMES: usize = 6;
const NUMBERS: usize = 7;

const SHORTEST: usize = 3;
const USUAL_START: Cost = 2 * BIT;
const OTHER_START: Cost = 6 * BIT;
const OTHER_STRIDE: Cost = 2 * BIT;

/// The stretches of alphabets, and of other rows that people learn by heart, that are not in Unicode's order.
const ORDERS: &str = "aąbcćdeęfgğhıi cçd cčd lłmnńo nñoóp oöp rřsšt sśt sştuüv aăâb iîj sștțu zźż zåäö zæøå \
    еёж гґдеєжзиіїй щьюя ρστ יכלמנסעפצק ابت غف هوي \
    あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん \
    あかさたなはまやらわ いろはにほへとちりぬるをわかよたれそつねならむ \
    가나다라마바사아자차카타파하 ᄀᄂᄃᄅᄆᄇᄉᄋᄌᄎ ᅡᅣᅥᅧᅩᅭᅮᅲᅳᅵ 일이삼사오육칠팔구십 월화수목금토일 \
    零一二三四五六七八九十 甲乙丙丁戊己庚辛壬癸 子丑寅卯辰巳午未申酉戌亥 日月火水木金土日";

/// Each character of `ORDERS` with the next, sorted.
static PAIRS: LazyLock<Vec<(u16, u16)>> = LazyLock::new(|| {
    let mut pairs = Vec::new();
    for (from, to) in ORDERS.chars().zip(ORDERS.chars().skip(1)).filter(|&(from, to)| from != ' ' && to != ' ') {
        let pair = (from as u16, to as u16);
        pairs.insert(pairs.partition_point(|&other| other < pair), pair);
    }
    pairs
});

/// How far `to` is after `from`. 0 comes both before 1 and after 9, and `a` after `z`.
#[inline(always)]
pub fn step(from: u16, to: u16) -> i32 {
    let difference = i32::from(to) - i32::from(from);
    if from | to < 0x80 && !matches!(difference.abs(), 9 | 25) { difference } else { rare_step(from, to) }
}

fn rare_step(from: u16, to: u16) -> i32 {
    match (from, to) {
        _ if from == to => 0,
        (0x39, 0x30) | (0x7a, 0x61) => 1,
        (0x30, 0x39) | (0x61, 0x7a) => -1,
        _ if from | to >= 0x80 && PAIRS.binary_search(&(from, to)).is_ok() => 1,
        _ if from | to >= 0x80 && PAIRS.binary_search(&(to, from)).is_ok() => -1,
        _ => i32::from(to) - i32::from(from),
    }
}

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    if start + SHORTEST > text.end() {
        return;
    }
    let (first, next) = character(text, start);
    let stride = step(first, character(text, Gaps::default().skip(text, next, 1)).0);
    if stride != 0 && stride.abs() <= 2 {
        offer_steady(lattice, stride);
    }
    for period in 2..=start.min(4) {
        let codes = &text.codes[start - period..];
        let stride = step(codes[0], codes[period]);
        if stride.abs() > 1 {
            continue;
        }
        let strides = [stride, step(codes[1], codes[period + 1])];
        // Of two that take turns, one may stand still, as in `x1x2x3`.
        if ((strides[0].abs() | strides[1].abs()) == 1) & ((period == 2) | (strides[0] == strides[1])) {
            let pairs = codes.iter().zip(&codes[period..]).enumerate();
            let longest = pairs.take_while(|&(index, (&from, &to))| step(from, to) == strides[index % 2]).count();
            lattice.spend(longest / 4);
            for length in SHORTEST.max(longest.saturating_sub(2))..=longest {
                offer_items(lattice, INTERLEAVED, length, start + length, USUAL_START);
            }
        }
    }
}

fn offer_steady(lattice: &mut Lattice, stride: i32) {
    let text = lattice.text;
    let (mut last, mut end) = character(text, lattice.start);
    let is_usual_start = matches!(char::from_u32(last.into()), Some('a' | 'z' | '0' | '1' | '9' | 'а' | 'α' | 'あ'));
    let start_cost = if is_usual_start { USUAL_START } else { OTHER_START };
    // The next piece may begin with what would also continue this one, so the last few ends are all offered.
    let (mut ends, mut length, mut gaps) = ([(0, 0); 3], 1, Gaps::default());
    while lattice.spend(usize::from(length % 4 == 0)) {
        let (code, next) = character(text, gaps.skip(text, end, length));
        if code == 0 || step(last, code) != stride {
            break;
        }
        (last, end, length) = (code, next, length + 1);
        ends[length % ends.len()] = (end, gaps.cost);
    }
    let kind = match stride {
        1 => UP,
        -1 => DOWN,
        _ => BY_TWO,
    };
    for length in SHORTEST.max(length.saturating_sub(2))..=length {
        let (end, gaps) = ends[length % ends.len()];
        offer_items(lattice, kind, length, end, start_cost + gaps);
    }
}

/// Counting in numbers of several digits: `89101112`, `10 20 30 40`, `202420252026`.
#[inline]
pub fn offer_numbers(lattice: &mut Lattice) {
    const FEWEST_DIGITS: u16 = 8;
    const STRIDES: [isize; 6] = [1, -1, 2, 5, 10, 11];
    let (text, start) = (lattice.text, lattice.start);
    if text.between(start, text.end()).digits < FEWEST_DIGITS || text.at(start.wrapping_sub(1)).is_ascii_digit() {
        return;
    }
    for width in 1..=text.digits_at(start, 4) {
        let place = Gaps::default().skip(text, start + width, 1);
        for second_width in (width - 1).max(1)..=text.digits_at(place, width + 1) {
            let stride = text.number(place, second_width) as isize - text.number(start, width) as isize;
            if STRIDES.contains(&stride) {
                count_on(lattice, width, stride);
            }
        }
    }
}

/// Offers the numbers that count on from one of `width` digits.
fn count_on(lattice: &mut Lattice, width: usize, stride: isize) {
    let (text, start) = (lattice.text, lattice.start);
    let first = text.number(start, width);
    // Numbers that start with a zero keep their width.
    let least_width = if text.at(start) == b'0' { width } else { 1 };
    let (mut number, mut end, mut count, mut gaps, mut for_gaps) = (first, start + width, 1, Gaps::default(), 0);
    while let Some(next) = number.checked_add_signed(stride) {
        let (place, digits) = (gaps.skip(text, end, count), least_width.max(next.max(1).ilog10() as usize + 1));
        if text.digits_at(place, digits) < digits || text.number(place, digits) != next || !lattice.spend(1) {
            break;
        }
        (number, end, count, for_gaps) = (next, place + digits, count + 1, gaps.cost);
    }
    if count >= SHORTEST {
        let cost = USUAL_START + one_of(first as u64) + Cost::from(stride != 1) * OTHER_STRIDE;
        offer_items(lattice, NUMBERS, count, end, cost + for_gaps);
    }
}

pub fn offer_items(lattice: &mut Lattice, kind: usize, items: usize, end: usize, cost: Cost) {
    let beyond_table = one_of(items.saturating_sub(SEQUENCE_LENGTH.width - 2) as u64);
    let choices = [SEQUENCE_KIND.choice(0, kind), SEQUENCE_LENGTH.choice(kind, items)];
    lattice.offer_letters(Offer::new(end, class::SEQUENCE, choices, cost + beyond_table));
}
