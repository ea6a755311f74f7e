//! A date with words or signs: `Sunday, March 15th, 1990`, `15 de março de 1990`, `15mar90`, `1990年3月15日`.

use super::characters::{character, is_mark};
use super::date::{DAY_OF_YEAR, WITH_MONTH_NAME, year};
use super::series::{Series, end_of};
use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Choice, Cost, DATE_FORM, NO_CHOICE, class};
use crate::guess::text::Text;

/// The language, the order and the punctuation.
const STYLE: Cost = 3 * BIT;
const WEEKDAY: Cost = 2 * BIT;
/// One from 1000 to 1899, which history has made famous.
const OLD_YEAR: Cost = 9 * BIT;
/// A Japanese era, and a year of it.
const YEAR_OF_AN_ERA: Cost = 7 * BIT;
const ERAS: [&str; 3] = ["昭和", "平成", "令和"];
/// What may follow a date's last number: `roku`, and `года`, `року` and `г.` as they are folded.
const WORDS_FOR_YEAR: [&str; 10] = [" roku", " r.", "r.", " ujlf", "ujlf", " ujl", " hjre", " u.", "u.", " u"];

#[derive(Clone, Copy)]
enum Field {
    Day,
    Month,
    Year,
}
use Field::{Day, Month, Year};

const ORDERS: [&[Field]; 6] =
    [&[Day, Month, Year], &[Month, Day, Year], &[Year, Month, Day], &[Month, Day], &[Day, Month], &[Year, Month]];

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a Text,
    position: usize,
    year: Choice,
    cost: Cost,
    /// Whether a number had an ending, such as `th` or `日`. Only then do two fields make a date.
    has_ending: bool,
}

impl Reader<'_> {
    fn skip(&mut self, words: &[&str]) -> bool {
        let rest = &self.text.symbols[self.position..];
        let word = words.iter().find(|word| rest.starts_with(word.as_bytes()));
        self.position += word.map_or(0, |word| word.len());
        word.is_some()
    }

    fn skip_sign(&mut self, signs: &str) -> bool {
        let (code, next) = character(self.text, self.position);
        let is_sign = code >= 0x80 && signs.chars().any(|sign| sign as u16 == code);
        if is_sign {
            (self.position, self.has_ending) = (next, true);
        }
        is_sign
    }

    fn skip_punctuation(&mut self) {
        if is_mark(self.text, self.position) {
            self.skip(&[" de ", " del ", " of ", " the ", ", ", ". ", " ", ".", ",", "-", "/", "_"]);
        } else if end_of(Series::Months, self.text, self.position).is_none() {
            self.skip(&["de", "of"]);
        }
    }

    fn number(&mut self, length: usize, last: usize) -> Option<()> {
        (1..=last).contains(&self.text.number(self.position, length)).then(|| self.position += length)
    }

    fn read(&mut self, field: Field) -> Option<()> {
        let digits = self.text.digits_at(self.position, 6);
        match field {
            Day => {
                // In `may51990` the last four digits are the year.
                self.number(digits.min(2 - digits % 2), 31)?;
                self.has_ending |= self.skip(&["st", "nd", "rd", "th", "er"]);
                self.skip_sign("日号號일");
            }
            Month if digits == 0 => self.position = end_of(Series::Months, self.text, self.position)?,
            Month => {
                self.number(digits.min(2), 12)?;
                self.skip_sign("月월").then_some(())?;
            }
            Year if digits == 0 => {
                self.skip(&ERAS).then_some(())?;
                self.skip_sign("元")
                    .then_some(())
                    .or_else(|| self.number(self.text.digits_at(self.position, 2), 64))?;
                self.cost += YEAR_OF_AN_ERA;
                self.skip_sign("年").then_some(())?;
            }
            Year => {
                let length = digits.min(4);
                match year(self.text, (self.position, length)) {
                    Some(year) => self.year = year,
                    None if (1000..1900).contains(&self.text.number(self.position, length)) => self.cost += OLD_YEAR,
                    None => return None,
                }
                self.position += length;
                self.skip_sign("年년");
            }
        }
        Some(())
    }

    fn read_all(mut self, order: &[Field]) -> Option<Offer> {
        for (index, &field) in order.iter().enumerate() {
            if index > 0 {
                self.skip_punctuation();
            }
            self.read(field)?;
        }
        let choices = [DATE_FORM.choice(0, WITH_MONTH_NAME), self.year];
        (order.len() == 3 || self.has_ending).then(|| Offer::new(self.position, class::DATE, choices, self.cost))
    }
}

/// Offers a date that starts with a number.
#[inline]
pub fn offer_from_number(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    let end = start + text.digits_at(start, 4);
    if end + 3 <= text.end() && !text.at(end).is_ascii_digit() && text.between(end, text.end()).letters > 0 {
        offer(lattice);
    }
}

/// Whether the name of a Japanese era starts at the position being visited.
#[inline]
pub fn is_at_era(lattice: &Lattice) -> bool {
    let rest = &lattice.text.symbols[lattice.start..];
    !rest[0].is_ascii() && ERAS.iter().any(|era| rest.starts_with(era.as_bytes()))
}

pub fn offer(lattice: &mut Lattice) {
    let (text, start) = (lattice.text, lattice.start);
    if text.between(start, text.end()).digits == 0 || !lattice.spend(8) {
        return;
    }
    let reader = Reader { text, position: start, year: NO_CHOICE, cost: DAY_OF_YEAR + STYLE, has_ending: false };
    let after_weekday = end_of(Series::Weekdays, text, start).map(|position| {
        let mut reader = Reader { position, cost: reader.cost + WEEKDAY, ..reader };
        reader.skip_punctuation();
        reader
    });
    for reader in [reader].into_iter().chain(after_weekday) {
        if let Some(offer) = ORDERS.iter().find_map(|order| reader.read_all(order)) {
            let capitals = text.between(start, offer.end).capitals.min(2) as Cost * BIT;
            lattice.offer(Offer { cost: offer.cost + capitals, ..offer });
            let mut rest = Reader { position: offer.end, ..reader };
            if rest.skip(&WORDS_FOR_YEAR) {
                lattice.offer(Offer { end: rest.position, cost: offer.cost + capitals + BIT, ..offer });
            }
        }
    }
}
