//! The closed rule that recognises a known password under a trivial decoration. docs/api.md states it for users.

use std::ops::Range;

use crate::{Filter, Key, Result};

const MAX_SUFFIX: usize = 6;
const MAX_PREFIX: usize = 4;
/// Few common passwords are longer, and each form tried adds to the chance of refusing a generated password.
const MAX_SHORT_FORM: usize = 12;
const MIN_FORM_WITHOUT_LAST_LETTER: usize = 6;
const MIN_LISTED_FORM: usize = 4;
/// Names are often shorter than passwords.
const MIN_CONTEXT_FORM: usize = 3;
/// Twice the longest built-in entry is less than this.
const MAX_VARIATION: usize = 128;
/// The whole, each suffix, two spelled out, and the three other cuts.
const MAX_FORMS: usize = MAX_SUFFIX + 6;
/// ASCII passwords up to this length are handled without allocating.
const STACK_LENGTH: usize = 64;

/// Whether `password` is a decorated entry of `list`. The password as typed is not looked up.
pub fn is_variation(password: &str, list: &Filter) -> Result<bool> {
    if password.len() > MAX_VARIATION && password.chars().count() > MAX_VARIATION {
        return Ok(false);
    }
    let (mut keys, mut count) = ([Key::default(); MAX_FORMS], 0);
    any_form(password, MIN_LISTED_FORM, |form| {
        if form != password.as_bytes() {
            keys[count] = Key::of_password(form);
            count += 1;
        }
        false
    });
    list.contains_any(&keys[..count])
}

/// The spellings of a person's or a service's names that a password may be made from.
#[derive(Default)]
pub struct Context(String);

impl Context {
    /// Takes a word a line. Each counts in lower case, as does an e-mail address's local part with and without its
    /// `+tag`, and each of those without its spaces, dots, hyphens and underscores.
    pub fn new(words: &str) -> Self {
        let mut spellings = String::with_capacity(4 * words.len());
        for word in words.to_lowercase().lines().map(str::trim) {
            let local_part = word.rsplit_once('@').map(|(local_part, _)| local_part);
            let untagged = local_part.and_then(|local_part| Some(local_part.split_once('+')?.0));
            for part in [Some(word), local_part, untagged].into_iter().flatten() {
                spellings.extend([part, "\n"]);
                spellings.extend(part.split([' ', '.', '-', '_']).chain(["\n"]));
            }
        }
        Self(spellings)
    }

    /// Whether `password` is one of the words, in any case, bare or decorated.
    pub fn matches(&self, password: &str) -> bool {
        let spellings: Vec<&str> = self.0.split_terminator('\n').collect();
        !spellings.is_empty()
            && any_form(password, MIN_CONTEXT_FORM, |form| spellings.iter().any(|word| word.as_bytes() == form))
    }
}

fn any_form(password: &str, min_length: usize, mut is_known: impl FnMut(&[u8]) -> bool) -> bool {
    if password.is_ascii() && password.len() <= STACK_LENGTH {
        let (mut lower, mut spelled) = ([0; STACK_LENGTH], [0; STACK_LENGTH]);
        for ((lower, spelled), byte) in lower.iter_mut().zip(&mut spelled).zip(password.bytes()) {
            *lower = byte.to_ascii_lowercase();
            *spelled = SPELLED_OUT[usize::from(*lower)];
        }
        let (lower, spelled) = (&lower[..password.len()], &spelled[..password.len()]);
        let shape = Shape::of(lower, u8::is_ascii_lowercase);
        shape.any_cut(min_length, |cut, spell| is_known_cut(lower, spelled, cut, spell, &mut is_known))
    } else {
        let lower = password.to_lowercase();
        let spelled: Vec<u8> = lower.bytes().map(|byte| SPELLED_OUT[usize::from(byte)]).collect();
        let (mut offsets, characters): (Vec<usize>, Vec<char>) = lower.char_indices().unzip();
        offsets.push(lower.len());
        Shape::of(&characters, |character| character.is_alphabetic()).any_cut(min_length, |cut, spell| {
            is_known_cut(lower.as_bytes(), &spelled, offsets[cut.start]..offsets[cut.end], spell, &mut is_known)
        })
    }
}

fn is_known_cut(
    lower: &[u8],
    spelled: &[u8],
    cut: Range<usize>,
    spell: bool,
    is_known: &mut impl FnMut(&[u8]) -> bool,
) -> bool {
    let (lower, spelled) = (&lower[cut.clone()], &spelled[cut]);
    is_known(lower) || (spell && spelled != lower && is_known(spelled))
}

/// Each byte, with the digits and symbols that stand in for letters read as those letters.
static SPELLED_OUT: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'@' | b'4' => b'a',
            b'3' => b'e',
            b'1' => b'i',
            b'0' => b'o',
            b'5' | b'$' => b's',
            b'7' => b't',
            other => other,
        };
        byte += 1;
    }
    table
};

/// Where a password's letters are, counted in characters.
struct Shape {
    length: usize,
    /// The non-letters before the first letter and after the last.
    prefix: usize,
    suffix: usize,
    doubled: bool,
}

impl Shape {
    fn of<T: PartialEq>(characters: &[T], is_letter: impl Fn(&T) -> bool) -> Self {
        let (first_half, second_half) = characters.split_at(characters.len() / 2);
        Self {
            length: characters.len(),
            prefix: characters.iter().take_while(|character| !is_letter(character)).count(),
            suffix: characters.iter().rev().take_while(|character| !is_letter(character)).count(),
            doubled: first_half == second_half,
        }
    }

    /// Offers each part of the password that the rule allows, and whether to try it spelled out as well.
    fn any_cut(&self, min_length: usize, mut is_known: impl FnMut(Range<usize>, bool) -> bool) -> bool {
        let Self { length, prefix, suffix, doubled } = *self;
        let has_letters = suffix < length;
        if is_known(0..length, has_letters && (suffix == 0 || length <= MAX_SHORT_FORM)) {
            return true;
        }
        let mut is_known = |cut: Range<usize>, spell| cut.len() >= min_length && is_known(cut, spell);
        let without_suffix = (1..=suffix.min(MAX_SUFFIX)).any(|removed| {
            let (kept, whole_suffix) = (length - removed, removed == suffix);
            (whole_suffix || removed == 1 || kept <= MAX_SHORT_FORM) && is_known(0..kept, whole_suffix)
        });
        let last = length.saturating_sub(1);
        without_suffix
            || ((1..=MAX_PREFIX).contains(&prefix) && suffix <= MAX_SUFFIX && is_known(prefix..length - suffix, false))
            || (suffix == 0
                && (MIN_FORM_WITHOUT_LAST_LETTER..=MAX_SHORT_FORM).contains(&last)
                && is_known(0..last, false))
            || (doubled && is_known(0..length / 2, false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forms(password: &str) -> Vec<String> {
        let mut forms = Vec::new();
        any_form(password, MIN_LISTED_FORM, |form| {
            forms.push(String::from_utf8(form.to_vec()).unwrap());
            false
        });
        forms
    }

    #[test]
    fn the_forms_are_those_the_docs_state() {
        assert_eq!(
            forms("P@ssw0rd2027!"),
            ["p@ssw0rd2027!", "p@ssw0rd2027", "p@ssw0rd202", "p@ssw0rd20", "p@ssw0rd2", "p@ssw0rd", "password"]
        );
        assert_eq!(forms("#1Dragon!"), ["#1dragon!", "#idragon!", "#1dragon", "#idragon", "dragon"]);
        assert_eq!(forms("LoveLove"), ["lovelove", "lovelov", "love"]);
        assert_eq!(forms("ПАРОЛЬ€€"), ["пароль€€", "пароль€", "пароль"]);
        assert_eq!(forms("123456"), ["123456", "12345", "1234"]);
        assert_eq!(forms("my password is a long sentence"), ["my password is a long sentence"]);
        assert_eq!(forms(""), [""]);
    }
}
