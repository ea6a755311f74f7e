//! The model's file, which is read in place.
//!
//! It has a signature, a version, a CRC-32 of all that follows, a [`Head`], the tables of fixed size, and three
//! sections: the tokens, the sentences and the ranks. Numbers are little-endian.

use std::borrow::Cow;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::tables::{BIT, CHOICES, CLASSES, Choice, Cost, NEXT_CLASS, one_of};
use super::trie::Trie;
use crate::{Code, Result};

const SIGNATURE: &[u8; 8] = b"SIEVEMDL";
/// It goes up when the layout changes, or what a class, a choice or a symbol means.
const VERSION: u32 = 3;
/// The model knows how many passwords cost up to each whole number of bits below this.
pub const SAMPLED_BITS: usize = 73;
/// Tokens of each length up to this have 255 codes of their own, and longer ones share the last.
pub const CODED_LENGTHS: usize = 10;

/// What a token's value in the trie stands for: its class, and its cost within the class.
pub type TokenCodes = [[[u8; 2]; 256]; CODED_LENGTHS];

#[derive(BorshSerialize, BorshDeserialize, Clone, Copy)]
struct Head {
    name_class: u8,
    default_cost: Cost,
    fingerprint: u32,
    section_sizes: [u32; 3],
}

/// What leaked passwords, dictionaries and common sentences make likely. Clones share its bytes.
#[derive(Clone)]
pub struct Model {
    bytes: Arc<Cow<'static, [u8]>>,
    head: Head,
    /// Where the tables start.
    body: usize,
}

/// A model's tables and sections.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The class that context and banned words count as.
    pub name_class: u8,
    /// The default limit.
    pub default_cost: Cost,
    /// Stored like costs, as 8 log2 of the number.
    guesses: &'a [[u8; 2]],
    token_codes: &'a [[u8; 2]; 256 * CODED_LENGTHS],
    costs: &'a [u8; CHOICES],
    pub tokens: Trie<'a>,
    pub sentences: Trie<'a>,
    pub ranks: &'a [u8],
}

/// What a model is made of.
#[derive(Clone)]
pub struct Parts {
    /// The class that context and banned words count as.
    pub name_class: u8,
    /// The default limit.
    pub default_cost: Cost,
    /// A digest of what the trainer's probes cost, which shows whether the code still is the one that trained it.
    pub fingerprint: u32,
    /// For each whole number of bits, 8 log2 of how many passwords cost no more.
    pub guesses: [Cost; SAMPLED_BITS],
    /// What the values in `tokens` stand for.
    pub token_codes: TokenCodes,
    /// The cost of each choice.
    pub costs: Vec<u8>,
    /// A trie of tokens.
    pub tokens: Vec<u8>,
    /// A trie of runs of words, each with the cost of its last word.
    pub sentences: Vec<u8>,
    /// The ranks of the commonest passwords.
    pub ranks: Vec<u8>,
}

impl Parts {
    /// The model's file.
    pub fn encode(&self) -> Vec<u8> {
        let Self { name_class, default_cost, fingerprint, .. } = *self;
        let sections = [&self.tokens[..], &self.sentences, &self.ranks];
        let head =
            Head { name_class, default_cost, fingerprint, section_sizes: sections.map(|part| part.len() as u32) };
        let mut rest = borsh::to_vec(&(head, self.guesses, self.token_codes)).expect("writing to memory");
        rest.extend(&self.costs);
        rest.extend(sections.concat());
        [SIGNATURE, &VERSION.to_le_bytes()[..], &crc32fast::hash(&rest).to_le_bytes(), &rest].concat()
    }
}

/// How predictable is too predictable.
#[derive(Clone, Copy)]
pub struct Limit {
    /// A password that costs this much or less is refused.
    pub(super) cost: Cost,
    /// 8 log2 of how many passwords that is.
    pub(super) guesses: Cost,
    /// A password is refused if 8 log2 of the number of strings like it is this or less.
    pub(super) exhausted: Cost,
}

impl Limit {
    /// Just too little for all strings of 8 small letters and digits, which would be 1 in 80 of those that are
    /// generated from 8 letters and digits.
    const MOST_EXHAUSTED_BY_DEFAULT: Cost = 41 * BIT;
    const RANGE: std::ops::RangeInclusive<f64> = 1e3..=1e16;
}

impl Model {
    /// The full model, which is embedded in the program.
    #[cfg(feature = "builtin")]
    pub fn builtin() -> Result<Self> {
        static BYTES: &[u8] = include_bytes!("../../data/model.bin");
        Self::from_trusted_bytes(BYTES)
    }

    /// Takes a model's file, such as `data/lite.bin`, and checks its version and its checksum.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Self::open(bytes.into(), |checksum, rest| crc32fast::hash(rest) == checksum)
    }

    /// Takes a file that ships inside the program, and so is as sound as its code. The checksum is not checked, since
    /// that would read the whole file.
    pub fn from_trusted_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Self::open(bytes.into(), |_, _| true)
    }

    fn open(bytes: Cow<'static, [u8]>, is_intact: fn(u32, &[u8]) -> bool) -> Result<Self> {
        let damaged = || Code::Corrupt.error("the password model is damaged or cut");
        let mut rest = bytes.strip_prefix(SIGNATURE).ok_or_else(damaged)?;
        let (version, checksum) = <(u32, u32)>::deserialize(&mut rest).map_err(|_| damaged())?;
        if version != VERSION {
            return Err(Code::Corrupt.error("the password model was made for another version of leaksieve"));
        }
        let is_intact = is_intact(checksum, rest);
        let head = Head::deserialize(&mut rest).map_err(|_| damaged())?;
        if !is_intact || View::of(&head, rest).is_none() {
            return Err(damaged());
        }
        Ok(Self { head, body: bytes.len() - rest.len(), bytes: Arc::new(bytes) })
    }

    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        View::of(&self.head, &self.bytes[self.body..]).expect("sizes that were checked on opening")
    }

    pub(super) fn fingerprint(&self) -> u32 {
        self.head.fingerprint
    }

    /// The limit that refuses about `min_guesses` passwords, or the default one.
    pub fn limit(&self, min_guesses: Option<f64>) -> Result<Limit> {
        let Some(min_guesses) = min_guesses else {
            let limit = self.limit_at(self.head.default_cost);
            return Ok(Limit { exhausted: limit.guesses.min(Limit::MOST_EXHAUSTED_BY_DEFAULT), ..limit });
        };
        if !Limit::RANGE.contains(&min_guesses) {
            return Err(Code::InvalidArgument
                .error("the number of guesses is out of range")
                .cure("give {minGuesses} from 1e3 to 1e16"));
        }
        let guesses = one_of(min_guesses as u64);
        let bits_too_low = self.view().guesses.partition_point(|&sampled| Cost::from_le_bytes(sampled) < guesses);
        let start = (bits_too_low.clamp(1, SAMPLED_BITS - 2) - 1) as Cost * BIT;
        let cost = (start..start + BIT).find(|&cost| self.limit_at(cost).guesses >= guesses);
        Ok(self.limit_at(cost.unwrap_or(start + BIT)))
    }

    /// The limit at `cost`, which is below the last of the sampled bits.
    pub(super) fn limit_at(&self, cost: Cost) -> Limit {
        let guesses = self.view().guesses;
        let [below, above] = [0, 1].map(|step| Cost::from_le_bytes(guesses[(cost / BIT + step) as usize]));
        let guesses = below + (above - below) * (cost % BIT) / BIT;
        Limit { cost, guesses, exhausted: guesses }
    }
}

impl<'a> View<'a> {
    #[inline]
    fn of(head: &Head, body: &'a [u8]) -> Option<Self> {
        let (guesses, rest) = body.split_at_checked(2 * SAMPLED_BITS)?;
        let (token_codes, rest) = rest.split_at_checked(size_of::<TokenCodes>())?;
        let (costs, rest) = rest.split_first_chunk()?;
        let (tokens, rest) = rest.split_at_checked(head.section_sizes[0] as usize)?;
        let (sentences, ranks) = rest.split_at_checked(head.section_sizes[1] as usize)?;
        (ranks.len() == head.section_sizes[2] as usize).then_some(Self {
            name_class: head.name_class,
            default_cost: head.default_cost,
            guesses: guesses.as_chunks().0,
            token_codes: token_codes.as_chunks().0.first_chunk()?,
            costs,
            tokens: Trie::new(tokens)?,
            sentences: Trie::new(sentences)?,
            ranks,
        })
    }

    #[inline]
    pub fn cost(&self, choice: Choice) -> Cost {
        self.costs[choice as usize].into()
    }

    /// The cost of each class after `class`.
    #[inline]
    pub fn next_classes(&self, stage: usize, class: u8) -> &'a [u8; CLASSES] {
        let rows = self.costs[NEXT_CLASS.start..NEXT_CLASS.end()].as_chunks().0;
        &rows[stage * CLASSES + usize::from(class)]
    }

    /// The class and the cost of a token of `length` symbols.
    #[inline]
    pub fn token(&self, length: usize, value: u8) -> (u8, Cost) {
        let [class, cost] = self.token_codes[256 * (length.min(CODED_LENGTHS) - 1) + usize::from(value)];
        (class, cost.into())
    }
}
