//! The limits on a password's length, and its Unicode forms.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfd_quick, is_nfkc_quick};

use super::Reason;

pub const MAX_PASSWORD_CHARACTERS: usize = 4096;

/// The spellings under which a password may be listed. An application may normalise a password before it stores it,
/// and a list may have been saved decomposed.
pub struct Forms<'a>(Spellings<'a>);

enum Spellings<'a> {
    Refused(Reason),
    /// A line of an old list. A filter may hold these bytes, but no rule can read them.
    NotUtf8(&'a [u8]),
    /// `others` are the distinct normal forms that differ from `typed`. `compatible` is the place of NFKC among them.
    Text {
        typed: &'a str,
        others: Vec<String>,
        compatible: Option<usize>,
    },
}

impl<'a> Forms<'a> {
    #[inline]
    pub(super) fn of(password: &'a [u8], min_length: usize) -> Self {
        if password.is_empty() || password.len() > MAX_PASSWORD_CHARACTERS * char::MAX.len_utf8() {
            return Self(Spellings::Refused(Reason::Invalid));
        }
        let Ok(typed) = str::from_utf8(password) else { return Self(Spellings::NotUtf8(password)) };
        let is_ascii = typed.is_ascii();
        let length = if is_ascii { typed.len() } else { typed.chars().count() };
        Self(if length > MAX_PASSWORD_CHARACTERS {
            Spellings::Refused(Reason::Invalid)
        } else if length < min_length {
            Spellings::Refused(Reason::Short)
        } else if is_ascii || typed.chars().all(has_one_form) {
            Spellings::Text { typed, others: Vec::new(), compatible: None }
        } else {
            normalise(typed, min_length)
        })
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let (first, others) = match &self.0 {
            Spellings::Refused(_) => (None, &[][..]),
            Spellings::NotUtf8(bytes) => (Some(*bytes), &[][..]),
            Spellings::Text { typed, others, .. } => (Some(typed.as_bytes()), &others[..]),
        };
        first.into_iter().chain(others.iter().map(String::as_bytes))
    }

    /// The form that the model reads, or why there is none.
    #[inline]
    pub(super) fn judged_text(&self) -> Result<&str, Reason> {
        match &self.0 {
            Spellings::Refused(reason) => Err(*reason),
            Spellings::NotUtf8(_) => Err(Reason::Invalid),
            Spellings::Text { typed, others, compatible } => Ok(compatible.map_or(typed, |place| &others[place])),
        }
    }
}

/// ASCII, most Russian letters and the common Chinese characters, for which the tables need not be read.
#[inline]
fn has_one_form(character: char) -> bool {
    matches!(character, '\0'..='\x7f' | 'А'..='И' | 'К'..='и' | 'к'..='я' | '\u{4e00}'..='\u{9fff}')
}

fn normalise(typed: &str, min_length: usize) -> Spellings<'_> {
    let mut others = Vec::new();
    let mut add = |form: Option<String>| {
        let form = form.filter(|form| form != typed)?;
        others.iter().position(|other| *other == form).or_else(|| {
            others.push(form);
            Some(others.len() - 1)
        })
    };
    // Whatever is in NFKC is in NFC too.
    let mut compatible = None;
    if is_nfkc_quick(typed.chars()) != IsNormalized::Yes {
        let composed = within_limit(typed.nfc());
        // A letter and its accent are one character, however they were typed.
        if composed.as_ref().is_some_and(|composed| composed.chars().count() < min_length) {
            return Spellings::Refused(Reason::Short);
        }
        add(composed);
        compatible = add(within_limit(typed.nfkc()));
    }
    if is_nfd_quick(typed.chars()) != IsNormalized::Yes {
        add(within_limit(typed.nfd()));
    }
    Spellings::Text { typed, others, compatible }
}

/// Normalising can make a text 18 times as long. A form that is too long to be a password is left out.
fn within_limit(mut characters: impl Iterator<Item = char>) -> Option<String> {
    let mut form = String::with_capacity(64);
    form.extend(characters.by_ref().take(MAX_PASSWORD_CHARACTERS));
    characters.next().is_none().then_some(form)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forms(password: &str) -> Vec<String> {
        Forms::of(password.as_bytes(), 0).iter().map(|form| String::from_utf8(form.to_vec()).unwrap()).collect()
    }

    #[test]
    fn each_distinct_form_is_given_once() {
        assert_eq!(forms("пароль"), ["пароль"]);
        assert_eq!(forms("café"), ["café", "cafe\u{301}"]);
        assert_eq!(forms("cafe\u{301}"), ["cafe\u{301}", "café"]);
        assert_eq!(forms("ﬁé e\u{301}"), ["ﬁé e\u{301}", "ﬁé é", "fié é", "ﬁe\u{301} e\u{301}"]);
        assert_eq!(Forms::of("ｐé".as_bytes(), 0).judged_text(), Ok("pé"));
        assert_eq!(forms(&"\u{fdfa}".repeat(4096)).len(), 1);
    }

    #[test]
    fn the_shortcut_agrees_with_the_tables() {
        for character in ('\0'..=char::MAX).filter(|character| has_one_form(*character)) {
            let alone = || std::iter::once(character);
            assert!(is_nfkc_quick(alone()) == IsNormalized::Yes && is_nfd_quick(alone()) == IsNormalized::Yes);
            assert_eq!(unicode_normalization::char::canonical_combining_class(character), 0);
        }
    }
}
