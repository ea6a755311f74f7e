use std::cell::Cell;
use std::rc::Rc;

use leaksieve_core::guess::Model;
use leaksieve_core::verdict::{Evidence, Lookup, MAX_PASSWORD_CHARACTERS, Policy, Settings, Verdict, parse_context};
use leaksieve_core::{Error, Result, Sighting};

use crate::bloom::HostBloom;
use crate::filter::Slot;
use crate::host::{call_with, emit_text, given, to_text};
use crate::objects::{find, keep};

thread_local! {
    static MODEL: Cell<&'static [u8]> = Cell::default();
}

enum LocalFilter {
    Breach(Rc<Slot>),
    Bloom(Rc<HostBloom>),
}

impl Lookup for LocalFilter {
    type Error = Error;

    fn has_counts(&self) -> bool {
        matches!(self, Self::Breach(slot) if slot.with(|filter| Ok(filter.has_counts())).unwrap_or(true))
    }

    fn sight(&self, password: &[u8]) -> Result<Sighting> {
        match self {
            Self::Breach(slot) => slot.with(|filter| Lookup::sight(filter, password)),
            Self::Bloom(bloom) => Ok(bloom.contains(password).into()),
        }
    }
}

struct Checker {
    policy: Policy,
    filters: Vec<LocalFilter>,
}

/// Reads a `Float64Array`.
fn to_numbers(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect()
}

#[unsafe(no_mangle)]
pub extern "C" fn max_password_characters() -> usize {
    MAX_PASSWORD_CHARACTERS
}

#[unsafe(no_mangle)]
pub extern "C" fn verdict_kinds() -> usize {
    Verdict::KINDS
}

/// In a script the model is deflated. JavaScript that has only just started takes three times as long to inflate it.
#[unsafe(no_mangle)]
pub extern "C" fn load_model(is_deflated: bool) -> f64 {
    call_with(|[mut bytes]| {
        if is_deflated {
            bytes = miniz_oxide::inflate::decompress_to_vec(&bytes).map_err(|_| Error::internal())?;
        }
        MODEL.set(bytes.leak());
        Ok(0.0)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn policy_new(
    variations: bool,
    min_guesses: f64,
    min_length: f64,
    threshold: f64,
    has_counts: bool,
) -> f64 {
    call_with(|[banned, filters]| {
        let [min_length, threshold] = [min_length, threshold].map(|number| given(number).map(|number| number as u32));
        let (min_guesses, banned) = (given(min_guesses), to_text(&banned)?);
        let settings = Settings { variations, min_guesses, min_length, threshold, has_counts, banned };
        let filters = to_numbers(&filters).into_iter().map(|number| {
            find(number as usize).map(LocalFilter::Breach).or_else(|_| find(number as usize).map(LocalFilter::Bloom))
        });
        let policy = Policy::new(Model::from_bytes(MODEL.get())?, settings)?;
        Ok(keep(Checker { policy, filters: filters.collect::<Result<_>>()? }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn policy_check(checker: usize) -> f64 {
    call_with(|[password, context]| {
        let Checker { policy, filters } = &*find(checker)?;
        policy.check(&password, &parse_context(to_text(&context)?)?, filters).map(Verdict::to_number)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn policy_forms(checker: usize) -> f64 {
    call_with(|[password]| {
        for form in find::<Checker>(checker)?.policy.examine(&password).iter() {
            emit_text(to_text(form)?);
        }
        Ok(0.0)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn policy_is_leaked(checker: usize) -> f64 {
    call_with(|[sightings]| {
        Ok(find::<Checker>(checker)?.policy.is_leaked(Evidence::from_numbers(&to_numbers(&sightings))).into())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn policy_conclude(checker: usize) -> f64 {
    call_with(|[password, context, sightings]| {
        let Checker { policy, .. } = &*find(checker)?;
        let (evidence, context) = (Evidence::from_numbers(&to_numbers(&sightings)), parse_context(to_text(&context)?)?);
        Ok(policy.conclude(&policy.examine(&password), evidence, &context).to_number())
    })
}

/// Emits the reason, the message and any pattern of a kind of refusal.
#[unsafe(no_mangle)]
pub extern "C" fn policy_wording(checker: usize, kind: usize) -> f64 {
    call_with(|[]| {
        let reason = Verdict::reason_of_kind(kind).ok_or_else(Error::internal)?;
        let message = find::<Checker>(checker)?.policy.message(reason);
        [reason.as_str(), &message].into_iter().chain(reason.pattern()).for_each(emit_text);
        Ok(0.0)
    })
}
