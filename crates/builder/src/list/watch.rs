//! Looks out for another format appended to a list that began as plain passwords.

use leaksieve_core::HashKind;

use super::Problem;
use super::lines::{counted_line, is_control};
use super::shape::{Shape, is_user_and_password};

/// A run of lines that look like columns is refused if it would be this unlikely among the passwords above it.
const LEAST_CHANCE: f64 = 1e-12;

/// What a line may be, other than a password.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Binary,
    WrittenHash,
    /// Sorted lists have stretches of passwords that are hashes, though mostly of MD5s.
    BareSha1,
    PaddedCount,
    Login,
    Columns,
}

/// Real lists hold the odd line of any shape, so it takes a run of them.
#[derive(Default)]
pub struct PlainWatch<'a> {
    has_nul: bool,
    /// The lines in a row that showed `sign`, and the last of them.
    run: u32,
    sign: Option<Sign>,
    latest: &'a [u8],
    /// Together these give the chance that a password looks like columns. For generated ones it is high.
    ordinary_lines: u32,
    runs: u32,
}

impl<'a> PlainWatch<'a> {
    pub fn over(text: &[u8]) -> Self {
        Self { has_nul: memchr::memchr(0, text).is_some(), ..Self::default() }
    }

    #[inline(always)]
    pub fn check(&mut self, line: &'a [u8], shape: Shape) -> Result<(), Problem> {
        let Some(sign) = self.sign_of(line, shape) else {
            self.sign = None;
            self.ordinary_lines += 1;
            return Ok(());
        };
        if self.sign.replace(sign) != Some(sign) {
            self.run = 1;
            self.runs += 1;
        } else if sign != Sign::Columns || !are_sorted_neighbours(self.latest, line) {
            self.run += 1;
        }
        self.latest = line;
        match (sign, self.run) {
            (Sign::Binary, 3..) => Err(Problem::Binary),
            (Sign::WrittenHash, _) | (Sign::BareSha1, 17..) => Err(Problem::Mixed("hashes")),
            (Sign::PaddedCount, 3..) => Err(Problem::Mixed("counted ones")),
            (Sign::Login, 3..) => Err(Problem::Mixed("columns")),
            (Sign::Columns, 6..) if self.chance_of_run() < LEAST_CHANCE => Err(Problem::Mixed("columns")),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn sign_of(&self, line: &[u8], shape: Shape) -> Option<Sign> {
        Some(match shape {
            _ if self.has_nul && line.iter().any(is_control) => Sign::Binary,
            Shape::Hash { has_count: true, .. } | Shape::RangeLine(_) | Shape::Account => Sign::WrittenHash,
            Shape::Hash { kind: HashKind::Sha1, .. } => Sign::BareSha1,
            Shape::CountFirst if line.starts_with(b" ") => Sign::PaddedCount,
            Shape::Login(_) => Sign::Login,
            Shape::Pair(parting) if parting.separator == b' ' && !is_user_and_password(line, parting) => return None,
            Shape::Pair(_) | Shape::CountFirst | Shape::CountLast | Shape::Json => Sign::Columns,
            _ => return None,
        })
    }

    fn chance_of_run(&self) -> f64 {
        (f64::from(self.runs + 1) / f64::from(self.ordinary_lines + 2)).powf(f64::from(self.run))
    }
}

/// Sorting brings together `love,1` and `love,2`, or `100 years` and `101 dalmatians`. Neither is a sign of columns.
fn are_sorted_neighbours(earlier: &[u8], later: &[u8]) -> bool {
    let first_field = |line| <[u8]>::split(line, |byte| b":;,|\t ".contains(byte)).next();
    first_field(earlier) == first_field(later) || (counted_line(later).is_some() && earlier < later)
}
