//! Normal forms, and the characters that nobody can see.

use std::borrow::Cow;

pub use tables::base;

#[derive(Clone, Copy)]
pub enum Form {
    Nfc,
    Nfd,
    Nfkc,
    Nfkd,
}

/// `text` in a normal form, unless that has over `most` characters: one character can become 18.
#[inline]
pub fn normalise(text: &str, form: Form, most: usize) -> Option<Cow<'_, str>> {
    if text.is_ascii() || text.chars().all(has_one_form) {
        return Some(text.into());
    }
    tables::normalise(text, form, most)
}

/// ASCII, most Russian letters and the common Chinese characters, for which the tables need not be read.
#[inline]
fn has_one_form(character: char) -> bool {
    matches!(character, '\0'..='\x7f' | 'А'..='И' | 'К'..='и' | 'к'..='я' | '\u{4e00}'..='\u{9fff}')
}

/// Control characters, Unicode's default-ignorable ones, other blanks, and U+FFFD, which a lone surrogate becomes.
#[inline]
pub fn is_stray(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{ffff}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether it is dropped from the ends of a text.
#[inline]
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || is_stray(character)
}

/// `text` without its outer whitespace and its stray characters.
#[inline]
pub fn bare(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(is_padding);
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(is_stray) { text.into() } else { text.replace(is_stray, "").into() }
}

#[cfg(not(all(target_family = "wasm", feature = "js-unicode")))]
mod tables {
    use std::borrow::Cow;

    use unicode_normalization::{self as tables, IsNormalized, UnicodeNormalization};

    use super::Form;

    pub fn normalise(text: &str, form: Form, most: usize) -> Option<Cow<'_, str>> {
        let (answer, characters): (_, &mut dyn Iterator<Item = char>) = match form {
            Form::Nfc => (tables::is_nfc_quick(text.chars()), &mut text.nfc()),
            Form::Nfd => (tables::is_nfd_quick(text.chars()), &mut text.nfd()),
            Form::Nfkc => (tables::is_nfkc_quick(text.chars()), &mut text.nfkc()),
            Form::Nfkd => (tables::is_nfkd_quick(text.chars()), &mut text.nfkd()),
        };
        if answer == IsNormalized::Yes {
            return Some(text.into());
        }
        let mut normal = String::with_capacity(2 * text.len());
        normal.extend((&mut *characters).take(most));
        characters.next().is_none().then_some(normal.into())
    }

    /// A letter without its accents.
    pub fn base(character: char) -> char {
        let mut base = None;
        tables::char::decompose_canonical(character, |part| _ = base.get_or_insert(part));
        base.unwrap_or(character)
    }
}

/// JavaScript has the same tables, which would be half of the WebAssembly module.
#[cfg(all(target_family = "wasm", feature = "js-unicode"))]
mod tables {
    use std::borrow::Cow;
    use std::cell::Cell;

    use super::Form;

    pub fn normalise(text: &str, form: Form, most: usize) -> Option<Cow<'_, str>> {
        let typed = js_sys::JsString::from(text);
        let normal = typed.normalize(["NFC", "NFD", "NFKC", "NFKD"][form as usize]);
        if normal == typed {
            return Some(text.into());
        }
        let normal = (normal.length() as usize <= most.saturating_mul(2)).then(|| String::from(normal))?;
        normal.chars().nth(most).is_none().then_some(normal.into())
    }

    pub fn base(character: char) -> char {
        thread_local! {
            /// Characters and their bases, since a call to JavaScript takes as long as reading a whole password.
            static KNOWN: [Cell<(char, char)>; 512] = const { [const { Cell::new(('\0', '\0')) }; 512] };
        }
        KNOWN.with(|known| {
            let known = &known[character as usize % known.len()];
            if known.get().0 != character {
                let base = normalise(character.encode_utf8(&mut [0; 4]), Form::Nfd, usize::MAX)
                    .and_then(|parts| parts.chars().next());
                known.set((character, base.unwrap_or(character)));
            }
            known.get().1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_tables() {
        for character in ('\0'..=char::MAX).filter(|character| has_one_form(*character)) {
            let text = format!("a{character}");
            for form in [Form::Nfkc, Form::Nfd] {
                assert!(matches!(tables::normalise(&text, form, 2), Some(Cow::Borrowed(_))));
            }
            assert_eq!(unicode_normalization::char::canonical_combining_class(character), 0);
        }
    }

    #[test]
    fn a_form_that_is_too_long_is_left_out() {
        assert_eq!(normalise("ﬁé", Form::Nfkc, 3).as_deref(), Some("fié"));
        assert_eq!(normalise("ﬁé", Form::Nfkc, 2), None);
        assert_eq!(base('ά'), 'α');
    }

    #[test]
    fn inner_spaces_are_part_of_a_bare_text() {
        assert_eq!(bare("\u{feff} \u{3000}pass\u{200b} wo\u{ad}rd\u{fffd} \r\n\0"), "pass word");
    }
}
