//! Numbers, phone numbers among them.

use crate::guess::lattice::{LONGEST_PATTERN, Lattice, Offer};
use crate::guess::tables::{BIT, Cost, NO_CHOICE, NUMBER_LENGTH, NUMBER_START, class};

const SHORTEST: usize = 3;
const SHORTEST_LONG: usize = 7;
const LONGEST: usize = 14;
/// A country's numbers in use are about a billion, and an attacker knows the country.
const PHONE: Cost = 26 * BIT;

fn digits_cost(digits: usize) -> Cost {
    (digits * 133 / 5) as Cost
}

/// A run of digits, to its end. Its length and first two digits are learned, which covers mobile prefixes.
#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    let length = text.digits_at(start, LONGEST + 1);
    if (SHORTEST..=LONGEST).contains(&length) {
        let is_long = length >= SHORTEST_LONG;
        let class = if is_long { class::LONG_NUMBER } else { class::SHORT_NUMBER };
        let choices =
            [NUMBER_LENGTH.choice(is_long.into(), length), NUMBER_START.choice(length, text.number(start, 2))];
        lattice.offer(Offer::new(start + length, class, choices, digits_cost(length - 2)));
    }
}

/// A number written out for dialling, such as `+49 151 2345678` or `(11) 98765-4321`.
pub fn offer_phone(lattice: &mut Lattice) {
    let text = lattice.text;
    if !matches!(text.at(0), b'+' | b'(' | b'0'..=b'9') {
        return;
    }
    let is_dialled = |symbol: &&u8| matches!(symbol, b'0'..=b'9' | b' ' | b'-' | b'.' | b'(' | b')');
    let rest = text.symbols[1..].iter().take(LONGEST_PATTERN).take_while(is_dialled).count();
    let digits = usize::from(text.before(1 + rest).digits);
    let most_digits = if text.at(0) == b'+' { LONGEST } else { 11 };
    if (9..=most_digits).contains(&digits) && digits <= rest && text.at(rest).is_ascii_digit() {
        lattice.offer(Offer::new(1 + rest, class::LONG_NUMBER, [NO_CHOICE; 2], PHONE));
    }
}
