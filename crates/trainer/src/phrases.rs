//! The lists of well-known words and phrases. lists/README.md has their format.

use std::io;
use std::path::Path;

use crate::corpus::files_in;

const FAMOUS: f32 = 400.0;
/// How many passwords an entry of each kind counts for, as a token and in the model of sentences.
const KINDS: [(&str, f32, f32); 9] = [
    ("passphrases", FAMOUS, 40.0),
    ("password-words", 60.0, 1.0),
    ("helpdesk", 40.0, 2.0),
    ("recent", 60.0, 1.0),
    ("sentences", 10.0, 1.0),
    ("teams", 20.0, 1.0),
    ("brands", 25.0, 1.0),
    ("titles", 10.0, 1.0),
    ("sayings", 6.0, 1.0),
];

pub struct Phrase {
    pub text: String,
    /// A template's phrases are too many to be tokens, so this is 0 for them.
    pub as_token: f32,
    pub as_sentence: f32,
}

impl Phrase {
    /// Whether it is known as a passphrase.
    pub fn is_famous(&self) -> bool {
        self.as_token >= FAMOUS
    }
}

/// Reads `<kind>/<language>.txt` in `folder`.
pub fn read(folder: &Path) -> io::Result<Vec<Phrase>> {
    let lines_of = |kind: &str| -> io::Result<Vec<String>> {
        let files = files_in(&folder.join(kind))?;
        let lines = files.iter().flat_map(|(_, text)| text.lines());
        Ok(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect())
    };
    let mut phrases = Vec::new();
    for (kind, as_token, as_sentence) in KINDS {
        phrases.extend(lines_of(kind)?.into_iter().map(|text| Phrase { text, as_token, as_sentence }));
    }
    for template in lines_of("templates")? {
        let texts = expand(&template);
        // A wide template counts for more than a narrow one, and each of its phrases for less.
        let as_sentence = 1.0 / (texts.len() as f32).sqrt();
        phrases.extend(texts.into_iter().map(|text| Phrase { text, as_token: 0.0, as_sentence }));
    }
    Ok(phrases)
}

/// Every combination of the alternatives in braces.
fn expand(template: &str) -> Vec<String> {
    template.split(['{', '}']).fold(vec![String::new()], |starts, part| {
        starts.iter().flat_map(|start| part.split('|').map(move |choice| format!("{start}{choice}"))).collect()
    })
}

/// The words of a text, without its punctuation. An apostrophe does not part words.
pub fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|character: char| !character.is_alphanumeric() && !matches!(character, '\'' | '’'));
    words.map(|word| word.replace(['\'', '’'], "")).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_stands_for_every_combination() {
        assert_eq!(
            expand("i {love|miss} you{| too}"),
            ["i love you", "i love you too", "i miss you", "i miss you too"]
        );
    }

    #[test]
    fn words_lose_their_punctuation() {
        assert_eq!(words_of("Don't stop, rock-n-roll!").collect::<Vec<_>>(), ["Dont", "stop", "rock", "n", "roll"]);
    }
}
