//! The model's file, which is read in place.
//!
//! In order: a signature, the class of names, the guesses for each cost, the token codes, the costs of choices, and
//! the trie of tokens. It changes with this crate, so it has no versions.

use super::tables::{BIT, CHOICES, CLASSES, Choice, Cost, NEXT_CLASS, one_of};
use super::trie::Trie;
use crate::{Code, Result};

const SIGNATURE: &[u8; 8] = b"SIEVEMDL";
/// The model knows how many passwords cost up to each whole number of bits below this.
pub const SAMPLED_BITS: usize = 73;
/// Tokens of each length up to this have 255 codes of their own, and longer ones share the last.
pub const CODED_LENGTHS: usize = 10;

/// What a token's value in the trie stands for: its class, and its cost within the class.
pub type TokenCodes = [[[u8; 2]; 256]; CODED_LENGTHS];

pub struct Model {
    /// The class that context and banned words count as.
    pub(super) name_class: u8,
    /// Stored like costs, as 8 log2 of the number.
    guesses: &'static [[u8; 2]],
    token_codes: &'static [[u8; 2]; 256 * CODED_LENGTHS],
    costs: &'static [u8; CHOICES],
    pub(super) tokens: Trie<'static>,
}

/// What a model is made of.
pub struct Parts<'a> {
    pub name_class: u8,
    pub guesses: &'a [Cost; SAMPLED_BITS],
    pub token_codes: &'a TokenCodes,
    pub costs: &'a [u8],
    pub trie: &'a [u8],
}

impl Parts<'_> {
    pub fn encode(&self) -> Vec<u8> {
        let guesses = self.guesses.map(Cost::to_le_bytes);
        let token_codes = self.token_codes.as_flattened().as_flattened();
        [SIGNATURE, &[self.name_class][..], guesses.as_flattened(), token_codes, self.costs, self.trie].concat()
    }
}

/// How predictable is too predictable.
#[derive(Clone, Copy)]
pub struct Limit {
    /// A password that costs this much or less is refused.
    pub(super) cost: Cost,
    /// 8 log2 of how many passwords that is.
    pub(super) guesses: Cost,
}

impl Limit {
    /// The lowest that meets the targets in docs/model.md, and a quarter of a bit for the chance in measuring them.
    pub const DEFAULT_COST: Cost = 44 * BIT + BIT / 4;
    const RANGE: std::ops::RangeInclusive<f64> = 1e3..=1e16;
}

impl Model {
    #[cfg(feature = "builtin")]
    pub fn builtin() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../data/model.bin"))
    }

    /// Takes a model that this version's trainer made. Its size is checked, but not its contents.
    pub fn from_bytes(bytes: &'static [u8]) -> Result<Self> {
        Self::split(bytes).ok_or_else(|| Code::Corrupt.error("the password model is damaged or cut"))
    }

    fn split(bytes: &'static [u8]) -> Option<Self> {
        let (&name_class, rest) = bytes.strip_prefix(SIGNATURE)?.split_first()?;
        let (guesses, rest) = rest.split_at_checked(2 * SAMPLED_BITS)?;
        let (token_codes, rest) = rest.split_at_checked(size_of::<TokenCodes>())?;
        let (costs, trie) = rest.split_first_chunk()?;
        let (guesses, token_codes) = (guesses.as_chunks().0, token_codes.as_chunks().0.first_chunk()?);
        Some(Self { name_class, guesses, token_codes, costs, tokens: Trie::new(trie)? })
    }

    /// The limit that refuses about `min_guesses` passwords, or the default one.
    pub fn limit(&self, min_guesses: Option<f64>) -> Result<Limit> {
        let Some(min_guesses) = min_guesses else {
            return Ok(self.limit_at(Limit::DEFAULT_COST));
        };
        if !Limit::RANGE.contains(&min_guesses) {
            return Err(Code::InvalidArgument
                .error("the number of guesses is out of range")
                .cure("give {minGuesses} from 1e3 to 1e16"));
        }
        let guesses = one_of(min_guesses as u64);
        let bits_too_low = self.guesses.partition_point(|&sampled| Cost::from_le_bytes(sampled) < guesses);
        let start = (bits_too_low.clamp(1, SAMPLED_BITS - 2) - 1) as Cost * BIT;
        let cost = (start..start + BIT).find(|&cost| self.limit_at(cost).guesses >= guesses);
        Ok(self.limit_at(cost.unwrap_or(start + BIT)))
    }

    /// The limit at `cost`, which is below the last of the sampled bits.
    pub fn limit_at(&self, cost: Cost) -> Limit {
        let [below, above] = [0, 1].map(|step| Cost::from_le_bytes(self.guesses[(cost / BIT + step) as usize]));
        Limit { cost, guesses: below + (above - below) * (cost % BIT) / BIT }
    }

    #[inline]
    pub(super) fn cost(&self, choice: Choice) -> Cost {
        self.costs[choice as usize].into()
    }

    /// The cost of each class after `class`.
    #[inline]
    pub(super) fn next_classes(&self, stage: usize, class: u8) -> &[u8; CLASSES] {
        let rows = self.costs[NEXT_CLASS.start..NEXT_CLASS.end()].as_chunks().0;
        &rows[stage * CLASSES + usize::from(class)]
    }

    /// The class and the cost of a token of `length` symbols.
    #[inline]
    pub(super) fn token(&self, length: usize, value: u8) -> (u8, Cost) {
        let [class, cost] = self.token_codes[256 * (length.min(CODED_LENGTHS) - 1) + usize::from(value)];
        (class, cost.into())
    }
}
