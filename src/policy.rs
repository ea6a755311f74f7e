use std::rc::Rc;
use std::sync::Arc;

use leaksieve_core::guess::Model;
use leaksieve_core::verdict::{Evidence, Lookup, Policy, Settings, Verdict, parse_context};
use leaksieve_core::{Error, Filter, Query, Result, Sighting, Subject};
use napi::bindgen_prelude::{ClassInstance, Object, Unknown};
use napi::{Either, Env};
use napi_derive::napi;

use crate::bloom::{BloomHandle, LiveBloom};
use crate::cold_reads::later;
use crate::fast_call::fast_function;
use crate::filter::FilterHandle;
use crate::page_cache::Cold;
use crate::slot::Slot;
use crate::task::OrThrow;

#[napi]
pub const MAX_PASSWORD_CHARACTERS: u32 = leaksieve_core::verdict::MAX_PASSWORD_CHARACTERS as u32;

#[napi]
pub const VERDICT_KINDS: u32 = Verdict::KINDS as u32;

#[napi(object, object_to_js = false)]
pub struct PolicySettings {
    pub variations: bool,
    pub min_guesses: Option<f64>,
    pub min_length: Option<u32>,
    pub threshold: Option<u32>,
    pub has_counts: bool,
    pub banned: String,
}

#[napi(object, object_from_js = false)]
pub struct Wording {
    #[napi(ts_type = "import('leaksieve').Reason")]
    pub reason: &'static str,
    #[napi(ts_type = "import('leaksieve').Pattern")]
    pub pattern: Option<&'static str>,
    pub message: String,
}

enum LocalFilter {
    Breach(Slot),
    Bloom(Rc<LiveBloom>),
}

impl Lookup for LocalFilter {
    type Error = Error;

    #[inline]
    fn has_counts(&self) -> bool {
        matches!(self, Self::Breach(slot) if slot.with(|held| held.filter.has_counts()).unwrap_or(true))
    }

    #[inline]
    fn sight(&self, password: &[u8]) -> Result<Sighting> {
        match self {
            Self::Breach(slot) => slot.with(|held| Lookup::sight(&*held.filter, password))?,
            Self::Bloom(bloom) => Ok(bloom.contains(password).into()),
        }
    }
}

/// A filter that is asked only for what needs no waiting.
struct AtHand<'a>(&'a LocalFilter);

impl Lookup for AtHand<'_> {
    type Error = Cold;

    #[inline]
    fn has_counts(&self) -> bool {
        self.0.has_counts()
    }

    #[inline]
    fn sight(&self, password: &[u8]) -> std::result::Result<Sighting, Cold> {
        let LocalFilter::Breach(slot) = self.0 else { return Ok(self.0.sight(password)?) };
        slot.with(|held| held.ask_at_hand(Query::new(Subject::Password(password), true, held.filter.header())?))?
    }
}

/// A policy and those of its filters that are in this process. Checks give the number of a verdict.
#[napi]
#[derive(Clone)]
pub struct PolicyHandle {
    pub(crate) policy: Arc<Policy>,
    filters: Rc<[LocalFilter]>,
}

#[napi]
impl PolicyHandle {
    #[napi(constructor, catch_unwind)]
    pub fn new(
        env: &Env,
        settings: PolicySettings,
        filters: Vec<Either<ClassInstance<FilterHandle>, ClassInstance<BloomHandle>>>,
    ) -> napi::Result<Self> {
        let PolicySettings { variations, min_guesses, min_length, threshold, has_counts, ref banned } = settings;
        let settings = Settings { variations, min_guesses, min_length, threshold, has_counts, banned };
        let filters = filters.iter().map(|handle| match handle {
            Either::A(breach) => LocalFilter::Breach(breach.0.clone()),
            Either::B(bloom) => LocalFilter::Bloom(Rc::clone(&bloom.0)),
        });
        let policy = Error::catch(|| Policy::new(Model::builtin()?, settings)).or_throw(env)?;
        Ok(Self { policy: Arc::new(policy), filters: filters.collect() })
    }

    /// The breach filters, for other threads to consult. A Bloom filter cannot leave this one.
    pub(crate) fn breach_filters(&self) -> Result<Vec<Arc<Filter>>> {
        let breach = self.filters.iter().filter_map(|filter| match filter {
            LocalFilter::Breach(slot) => Some(slot.filter()),
            LocalFilter::Bloom(_) => None,
        });
        breach.collect()
    }

    #[napi(catch_unwind, ts_return_type = "(password: string, context?: string) => number")]
    pub fn checker<'env>(&self, env: &'env Env) -> napi::Result<Unknown<'env>> {
        let Self { policy, filters } = self.clone();
        fast_function(env, move |password, context| {
            policy.check(password.bytes(), &parse_context(context)?, &*filters).map(Verdict::to_number)
        })
    }

    /// As `checker`, but the function gives null where it would have to wait for a disk.
    #[napi(catch_unwind, ts_return_type = "(password: string, context?: string) => number | null")]
    pub fn checker_at_hand<'env>(&self, env: &'env Env) -> napi::Result<Unknown<'env>> {
        let Self { policy, filters } = self.clone();
        fast_function(env, move |password, context| {
            let verdict = policy.check(password.bytes(), &parse_context(context)?, filters.iter().map(AtHand));
            Ok(verdict.ok().map(Verdict::to_number))
        })
    }

    /// Looks up all of a password's forms in one trip to another thread.
    #[napi(catch_unwind, ts_return_type = "Promise<number>")]
    pub fn check_later<'env>(&self, env: &'env Env, password: String, context: String) -> napi::Result<Object<'env>> {
        let (policy, filters) = (Arc::clone(&self.policy), self.breach_filters());
        let blooms = self.filters.iter().filter(|filter| matches!(filter, LocalFilter::Bloom(_)));
        let evidence =
            Error::catch(|| policy.gather(&policy.examine(password.as_bytes()), blooms, Evidence::default()));
        later(env, move || {
            let forms = policy.examine(password.as_bytes());
            let evidence = policy.gather(&forms, filters?.iter().map(Arc::as_ref), evidence?)?;
            Ok(policy.conclude(&forms, evidence, &parse_context(&context)?).to_number())
        })
    }

    /// The first step, for a check in which JavaScript does the lookups.
    #[napi(catch_unwind)]
    pub fn forms(&self, env: &Env, password: String) -> napi::Result<Vec<String>> {
        let to_text = |form: &[u8]| String::from_utf8_lossy(form).into_owned();
        Error::catch(|| Ok(self.policy.examine(password.as_bytes()).iter().map(to_text).collect())).or_throw(env)
    }

    #[napi(catch_unwind)]
    pub fn is_leaked(&self, sightings: Vec<f64>) -> bool {
        self.policy.is_leaked(Evidence::from_numbers(&sightings))
    }

    /// The second step.
    #[napi(catch_unwind)]
    pub fn conclude(&self, env: &Env, password: String, context: String, sightings: Vec<f64>) -> napi::Result<f64> {
        Error::catch(|| {
            let forms = self.policy.examine(password.as_bytes());
            Ok(self.policy.conclude(&forms, Evidence::from_numbers(&sightings), &parse_context(&context)?).to_number())
        })
        .or_throw(env)
    }

    /// How a kind of verdict is worded, or null for a pass.
    #[napi(catch_unwind)]
    pub fn wording(&self, kind: u32) -> Option<Wording> {
        let reason = Verdict::reason_of_kind(kind as usize)?;
        Some(Wording { reason: reason.as_str(), pattern: reason.pattern(), message: self.policy.message(reason) })
    }
}
