//! What a piece's capitals and accents cost.

use super::tables::{BIT, CAPITALS, Choice, Cost, NO_CHOICE};
use super::text::{Tally, Text};

/// A word that has one accent mostly has all its others too.
const FIRST_ODDITY: Cost = 3 * BIT / 2;
const EACH_ODDITY: Cost = BIT / 2;

/// How capitals were used before `position`. People keep to their habit: `MyBigDog`, `MY BIG DOG`.
#[inline]
pub fn habit(text: &Text, position: usize) -> usize {
    let Tally { letters, capitals, .. } = text.before(position);
    if capitals == 0 {
        usize::from(letters > 0)
    } else if capitals == letters && letters > 1 {
        2
    } else {
        3 + usize::from(text.is_capital(position - 1))
    }
}

/// The choice between no capitals, a first one, all, one for each word, and any mixture, and what there is to pay besides.
#[inline(always)]
pub fn of(text: &Text, start: usize, end: usize, habit: usize) -> (Choice, Cost) {
    let Tally { letters, capitals, oddities, .. } = text.between(start, end);
    let (letters, capitals) = (usize::from(letters), usize::from(capitals));
    let mut cost = Cost::from(oddities > 0) * FIRST_ODDITY + oddities.min(64) as Cost * EACH_ODDITY;
    if letters == 0 {
        return (NO_CHOICE, cost);
    }
    let shape = match capitals {
        0 => 0,
        1 if text.is_capital(start) => 1,
        _ if capitals == letters => 2,
        _ if text.is_capital(start) && 3 * capitals <= letters + 1 => {
            cost += capitals.min(64) as Cost * BIT;
            3
        }
        _ => {
            cost += letters.min(2 * capitals.min(letters - capitals)).min(64) as Cost * BIT;
            4
        }
    };
    let size = usize::from(letters > 1) + usize::from(letters > 3);
    (CAPITALS.choice(3 * habit + size, shape), cost)
}
