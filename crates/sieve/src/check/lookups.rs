//! The sequence of a check's lookups, which can pause for a disk, a server or `confirm`.
//!
//! A check that pauses keeps no state. The caller gets a [`Question`], and runs the check again with the answer added.

use super::{Checker, Forms, Place, Source, Traits};
use crate::{Code, Error, HashKind, Result, Sighting, Subject};

/// In Have I Been Pwned, about this many divided by `n` passwords were seen `n` times or more.
const SIGHTINGS_TO_RANK: f64 = 6e9;

/// What a check does about an answer that is not at hand.
#[derive(Clone, Copy)]
pub enum Waiting<'a> {
    /// It waits for a disk. A remote filter or `confirm` is an error.
    Block,
    /// It stops with a question, unless these hold the answer.
    Pause(&'a [Answer]),
}

/// Why a check has no verdict yet.
pub enum Stop {
    Needs(Question),
    Failed(Error),
}

/// What a check needs to go on.
pub struct Question {
    pub id: usize,
    /// The place of the filter to ask among the checker's. With none, it is for `confirm`.
    pub filter: Option<usize>,
    /// A form of the password, or the hash.
    pub subject: Vec<u8>,
}

/// The answer to the [`Question`] that has the same `id`. From `confirm`, `Absent` means no.
#[derive(Clone, Copy)]
pub struct Answer {
    pub id: usize,
    pub sighting: Sighting,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Stop {
    /// For a check that was not meant to pause.
    pub fn into_error(self) -> Error {
        match self {
            Self::Needs(_) => Error::internal(),
            Self::Failed(error) => error,
        }
    }
}

/// What all filters together know of all forms of a password.
#[derive(Clone, Copy)]
pub struct Evidence {
    pub is_leaked: bool,
    /// The highest and not the sum, as filters may be made from the same breaches.
    pub count: u32,
    /// How soon an attacker who went through the filters' lists would come to it.
    pub rank: f64,
}

impl Evidence {
    #[inline]
    fn with(self, sighting: Sighting, traits: &Traits, threshold: u32) -> Self {
        let (is_leaked, count, rank) = match sighting {
            Sighting::Absent => return self,
            // A filter with no counts always refuses what it holds, and an entry is as likely in either half.
            Sighting::Listed => (true, 0, traits.entries as f64 / 2.0),
            Sighting::Counted(count) => {
                (count.get() >= threshold, count.get(), SIGHTINGS_TO_RANK / f64::from(count.get()))
            }
        };
        Self { is_leaked: self.is_leaked | is_leaked, count: self.count.max(count), rank: self.rank.min(rank) }
    }
}

impl<S: Source> Checker<S> {
    /// The built-in list, and then the caller's filters.
    #[inline]
    pub(super) fn sources(&self) -> impl Iterator<Item = &dyn Source> {
        let list = self.policy.data.list.iter().map(|list| &**list as &dyn Source);
        list.chain(self.filters.iter().map(|filter| filter as &dyn Source))
    }

    /// The sequence. `sight` is given the place of a source and of a form, and `confirm` the place of a form.
    #[inline]
    pub(super) fn gather<E: From<Error>>(
        &self,
        forms: usize,
        mut sight: impl FnMut(usize, &dyn Source, usize) -> std::result::Result<Sighting, E>,
        mut confirm: impl FnMut(usize) -> std::result::Result<bool, E>,
    ) -> std::result::Result<Evidence, E> {
        let threshold = self.policy.options.threshold.unwrap_or(1);
        let mut evidence = Evidence { is_leaked: false, count: 0, rank: f64::INFINITY };
        let mut is_denied = [false; Forms::MOST];
        for (place, source) in self.sources().enumerate() {
            let traits = source.traits()?;
            for (form, is_denied) in is_denied.iter_mut().enumerate().take(forms) {
                // Once the password is known to be leaked, a filter can add only its count.
                if *is_denied || (evidence.is_leaked && (!traits.has_counts || traits.place == Place::Online)) {
                    continue;
                }
                let added = evidence.with(sight(place, source, form)?, &traits, threshold);
                *is_denied = added.is_leaked && !evidence.is_leaked && !confirm(form)?;
                if !*is_denied {
                    evidence = added;
                }
            }
        }
        Ok(evidence)
    }

    #[inline]
    pub(super) fn look_up_forms(&self, forms: &Forms, waiting: Waiting) -> std::result::Result<Evidence, Stop> {
        self.check_can_wait(waiting)?;
        self.gather(
            forms.len(),
            |place, source, form| self.sight(place, source, form, Subject::Password(forms.get(form)), waiting),
            |form| {
                let asks = self.policy.options.confirm;
                Ok(!asks || waiting.answer(None, form, forms.get(form))? != Sighting::Absent)
            },
        )
    }

    /// How often the filters of that kind have seen a hash, which is given as hex digits. One that is held with no
    /// count was seen once.
    pub fn try_count_hash(&self, digits: &[u8], hash: HashKind, waiting: Waiting) -> std::result::Result<u32, Stop> {
        self.check_can_wait(waiting)?;
        self.check_judges(hash)?;
        let sight = |place, source: &dyn Source, _| {
            if source.traits()?.hash != Some(hash) {
                return Ok(Sighting::Absent);
            }
            self.sight(place, source, 0, Subject::HexHash(digits), waiting)
        };
        let evidence = self.gather(1, sight, |_| Ok(true))?;
        Ok(evidence.count.max(evidence.is_leaked.into()))
    }

    /// Fails unless a filter holds that kind of hash. The built-in list does not stand in for the caller's filters,
    /// since it would pass nearly all that they hold.
    pub fn check_judges(&self, hash: HashKind) -> Result<()> {
        let mut is_held = self.filters.is_empty() && self.policy.data.list.is_some() && hash == HashKind::Sha1;
        for filter in &self.filters {
            is_held |= filter.traits()?.hash == Some(hash);
        }
        if is_held {
            return Ok(());
        }
        let error = Code::InvalidArgument.error("no filter holds this kind of hash");
        Err(error.cure(format!("give a {{filter}} that was made with {{hash={}}}", hash.as_str())))
    }

    /// Refuses at every call, so that the mistake does not wait for the first leaked password to show.
    #[inline]
    fn check_can_wait(&self, waiting: Waiting) -> Result<()> {
        let is_remote = |filter: &S| filter.traits().is_ok_and(|traits| traits.place != Place::Local);
        if matches!(waiting, Waiting::Block) && (self.policy.options.confirm || self.filters.iter().any(is_remote)) {
            let error = Code::InvalidArgument.error("this check cannot wait for a remote filter or \"confirm\"");
            return Err(error.cure("use checkPasswordAsync or estimatePasswordAsync"));
        }
        Ok(())
    }

    #[inline]
    fn sight(
        &self,
        place: usize,
        source: &dyn Source,
        form: usize,
        subject: Subject,
        waiting: Waiting,
    ) -> std::result::Result<Sighting, Stop> {
        if let Some(sighting) = source.sight(subject, matches!(waiting, Waiting::Block))? {
            return Ok(sighting);
        }
        let filter = place.checked_sub(self.policy.data.list.iter().len()).ok_or_else(Error::internal)?;
        waiting.answer(Some(filter), form, subject.bytes())
    }
}

impl Waiting<'_> {
    fn answer(self, filter: Option<usize>, form: usize, subject: &[u8]) -> std::result::Result<Sighting, Stop> {
        let id = filter.map_or(0, |filter| filter + 1) * Forms::MOST + form;
        let answers = if let Self::Pause(answers) = self { answers } else { &[] };
        let answer = answers.iter().find(|answer| answer.id == id).map(|answer| answer.sighting);
        answer.ok_or_else(|| Stop::Needs(Question { id, filter, subject: subject.to_vec() }))
    }
}
