//! Many verdicts at once, so that a filter on disk can order its reads.

use super::{Call, Checker, Forms, Refusal, Source, Verdict};
use crate::{Filter, HashKind, Key, Result, Sighting};

impl Checker {
    /// What [`check`](Self::check) gives for each of `passwords`.
    pub fn check_all(&self, passwords: &[&[u8]], call: Call) -> Result<Vec<Verdict>> {
        let min_length = self.policy.options.min_length;
        let all_forms: Vec<Forms> = passwords.iter().map(|password| Forms::of(password, min_length)).collect();
        // A password is hashed once for all filters of a kind.
        let mut keys: [Option<Vec<Key>>; 2] = [None, None];
        let sightings = self.sight_all(|filter| {
            let hash = filter.header().hash();
            let hashed = || all_forms.iter().flat_map(Forms::iter).map(|form| hash.key_of_password(form)).collect();
            filter.sight_all(keys[hash as usize].get_or_insert_with(hashed))
        })?;
        self.policy.with_rules(call, |rules| {
            let mut first = 0;
            let verdicts = all_forms.iter().map(|forms| {
                let sight = |place: usize, _: &dyn Source, form: usize| Ok(sightings[place][first + form]);
                let evidence = self.gather(forms.len(), sight, |_| Result::Ok(true))?;
                first += forms.len();
                Ok(self.policy.verdict(forms, evidence, call, rules))
            });
            verdicts.collect()
        })
    }

    /// Only filters can judge a hash. It is an error if none holds that kind.
    pub fn check_hashes(&self, keys: &[Key], hash: HashKind) -> Result<Vec<Verdict>> {
        self.check_judges(hash)?;
        let sightings =
            self.sight_all(|filter| filter.sight_all(if filter.header().hash() == hash { keys } else { &[] }))?;
        let verdicts = (0..keys.len()).map(|key| {
            let sight =
                |place: usize, _: &dyn Source, _| Ok(sightings[place].get(key).copied().unwrap_or(Sighting::Absent));
            let evidence = self.gather(1, sight, |_| Result::Ok(true))?;
            Ok(Verdict { refusal: evidence.is_leaked.then_some(Refusal::Leaked), count: evidence.count })
        });
        verdicts.collect()
    }

    /// What `ask` gives for each filter, in the order of `sources`.
    fn sight_all(&self, mut ask: impl FnMut(&Filter) -> Result<Vec<Sighting>>) -> Result<Vec<Vec<Sighting>>> {
        self.policy.data.list.iter().chain(&self.filters).map(|filter| ask(filter)).collect()
    }
}
