//! The sentences for end users. Each language is a file of `key=sentence` lines. All but English are model-written.

use std::sync::OnceLock;

use crate::check::{Options, Refusal};
use crate::{Code, Result};

macro_rules! languages {
    ($($tag:ident)*) => {
        [$((stringify!($tag), include_str!(concat!("../locales/", stringify!($tag), ".txt")))),*]
    };
}

/// Each one's tag and file. The first is the default.
static LANGUAGES: [(&str, &str); 25] =
    languages!(en ar cs da de el es fi fr he hu id it ja ko nb nl pl pt ro ru sv tr uk zh);

/// Something to tell a password's owner. [`Checker::sentence`](crate::Checker::sentence) puts it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    Refused(Refusal),
    /// The password passes, but was seen in a breach.
    Seen,
    /// How to make a good one.
    Words,
    Repeat,
    Sequence,
    Date,
    Phrase,
}

impl From<Refusal> for Advice {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Advice {
    /// The key of its sentence, which stays the same from one version to the next.
    pub fn key(self) -> &'static str {
        match self {
            Self::Refused(refusal) => refusal.key(),
            Self::Seen => "seen",
            Self::Words => "advice.words",
            Self::Repeat => "advice.repeat",
            Self::Sequence => "advice.sequence",
            Self::Date => "advice.date",
            Self::Phrase => "advice.phrase",
        }
    }
}

/// A checker's sentences.
pub(crate) struct Messages {
    default_language: usize,
    overrides: Vec<(String, String)>,
    min_length: u32,
    /// Each language's keys and finished sentences, from when it is first asked for.
    finished: [OnceLock<Vec<(&'static str, String)>>; LANGUAGES.len()],
}

impl Messages {
    pub fn new(options: &Options) -> Result<Self> {
        let keys = || entries(0).map(|(key, _)| key);
        if let Some((unknown, _)) = options.messages.iter().find(|(key, _)| keys().all(|known| known != key)) {
            let keys = keys().collect::<Vec<_>>().join(", ");
            return Err(Code::InvalidArgument.error(format!("unknown message \"{unknown}\"; the keys are {keys}")));
        }
        Ok(Self {
            default_language: best_language(&options.locale).unwrap_or(0),
            overrides: options.messages.clone(),
            min_length: options.min_length,
            finished: [const { OnceLock::new() }; _],
        })
    }

    pub fn sentence<'a>(&'a self, key: &'a str, locale: &str) -> &'a str {
        let language = best_language(locale).unwrap_or(self.default_language);
        let finish = |(key, sentence): (&'static str, &str)| {
            let own = self.overrides.iter().find(|(overridden, _)| overridden == key);
            (key, own.map_or(sentence, |(_, own)| own).replace("{minLength}", &self.min_length.to_string()))
        };
        let sentences = self.finished[language].get_or_init(|| entries(language).map(finish).collect());
        sentences.iter().find(|(known, _)| *known == key).map_or(key, |(_, sentence)| sentence)
    }
}

fn entries(language: usize) -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES[language].1.lines().filter_map(|line| line.split_once('='))
}

/// The known language that `locale` prefers. It may list several tags with weights, as `Accept-Language` does.
fn best_language(locale: &str) -> Option<usize> {
    let choices = locale.split(',').filter_map(|choice| {
        let (tag, weight) = choice.split_once(';').unwrap_or((choice, "q=1"));
        // Weights are from 0 to 1, so with their last zeros gone they sort as text.
        let weight = weight.split_once('=')?.1.trim().trim_end_matches(['0', '.']);
        let tag = tag.trim().split(['-', '_']).next()?;
        // Norwegian's other tags.
        let tag = if tag.eq_ignore_ascii_case("no") || tag.eq_ignore_ascii_case("nn") { "nb" } else { tag };
        let language = LANGUAGES.iter().position(|(known, _)| known.eq_ignore_ascii_case(tag))?;
        (!weight.is_empty()).then_some((weight, language))
    });
    choices.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, language)| language)
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_language_has_every_sentence() {
        let others = [Advice::Seen, Advice::Words, Advice::Repeat, Advice::Sequence, Advice::Date, Advice::Phrase];
        let all = Refusal::VARIANTS.iter().map(|refusal| Advice::from(*refusal)).chain(others);
        let keys: Vec<_> = all.map(Advice::key).collect();
        for (language, (tag, _)) in LANGUAGES.iter().enumerate() {
            assert_eq!(entries(language).map(|(key, _)| key).collect::<Vec<_>>(), keys, "{tag}");
            for ((key, sentence), (_, english)) in entries(language).zip(entries(0)) {
                assert_eq!(sentence.contains("{minLength}"), key.starts_with("short"), "{tag} {key}");
                assert_eq!(sentence == english, language == 0, "{tag} {key}");
            }
        }
    }

    #[test]
    fn the_best_known_language_is_chosen() {
        for (locale, expected) in [
            ("de-AT", Some("de")),
            ("PT_br", Some("pt")),
            ("zh-Hant-TW", Some("zh")),
            ("no", Some("nb")),
            ("th, fr;q=0.8, de;q=0.85, en;q=0.850", Some("de")),
            ("fr;q=0.9,ja;q=1.0,ko", Some("ja")),
            ("de;q=0, it ; q=0.001", Some("it")),
            ("de;q=0.0", None),
            ("*", None),
            (";=,;,__proto__", None),
            ("", None),
        ] {
            assert_eq!(best_language(locale).map(|language| LANGUAGES[language].0), expected, "{locale}");
        }
    }
}
