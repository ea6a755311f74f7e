//! The limits on a password's length, and the forms in which it may be stored.

use std::borrow::Cow;

use super::Refusal;
use crate::unicode::{self, Form};

/// A longer password is refused.
pub const MAX_PASSWORD_CHARACTERS: usize = 4096;

/// An application may trim, clean or normalise a password before it stores it, and a list may have been saved
/// decomposed. So each of those forms is looked up.
pub struct Forms<'a> {
    /// What the password is refused for, unless a filter holds it.
    pub fault: Option<Refusal>,
    /// Nothing is looked up for a password that its length refuses.
    typed: Option<&'a [u8]>,
    /// Distinct, and unlike the typed one.
    others: Vec<String>,
    judged: Cow<'a, str>,
}

impl<'a> Forms<'a> {
    /// The typed form, its three normal forms, the trimmed one, the cut one, and the bare one with its three.
    pub const MOST: usize = 10;

    #[inline]
    pub fn of(password: &'a [u8], min_length: u32) -> Self {
        let refused = |fault, typed| Self { fault: Some(fault), typed, others: Vec::new(), judged: "".into() };
        if password.is_empty() {
            return refused(Refusal::Missing, None);
        } else if password.len() > MAX_PASSWORD_CHARACTERS * char::MAX.len_utf8() {
            return refused(Refusal::TooLong, None);
        }
        // A filter may hold the bytes of an old list's line, but no rule can read them.
        let Ok(typed) = str::from_utf8(password) else { return refused(Refusal::Missing, Some(password)) };
        if typed.len() > MAX_PASSWORD_CHARACTERS && typed.chars().count() > MAX_PASSWORD_CHARACTERS {
            return refused(Refusal::TooLong, None);
        }

        let bare = unicode::bare(typed);
        let mut forms = Self { fault: None, typed: Some(password), others: Vec::new(), judged: typed.into() };
        let mut length = typed.len();
        if !typed.is_ascii() {
            length = forms.add_normal_forms(typed);
        }
        let typed_length = length;
        if bare != typed {
            forms.add(typed.trim());
            // Some password hashers stop at a NUL.
            forms.add(typed.split('\0').next().unwrap_or_default());
            forms.add(&bare);
            forms.judged = bare.clone();
            length = forms.add_normal_forms(&bare);
        }
        if length == 0 {
            forms.fault = Some(Refusal::Missing);
        } else if length < min_length as usize {
            forms.fault = Some(if typed_length < min_length as usize { Refusal::Short } else { Refusal::Padded });
            (forms.typed, forms.others) = (None, Vec::new());
        }
        forms
    }

    fn add(&mut self, form: &str) {
        if !form.is_empty() && self.iter().all(|known| known != form.as_bytes()) {
            self.others.push(form.into());
        }
    }

    /// Gives the length of `text`, in which a letter and its accent are one character, however they were typed.
    fn add_normal_forms(&mut self, text: &str) -> usize {
        let normal = |form| unicode::normalise(text, form, MAX_PASSWORD_CHARACTERS);
        let compatible = normal(Form::Nfkc);
        // Whatever is in NFKC is in NFC too.
        let composed = if compatible.as_deref() == Some(text) { None } else { normal(Form::Nfc) };
        [&composed, &compatible, &normal(Form::Nfd)].into_iter().flatten().for_each(|form| self.add(form));
        if let Some(Cow::Owned(compatible)) = compatible {
            self.judged = compatible.into();
        }
        composed.as_deref().unwrap_or(text).chars().count()
    }

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.typed.is_some()) + self.others.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        index.checked_sub(1).map_or(self.typed.unwrap_or_default(), |other| self.others[other].as_bytes())
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// What the model reads: the bare form, in NFKC. It is empty if there is nothing to read.
    #[inline]
    pub fn judged_text(&self) -> &str {
        &self.judged
    }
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
        assert_eq!(forms(" a\u{200d}b\r\n"), [" a\u{200d}b\r\n", "a\u{200d}b", "ab"]);
        assert_eq!(forms(" ﬁé\0e\u{301}").len(), Forms::MOST);
        assert_eq!(Forms::of("ｐé\0".as_bytes(), 0).judged_text(), "pé");
        assert_eq!(forms(&"\u{fdfa}".repeat(4096)).len(), 1);
    }
}
