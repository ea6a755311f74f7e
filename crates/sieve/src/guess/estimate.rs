//! How many guesses a password takes: the fewest that any of four attacks needs. docs/meter.md explains them.
//!
//! Guesses are written like costs here, as 8 log2 of their number.

use std::ops::Range;

use super::lattice::{Lattice, Memory};
use super::own_word::OwnWord;
use super::parts::{Part, PieceKind, characters, parts};
use super::ranks::Ranks;
use super::tables::{BIT, Cost, one_of};
use super::text::Text;
use super::{Limit, MOST_CHARACTERS, Model, Rules, SCRATCH, search};

/// An `f64` holds little more.
const MOST_BITS: Cost = 1000;
/// The model's count of passwords is read up to this cost. Beyond it, each bit doubles the guesses.
const COUNTED_COST: Cost = 64 * BIT;
/// For each symbol that the search did not reach.
const UNREAD_SYMBOL: Cost = 2 * BIT;
/// One of the 7,776 words of a list for dice.
const WORD_OF_A_LIST: Cost = 103;
const FEWEST_WORDS: usize = 3;
/// Words that are run together have at least so many letters each, on average.
const LETTERS_A_WORD: usize = 5;

/// Letters read like a word if they cost less than this on top of random ones, their place and capitals included.
const WORDLIKE: Cost = 8 * BIT;
/// These were chosen on the LinkedIn sample that docs/meter.md names. Its figures change little around them.
const FOR_A_STEM: HeadStart = HeadStart { from: 20 * BIT, one_part_in: 3, most: 10 * BIT };
const FOR_ANY_PASSWORD: HeadStart = HeadStart { from: 18 * BIT, one_part_in: 4, most: 6 * BIT };

/// What an attack saves: a share of the cost beyond some point.
struct HeadStart {
    from: Cost,
    one_part_in: i32,
    most: Cost,
}

impl HeadStart {
    fn at(&self, cost: i32) -> i32 {
        ((cost - i32::from(self.from)) / self.one_part_in).clamp(0, self.most.into())
    }
}

/// How strong a password is. It holds none of its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// Finite, and at least 1.
    pub guesses: f64,
    /// In order, and covering the whole password.
    pub pieces: Vec<Span>,
}

/// A part of a password.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Byte offsets, on the boundaries of characters.
    pub range: Range<usize>,
    /// What it is.
    pub kind: PieceKind,
}

impl Limit {
    /// About how many passwords the limit refuses.
    pub fn guesses(self) -> f64 {
        power_of_two(self.guesses.into())
    }
}

/// Two to the power of `cost` in bits, which is the same on every platform.
fn power_of_two(cost: i32) -> f64 {
    /// The eighth root of two.
    const STEP: f64 = 1.090_507_732_665_257_7;
    let cost = cost.clamp(0, (MOST_BITS * BIT).into()) as u64;
    (0..cost % 8).fold(f64::from_bits((1023 + cost / 8) << 52), |power, _| power * STEP)
}

impl Model {
    /// Takes a password in NFKC. The limit and `variations` make no difference.
    pub fn estimate(&self, password: &str, rules: &Rules) -> Estimate {
        SCRATCH.with_borrow_mut(|(text, memory)| {
            text.read(password, MOST_CHARACTERS);
            let own_words = OwnWord::all_in(text, rules, self);
            let (mut guesses, mut parts) = self.guesses(password, text, memory, &own_words);
            if !own_words.is_empty() {
                // An attacker who knows them can still do without.
                guesses = guesses.min(self.guesses(password, text, memory, &[]).0);
            }
            let reached = parts.last().map_or(0, |part| part.range.end);
            parts.push(Part { range: reached..text.end(), kind: PieceKind::Random, cost: 0 });
            let pieces = in_bytes(password, &parts, text);
            text.wipe();
            Estimate { guesses, pieces }
        })
    }

    /// The guesses, and the parts of as much of the text as the search reached.
    fn guesses(&self, password: &str, text: &Text, memory: &mut Memory, own_words: &[OwnWord]) -> (f64, Vec<Part>) {
        let mut lattice = Lattice::new(self, text, memory, MOST_BITS * BIT);
        search::run(&mut lattice, own_words);
        let reached = lattice.furthest();
        let (cost, parts) = (lattice.cost_to(reached).unwrap_or(0), parts(&lattice, reached));
        let unread = (text.end() - reached) as i32 * i32::from(UNREAD_SYMBOL);
        let counted = cost.min(COUNTED_COST);
        let in_order = i32::from(self.limit_at(counted).guesses + (cost - counted));
        let others = [by_words(&parts, text).map(|words| words + unread), by_characters(password)];
        let fewest = others.into_iter().flatten().fold(with_head_start(in_order, &parts, text) + unread, i32::min);

        // The commonest passwords are tried first, unless the attacker knows a word of this one.
        let is_own = parts.iter().any(|part| matches!(part.kind, PieceKind::Context | PieceKind::Banned));
        let guesses = match Ranks::new(lattice.model.ranks).filter(|_| !is_own && !password.is_empty()) {
            // A strong password has a rank only by a clash of hashes.
            Some(ranks) => match ranks.of(password).filter(|_| cost <= lattice.model.default_cost) {
                Some(rank) => power_of_two(rank.into()),
                None => ranks.count() as f64 + power_of_two(fewest),
            },
            None => power_of_two(fewest),
        };
        (guesses, parts)
    }
}

/// The guesses of real attacks, given those in the model's order. They have far larger lists of words and names than
/// the model, and several of them run side by side, so the rarer a password is, the further ahead they are.
fn with_head_start(guesses: i32, parts: &[Part], text: &Text) -> i32 {
    let is_letters = |part: &Part| {
        matches!(part.kind, PieceKind::Word | PieceKind::Phrase | PieceKind::Random)
            && usize::from(text.between(part.range.start, part.range.end).letters)
                == characters(text.between(part.range.start, part.range.end))
    };
    let runs = parts.chunk_by(|left, right| is_letters(left) && is_letters(right)).filter(|run| is_letters(&run[0]));
    let wordlike = runs.filter(|run| run.iter().map(|part| part.saving(text)).sum::<i32>() > (-WORDLIKE).into());
    let stem = wordlike.map(|run| run.iter().map(|part| i32::from(part.cost)).sum()).max().unwrap_or(0);
    let guesses = guesses - FOR_A_STEM.at(stem);
    guesses - FOR_ANY_PASSWORD.at(guesses)
}

/// Trying rows of words from a list for dice. The model thinks those dearer, since few of the words are common.
fn by_words(parts: &[Part], text: &Text) -> Option<i32> {
    let (mut words, mut guesses) = (0, 0);
    for row in parts.chunk_by(|left, right| left.kind == right.kind) {
        guesses += match row[0].kind {
            PieceKind::Word => {
                // `pushover` is one word, though it may have been read as two.
                let most = (row[row.len() - 1].range.end - row[0].range.start) / LETTERS_A_WORD;
                let count = row.iter().map(|part| part.words(text)).sum::<usize>().min(most.max(1));
                words += count;
                count as i32 * i32::from(WORD_OF_A_LIST)
            }
            PieceKind::Separator => 0,
            _ => row.iter().map(|part| i32::from(part.cost)).sum(),
        };
    }
    (words >= FEWEST_WORDS).then_some(guesses)
}

/// Trying every string of the password's length, in the kinds of character that it has.
fn by_characters(password: &str) -> Option<i32> {
    /// Digits, `a` to `f`, the other small letters, the same two in capitals, and the rest of ASCII.
    const SIZES: [u64; 6] = [10, 6, 20, 6, 20, 33];
    let mut kinds = 0_u8;
    for byte in password.bytes() {
        kinds |= match byte {
            b'0'..=b'9' => 0b1,
            b'a'..=b'f' => 0b10,
            b'g'..=b'z' => 0b110,
            b'A'..=b'F' => 0b1000,
            b'G'..=b'Z' => 0b1_1000,
            ..0x80 => 0b10_0000,
            _ => return None,
        };
    }
    // Only hexadecimal digits stop at `f`.
    let kinds = if kinds & 0b11_0100 == 0 && kinds & 0b1010 != 0b1010 { kinds } else { kinds | (kinds & 0b1010) << 1 };
    let size: u64 = (0..).zip(SIZES).map(|(kind, size)| u64::from(kinds >> kind & 1) * size).sum();
    // The cost of eight characters, since that of one is rounded too much.
    Some(i32::from(one_of(size.pow(8))) * password.len().min(MOST_CHARACTERS) as i32 / 8)
}

/// Turns offsets in symbols into offsets in bytes. A character that two parts share goes to the first.
fn in_bytes(password: &str, parts: &[Part], text: &Text) -> Vec<Span> {
    let (mut rest, mut passed) = (password.chars(), 0);
    let mut spans = Vec::<Span>::with_capacity(parts.len());
    for (index, part) in parts.iter().enumerate() {
        let start = password.len() - rest.as_str().len();
        let characters = characters(text.before(part.range.end));
        rest.by_ref().take(characters - std::mem::replace(&mut passed, characters)).for_each(drop);
        let end = password.len() - if index + 1 == parts.len() { 0 } else { rest.as_str().len() };
        match spans.last_mut() {
            Some(last) if last.kind == PieceKind::Random && part.kind == last.kind => last.range.end = end,
            _ if start < end => spans.push(Span { range: start..end, kind: part.kind }),
            _ => {}
        }
    }
    spans
}
