//! The meter: a verdict with a score, the password's pieces and advice.

use super::{Evidence, Forms, Policy, Refusal, Verdict};
use crate::guess::{Estimate, PieceKind, Rules, Span};
use crate::messages::Advice;
use crate::unicode::{self, Form};

/// The guesses from which a refused password scores 1 and 2: even steps up to the default limit.
const REFUSED_STEPS: [f64; 2] = [1e4, 1e8];
/// The default limit lets through some short generated passwords, which take fewer guesses than it stands for.
const FEWEST_TO_PASS: f64 = 1e10;
/// A password that passes scores 4 from about the guesses of four random words, if that is well over the limit too.
const STRONG_GUESSES: f64 = 1e15;
const STRONG_MARGIN: f64 = 100.0;
/// About how many small changes there are to try, for someone who knows the old password.
const CHANGES_TO_PREVIOUS: f64 = 1e4;

/// How strong a password is. It holds none of its text, so it is safe to log.
#[derive(Clone, Debug, PartialEq)]
pub struct Strength {
    pub verdict: Verdict,
    /// From 0 to 4. It is 3 or 4 exactly when the verdict passes.
    pub score: u8,
    /// Finite, and at least 1.
    pub guesses: f64,
    /// In order, and covering all of a password that is not blank or too long.
    pub pieces: Vec<Span>,
    /// For a refused password, what is wrong and then what to do.
    pub advice: Vec<Advice>,
}

impl Strength {
    pub(super) fn new(
        typed: &str,
        forms: &Forms,
        verdict: Verdict,
        evidence: Evidence,
        policy: &Policy,
        rules: &Rules,
    ) -> Self {
        let (judged, model) = (forms.judged_text(), &policy.data.model);
        let limit = policy.options.min_guesses.unwrap_or_else(|| rules.limit.guesses());
        let Estimate { guesses, mut pieces } = if judged.is_empty() {
            Estimate { guesses: 1.0, pieces: Vec::new() }
        } else {
            model.estimate(judged, rules)
        };
        if judged != typed {
            move_to_typed(&mut pieces, judged, typed);
        }
        // The verdict comes from a more thorough search, and from rules that the estimate does not know.
        let guesses = match verdict.refusal {
            None if rules.variations => guesses.max(policy.options.min_guesses.unwrap_or(FEWEST_TO_PASS)),
            None | Some(Refusal::Short | Refusal::Padded) => guesses,
            Some(Refusal::Previous) => guesses.min(CHANGES_TO_PREVIOUS),
            Some(_) => guesses.min(limit),
        };
        let guesses = guesses.min(evidence.rank).max(1.0).round();
        let steps = REFUSED_STEPS.iter().filter(|step| guesses >= **step).count() as u8;
        let score = match verdict.refusal {
            None => 3 + u8::from(guesses >= STRONG_GUESSES.max(STRONG_MARGIN * limit)),
            Some(Refusal::Leaked) => steps.min(1),
            Some(_) => steps,
        };
        Self { verdict, score, guesses, advice: advise(verdict, &pieces), pieces }
    }
}

fn advise(verdict: Verdict, pieces: &[Span]) -> Vec<Advice> {
    let Some(refusal) = verdict.refusal else {
        return Vec::from_iter((verdict.count > 0).then_some(Advice::Seen));
    };
    let mut advice = Vec::with_capacity(4);
    advice.push(refusal.into());
    match refusal {
        Refusal::Missing | Refusal::TooLong => return advice,
        // Its pieces are not what is wrong with it.
        Refusal::Short | Refusal::Padded | Refusal::Previous => {}
        _ => {
            for piece in pieces {
                // Each is left out where the refusal has said it.
                let of_piece = match piece.kind {
                    PieceKind::Repeat if refusal != Refusal::Repeat => Advice::Repeat,
                    PieceKind::Sequence | PieceKind::Keyboard if refusal != Refusal::Sequence => Advice::Sequence,
                    PieceKind::Date if refusal != Refusal::Date => Advice::Date,
                    PieceKind::Phrase if refusal != Refusal::Words => Advice::Phrase,
                    _ => continue,
                };
                if !advice.contains(&of_piece) {
                    advice.push(of_piece);
                }
            }
        }
    }
    advice.push(Advice::Words);
    advice
}

/// Turns offsets into the text that the model read into offsets into the one that was typed. Fully decomposed, the two
/// have the same characters but for those that were dropped, which join a piece beside them.
fn move_to_typed(pieces: &mut Vec<Span>, judged: &str, typed: &str) {
    let parts_in = |text: &str| unicode::normalise(text, Form::Nfkd, usize::MAX).map_or(0, |text| text.chars().count());
    let padding = typed.len() - typed.trim_start_matches(unicode::is_padding).len();
    let mut characters = typed[padding..].split_inclusive(|_| true);
    let (mut wanted, mut reached, mut start, mut end) = (0, 0, 0, padding);
    let Some((last, others)) = pieces.split_last_mut() else { return };
    for piece in others {
        wanted += parts_in(&judged[piece.range.clone()]);
        while reached < wanted
            && let Some(character) = characters.next()
        {
            reached += if character.starts_with(unicode::is_stray) { 0 } else { parts_in(character) };
            end += character.len();
        }
        piece.range = std::mem::replace(&mut start, end)..end;
    }
    last.range = start..typed.len();
    pieces.retain(|piece| !piece.range.is_empty());
}
