//! The default limit: the highest at which generated passwords are refused within their budgets.

use std::sync::LazyLock;

use fastrand::Rng;
use leaksieve_core::guess::Model;
use leaksieve_core::guess::training::{BIT, Cost, Splitter};

/// The share of each budget that the model may use. The rest is for the chance in sampling, and for the built-in
/// list's false positives.
const USED_SHARE: f64 = 0.65;
/// How many passwords of each kind are drawn.
const DRAWN: usize = 1_000_000;
/// No limit is higher.
const HIGHEST: Cost = 48 * BIT;

/// The long list of the Electronic Frontier Foundation (CC BY 3.0). The model does not learn from it.
static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("../eff-words.txt").lines().collect());
const ALPHANUMERIC: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

#[derive(Debug)]
enum Parts {
    Characters(&'static str),
    /// Words of the EFF's long list, with this between them.
    Words(&'static str),
}

/// A way to generate passwords, of which fewer than one in `one_in` may be refused.
#[derive(Debug)]
pub struct Budget {
    count: usize,
    parts: Parts,
    pub one_in: usize,
}

pub const BUDGETS: [Budget; 9] = {
    use Parts::*;
    [
        Budget { count: 3, parts: Words(""), one_in: 10_000 },
        Budget { count: 3, parts: Words(" "), one_in: 10_000 },
        Budget { count: 3, parts: Words("-"), one_in: 10_000 },
        Budget { count: 10, parts: Characters("abcdefghijklmnopqrstuvwxyz"), one_in: 5_000 },
        Budget { count: 8, parts: Characters(ALPHANUMERIC), one_in: 2_000 },
        Budget { count: 12, parts: Characters(ALPHANUMERIC), one_in: 100_000 },
        Budget { count: 16, parts: Characters("0123456789abcdef"), one_in: 100_000 },
        Budget { count: 16, parts: Characters("0123456789"), one_in: 100_000 },
        Budget { count: 4, parts: Words(""), one_in: 100_000 },
    ]
};

impl Budget {
    pub fn generate(&self, random: &mut Rng) -> String {
        // `Rng::usize` draws other numbers on 32-bit systems.
        let mut below = |count: usize| random.u32(..count as u32) as usize;
        match self.parts {
            Parts::Characters(all) => (0..self.count).map(|_| char::from(all.as_bytes()[below(all.len())])).collect(),
            Parts::Words(gap) => (0..self.count).map(|_| WORDS[below(WORDS.len())]).collect::<Vec<_>>().join(gap),
        }
    }

    fn highest_limit(&self, model: &Model, highest: Cost) -> Cost {
        let (mut random, mut splitter) = (Rng::with_seed(1), Splitter::new(model, highest));
        let mut costs: Vec<Cost> =
            (0..DRAWN).filter_map(|_| Some(splitter.split(&self.generate(&mut random))?.cost)).collect();
        costs.sort_unstable();
        let allowed = (USED_SHARE * (DRAWN / self.one_in) as f64) as usize;
        costs.get(allowed).map_or(highest, |cost| cost - 1)
    }
}

pub fn within_budgets(model: &Model) -> Cost {
    BUDGETS.iter().fold(HIGHEST, |highest, budget| budget.highest_limit(model, highest))
}
