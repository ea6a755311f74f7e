//! Years, and dates in digits, with or without a time.

use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Choice, Cost, DATE_FORM, NO_CHOICE, YEAR, class};
use crate::guess::text::Text;

pub const DAY_OF_YEAR: Cost = 17 * BIT / 2;
const SEPARATOR: Cost = 3 * BIT / 2;
const FIRST_YEAR: usize = 1900;

/// Forms 0 to 2 are the orders with a year of two digits, and 3 to 5 those with four. 6 to 11 add separators.
const DAY_FIRST: usize = 0;
const MONTH_FIRST: usize = 1;
const YEAR_FIRST: usize = 2;
const FULL_YEAR: usize = 3;
const SEPARATED: usize = 6;
const WITHOUT_YEAR: usize = 12;
const WITHOUT_ZERO: usize = 14;
pub const WITH_MONTH_NAME: usize = 15;

/// A run of digits: where it starts and how long it is.
type Field = (usize, usize);

/// The choice of the year that a field holds, as part of a date.
#[inline]
pub fn year(text: &Text, (start, length): Field) -> Option<Choice> {
    let index = match (length, text.number(start, length)) {
        (2, year) if year < 40 => year + 100,
        (2, year) => year,
        (4, year) => year.checked_sub(FIRST_YEAR).filter(|&index| index < YEAR.width)?,
        _ => return None,
    };
    Some(YEAR.choice(1, index))
}

#[inline]
fn is_day(text: &Text, day: Field, month: Field) -> bool {
    let is_up_to = |(start, length), last| length <= 2 && (1..=last).contains(&text.number(start, length));
    is_up_to(month, 12) && is_up_to(day, 31)
}

#[inline]
pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    let digits = text.digits_at(start, 8);
    if digits <= 4 {
        offer_separated(lattice, (start, digits));
    }
    if digits < 4 {
        return;
    }
    if let Some(index) = text.number(start, 4).checked_sub(FIRST_YEAR).filter(|&index| index < YEAR.width) {
        lattice.offer(Offer::new(start + 4, class::YEAR, [YEAR.choice(0, index), NO_CHOICE], 0));
    }
    let (first, second) = ((start, 2), (start + 2, 2));
    for (order, day, month) in [(DAY_FIRST, first, second), (MONTH_FIRST, second, first)] {
        if is_day(text, day, month) {
            offer_date(lattice, start + 4, WITHOUT_YEAR + order, NO_CHOICE, 0);
        }
    }
    for (length, form) in [(2, 0), (4, FULL_YEAR)].into_iter().filter(|(length, _)| digits >= 4 + length) {
        offer_year_last(lattice, [first, second, (start + 4, length)], form, 0);
        offer_year_first(lattice, [(start, length), (start + length, 2), (start + length + 2, 2)], form, 0);
    }
    // 1051990 and 151990
    for (first, second) in [(1, 2), (2, 1), (1, 1)].into_iter().filter(|(first, second)| digits >= first + second + 4) {
        let (left, right, end) = ((start, first), (start + first, second), start + first + second + 4);
        if let Some(year) = year(text, (end - 4, 4)).filter(|_| is_day(text, left, right) || is_day(text, right, left))
        {
            offer_date(lattice, end, WITHOUT_ZERO, year, 0);
        }
    }
}

fn offer_separated(lattice: &mut Lattice, first: Field) {
    let text = lattice.text;
    let separator = text.at(first.0 + first.1);
    let after = |(start, length): Field| {
        let field = (start + length + 1, text.digits_at(start + length + 1, 4));
        (text.at(start + length) == separator && field.1 > 0).then_some(field)
    };
    if matches!(separator, b'.' | b'-' | b'/' | b'_' | b' ' | b',' | b'\\')
        && let Some(second) = after(first)
        && let Some(third) = after(second)
    {
        let form = SEPARATED + if first.1 == 4 || third.1 == 4 { FULL_YEAR } else { 0 };
        offer_year_last(lattice, [first, second, third], form, SEPARATOR);
        offer_year_first(lattice, [first, second, third], form, SEPARATOR);
    }
}

#[inline]
fn offer_year_last(lattice: &mut Lattice, [first, second, third]: [Field; 3], form: usize, cost: Cost) {
    for (order, day, month) in [(DAY_FIRST, first, second), (MONTH_FIRST, second, first)] {
        if is_day(lattice.text, day, month)
            && let Some(year) = year(lattice.text, third)
        {
            offer_date(lattice, third.0 + third.1, form + order, year, cost);
        }
    }
}

#[inline]
fn offer_year_first(lattice: &mut Lattice, [first, month, day]: [Field; 3], form: usize, cost: Cost) {
    if is_day(lattice.text, day, month)
        && let Some(year) = year(lattice.text, first)
    {
        offer_date(lattice, day.0 + day.1, form + YEAR_FIRST, year, cost);
    }
}

fn offer_date(lattice: &mut Lattice, end: usize, form: usize, year: Choice, cost: Cost) {
    let choices = [DATE_FORM.choice(0, form), year];
    lattice.offer(Offer::new(end, class::DATE, choices, DAY_OF_YEAR + cost));
    if year != NO_CHOICE
        && let Some((end, time)) = time_at(lattice.text, end)
    {
        lattice.offer(Offer::new(end, class::DATE, choices, DAY_OF_YEAR + cost + time));
    }
}

/// The end and the cost of a time after a date, as in `T14:30:00Z` and ` 14:30`.
fn time_at(text: &Text, start: usize) -> Option<(usize, Cost)> {
    /// The last hour, minute and second, and what each costs. A zero is as likely as all the other values together.
    const FIELDS: [(usize, Cost); 3] = [(23, 5 * BIT), (59, 6 * BIT), (59, 6 * BIT)];
    if text.at(start + 3) != b':' || !matches!(text.at(start), b't' | b' ' | b'_') {
        return None;
    }
    let (mut end, mut cost) = (start, SEPARATOR);
    for (last, field) in FIELDS {
        if (end > start && text.at(end) != b':') || text.digits_at(end + 1, 2) < 2 || text.number(end + 1, 2) > last {
            break;
        }
        cost += if text.number(end + 1, 2) == 0 { BIT } else { field };
        end += 3;
    }
    let zone = [&b".000z"[..], b"z", b"+00:00"].into_iter().find(|zone| text.symbols[end..].starts_with(zone));
    (end > start + 3).then(|| (end + zone.map_or(0, <[u8]>::len), cost))
}
