//! The checker: every rule about a password, for every interface.

mod batch;
mod context;
mod forms;
mod lookups;
mod options;
mod previous;
mod source;
mod strength;
mod verdict;

use std::sync::Arc;

pub use forms::MAX_PASSWORD_CHARACTERS;
pub use lookups::{Answer, Question, Stop, Waiting};
pub use options::{Options, Value};
pub use source::{Place, Source, Traits};
pub use strength::Strength;
pub use verdict::{Refusal, Verdict};

use crate::guess::{Banned, Context, Limit, Model, Rules};
use crate::messages::{Advice, Messages};
use crate::{Filter, Result, unicode};
use forms::Forms;
use lookups::Evidence;

/// The model, and the list of the commonest leaked passwords.
#[derive(Clone)]
pub struct Data {
    pub model: Arc<Model>,
    /// A build for small downloads has none.
    pub list: Option<Arc<Filter>>,
}

#[cfg(feature = "builtin")]
impl Data {
    /// The data that is compiled into this crate. It is read in place.
    pub fn builtin() -> Result<Self> {
        Ok(Self { model: Model::builtin()?.into(), list: Some(Filter::builtin()?.into()) })
    }
}

/// What is known of one password's owner.
#[derive(Clone, Copy, Default)]
pub struct Call<'a> {
    /// Names and addresses, besides those in the checker's options. No value of these is an error.
    pub context: &'a [&'a str],
    /// The password that is being replaced.
    pub previous: Option<&'a str>,
}

/// Options, validated and made ready, and the filters to consult.
pub struct Checker<S = Arc<Filter>> {
    policy: Arc<Policy>,
    filters: Vec<S>,
}

/// The part of a checker that threads can share, whatever its filters are.
struct Policy {
    options: Options,
    data: Data,
    limit: Limit,
    banned: Banned,
    context: Context,
    messages: Messages,
}

#[cfg(feature = "builtin")]
impl Checker {
    /// A checker that consults the built-in data and `filters`.
    pub fn new(options: Options, filters: Vec<Arc<Filter>>) -> Result<Self> {
        Self::with_data(Data::builtin()?, options, filters)
    }
}

impl<S: Source> Checker<S> {
    /// A checker with other data, or other kinds of filter.
    pub fn with_data(mut data: Data, mut options: Options, filters: Vec<S>) -> Result<Self> {
        data.list = data.list.filter(|_| options.builtin);
        options.variations &= options.builtin;
        options.validate(data.list.is_some(), &filters.iter().map(S::traits).collect::<Result<Vec<_>>>()?)?;
        let banned = std::mem::take(&mut options.banned);
        let banned: Vec<_> = banned.iter().flat_map(|entry| entry.split('\n')).map(unicode::bare).collect();
        let policy = Policy {
            limit: data.model.limit(options.min_guesses)?,
            banned: Banned::new(banned.iter().map(|word| &**word))?,
            context: context::read(options.context(), &[]),
            messages: Messages::new(&options)?,
            options,
            data,
        };
        policy.options.threshold.inspect(|threshold| filters.iter().for_each(|filter| filter.rely_on(*threshold)));
        Ok(Self { policy: policy.into(), filters })
    }

    /// The same checker, with its filters in another form, such as one that threads can share.
    pub fn with_filters<T>(&self, filters: Vec<T>) -> Checker<T> {
        Checker { policy: Arc::clone(&self.policy), filters }
    }

    pub fn filters(&self) -> &[S] {
        &self.filters
    }

    /// Whether to accept `password`. Only a failed lookup is an error.
    pub fn check(&self, password: impl AsRef<[u8]>, call: Call) -> Result<Verdict> {
        self.try_check(password.as_ref(), call, Waiting::Block).map_err(Stop::into_error)
    }

    /// The verdict of [`check`](Self::check), with a score, the password's pieces and advice.
    pub fn estimate(&self, password: &str, call: Call) -> Result<Strength> {
        self.try_estimate(password, call, Waiting::Block).map_err(Stop::into_error)
    }

    /// As [`check`](Self::check), for a caller that does the waiting itself.
    #[inline]
    pub fn try_check(&self, password: &[u8], call: Call, waiting: Waiting) -> std::result::Result<Verdict, Stop> {
        let forms = Forms::of(password, self.policy.options.min_length);
        let evidence = self.look_up_forms(&forms, waiting)?;
        Ok(self.policy.with_rules(call, |rules| self.policy.verdict(&forms, evidence, call, rules)))
    }

    /// As [`estimate`](Self::estimate), for a caller that does the waiting itself.
    pub fn try_estimate(&self, password: &str, call: Call, waiting: Waiting) -> std::result::Result<Strength, Stop> {
        let forms = Forms::of(password.as_bytes(), self.policy.options.min_length);
        let evidence = self.look_up_forms(&forms, waiting)?;
        Ok(self.policy.with_rules(call, |rules| {
            let verdict = self.policy.verdict(&forms, evidence, call, rules);
            Strength::new(password, &forms, verdict, evidence, &self.policy, rules)
        }))
    }

    /// The sentence for a refusal or a piece of advice. `locale` is a BCP 47 tag or the value of an `Accept-Language`
    /// header. Where it names no language that is known, that of the checker's options is used.
    pub fn sentence(&self, advice: impl Into<Advice>, locale: &str) -> &str {
        self.messages().sentence(advice.into().key(), locale)
    }

    pub(crate) fn messages(&self) -> &Messages {
        &self.policy.messages
    }
}

impl Policy {
    #[inline]
    fn with_rules<T>(&self, call: Call, judge: impl FnOnce(&Rules) -> T) -> T {
        let joined = (!call.context.is_empty()).then(|| context::read(self.options.context(), call.context));
        let context = joined.as_ref().unwrap_or(&self.context);
        judge(&Rules { limit: self.limit, variations: self.options.variations, context, banned: &self.banned })
    }

    /// The rules, in their order.
    #[inline]
    fn verdict(&self, forms: &Forms, evidence: Evidence, call: Call, rules: &Rules) -> Verdict {
        let (model, text) = (&self.data.model, forms.judged_text());
        let is_close_to = |old| previous::is_close(text, old, |added| model.weakness(added, rules).is_some());
        let refusal = if evidence.is_leaked {
            Some(Refusal::Leaked)
        } else if forms.fault.is_some() {
            forms.fault
        } else if call.previous.or(self.options.previous.as_deref()).is_some_and(is_close_to) {
            Some(Refusal::Previous)
        } else {
            model.weakness(text, rules).map(Refusal::from)
        };
        Verdict { refusal, count: evidence.count }
    }
}

#[cfg(all(test, feature = "builtin"))]
mod tests;
