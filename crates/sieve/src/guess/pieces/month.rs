//! A date with its month's name at the start of a password: `March 15th, 1990`, `15 de março de 1990`, `15mar90`.

use std::sync::LazyLock;

use super::date::{DAY_OF_YEAR, WITH_MONTH_NAME, year};
use crate::guess::fold::Spelling;
use crate::guess::lattice::{Lattice, Offer};
use crate::guess::tables::{BIT, Cost, DATE_FORM, class};
use crate::guess::text::Text;

/// The language, the order and the punctuation.
const STYLE: Cost = 3 * BIT;
const SHORTEST_NAME: usize = 3;
const LONGEST_NAME: usize = 10;

/// Any beginning of a name counts, so one that begins another is left out.
const NAMES: &str = "january february march april may june july august september october november december \
    marz maerz mai juni juli oktober dezember janvier fevrier mars avril juin juillet aout septembre octobre novembre \
    decembre enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre janeiro \
    fevereiro marco maio junho julho setembro outubro novembro dezembro января февраля марта апреля мая июня июля \
    августа сентября октября ноября декабря";

static FOLDED_NAMES: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| NAMES.split(' ').map(|name| Spelling::Folded.of(name.chars())).collect());

struct Reader<'a> {
    text: &'a Text,
    position: usize,
}

impl<'a> Reader<'a> {
    fn skip(&mut self, words: &[&str]) {
        let rest = &self.text.symbols[self.position..];
        self.position += words.iter().find(|word| rest.starts_with(word.as_bytes())).map_or(0, |word| word.len());
    }

    fn skip_punctuation(&mut self) {
        if matches!(self.text.codes.get(self.position), Some(0x20..=0x2f | 0x5f)) {
            self.skip(&[" de ", " of ", ", ", ". ", " ", ".", ",", "-", "/", "_"]);
        }
    }

    fn day(&mut self) -> Option<()> {
        // In `may51990` the last four digits are the year.
        let length = match self.text.digits_at(self.position, 6) {
            0 => return None,
            1 | 3 | 5 => 1,
            _ => 2,
        };
        (1..=31).contains(&self.text.number(self.position, length)).then_some(())?;
        self.position += length;
        self.skip(&["st", "nd", "rd", "th", "er"]);
        self.skip_punctuation();
        Some(())
    }

    fn word(&mut self) -> Option<&'a [u8]> {
        let start = self.position;
        let rest = self.text.codes[start..].iter().take(LONGEST_NAME);
        self.position += rest.take_while(|&&code| code >= u16::from(b'a')).count();
        let word = &self.text.symbols[start..self.position];
        self.skip_punctuation();
        (word.len() >= SHORTEST_NAME).then_some(word)
    }
}

pub fn offer(lattice: &mut Lattice) {
    if lattice.text.before(lattice.text.end()).digits >= 3
        && let Some(offer) = read(lattice.text)
    {
        lattice.offer_letters(offer);
    }
}

fn read(text: &Text) -> Option<Offer> {
    let mut reader = Reader { text, position: 0 };
    let word = if text.at(0).is_ascii_digit() {
        reader.day()?;
        reader.word()?
    } else {
        let word = reader.word()?;
        reader.day()?;
        word
    };
    let digits = text.digits_at(reader.position, 4);
    let year = year(text, (reader.position, digits))?;
    FOLDED_NAMES.iter().find(|name| name[0] == word[0] && name.starts_with(word))?;
    let choices = [DATE_FORM.choice(0, WITH_MONTH_NAME), year];
    Some(Offer::new(reader.position + digits, class::DATE, choices, DAY_OF_YEAR + STYLE))
}
