//! Orders the ranked passwords that the built-in list lacks by how much it would gain from them.

use leaksieve_core::guess::{Banned, Context, Model, Rules};
use rustc_hash::FxHashSet;

use crate::corpus::{Corpus, is_for_measuring};
use crate::phrases::{Phrase, words_of};

/// First come the famous passphrases that really leaked, and then those that the model would pass. Otherwise they go by rank, which each character from the 9th to the
/// 15th halves, since modern policies leave only long passwords.
pub fn best_first<'a>(corpus: &'a Corpus, phrases: &[Phrase], model: &Model) -> leaksieve_core::Result<Vec<&'a str>> {
    let (context, banned) = (&Context::default(), &Banned::default());
    let rules = Rules { limit: model.limit(None)?, variations: true, context, banned };
    let bare = |text: &str| words_of(text).collect::<String>().to_lowercase();
    let famous: FxHashSet<String> =
        phrases.iter().filter(|phrase| phrase.is_famous()).map(|phrase| bare(&phrase.text)).collect();
    let mut seen: FxHashSet<&str> = corpus.listed.lines().collect();
    let mut lacking: Vec<(usize, &str)> = corpus.john.lines().enumerate().collect();
    lacking
        .retain(|&(_, password)| password == password.trim() && !is_for_measuring(password) && seen.insert(password));
    lacking.sort_by_cached_key(|&(rank, password)| {
        let is_refused = model.weakness(password, &rules).is_some();
        (!famous.contains(&bare(password)), is_refused, rank >> (password.chars().count().clamp(8, 15) - 8))
    });
    Ok(lacking.into_iter().map(|(_, password)| password).collect())
}
