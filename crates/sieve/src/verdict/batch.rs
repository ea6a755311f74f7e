//! Many verdicts at once, so that a filter on disk can order its reads.

use super::{Evidence, Forms, Policy, Reason, Verdict};
use crate::guess::Context;
use crate::{Code, Filter, HashKind, Key, Result};

impl Policy {
    /// What `check` gives for each of `passwords`.
    pub fn check_all(&self, passwords: &[&[u8]], context: &Context, filters: &[&Filter]) -> Result<Vec<Verdict>> {
        let all_forms: Vec<Forms> = passwords.iter().map(|password| self.examine(password)).collect();
        let mut evidence = vec![Evidence::default(); passwords.len()];
        // A password is hashed once for all filters of a kind.
        for hash in [HashKind::Sha1, HashKind::Ntlm] {
            let mut filters = filters.iter().filter(|filter| filter.header().hash() == hash).peekable();
            if filters.peek().is_none() {
                continue;
            }
            let (mut owners, mut keys) = (Vec::with_capacity(passwords.len()), Vec::with_capacity(passwords.len()));
            for (owner, forms) in all_forms.iter().enumerate() {
                for form in forms.iter() {
                    owners.push(owner);
                    keys.push(hash.key_of_password(form));
                }
            }
            for filter in filters {
                owners.iter().zip(filter.sight_all(&keys)?).for_each(|(owner, seen)| evidence[*owner].add(seen));
            }
        }
        Ok(all_forms.iter().zip(evidence).map(|(forms, evidence)| self.conclude(forms, evidence, context)).collect())
    }

    /// Only filters can judge a hash. It is an error if none of `filters` holds that kind.
    pub fn check_hashes(&self, keys: &[Key], hash: HashKind, filters: &[&Filter]) -> Result<Vec<Verdict>> {
        let of_kind: Vec<_> = filters.iter().filter(|filter| filter.header().hash() == hash).collect();
        if of_kind.is_empty() {
            let error = Code::InvalidArgument.error("no filter holds this kind of hash");
            return Err(error.cure(format!("give a {{filter}} that was made with {{hash={}}}", hash.as_str())));
        }
        let mut evidence = vec![Evidence::default(); keys.len()];
        for filter in of_kind {
            evidence.iter_mut().zip(filter.sight_all(keys)?).for_each(|(evidence, seen)| evidence.add(seen));
        }
        let verdict =
            |evidence| Verdict { reason: self.is_leaked(evidence).then_some(Reason::Leaked), count: evidence.count };
        Ok(evidence.into_iter().map(verdict).collect())
    }
}
