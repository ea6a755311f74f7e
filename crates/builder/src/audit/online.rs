//! What an audit asks the online service. The caller makes the requests.

use leaksieve_core::{Answer, Call, Checker, HashKind, Place, Refusal, Sighting, Stop, Traits, Verdict, Waiting};

use super::batch::Findings;
use crate::{Error, Key, Result};

/// How often was this hash seen?
pub struct Question {
    /// Of the finding that it is for.
    pub place: u32,
    pub kind: HashKind,
    pub key: Key,
}

impl Question {
    /// As long as a whole hash of its kind. The digits that a key lacks are zeros.
    pub fn to_hex(&self) -> String {
        format!("{:024X}{}", self.key.0, "0".repeat(if self.kind == HashKind::Sha1 { 16 } else { 8 }))
    }
}

/// The keys of all the forms of `password` that a check would ask the service about.
pub fn keys_to_ask(checker: &Checker, password: &[u8]) -> Result<Vec<Key>> {
    let service = Traits { hash: None, has_counts: true, min_count: 1, entries: 0, place: Place::Online };
    let (checker, mut answers, mut keys) = (checker.with_filters(vec![service]), Vec::new(), Vec::new());
    loop {
        match checker.try_check(password, Call::default(), Waiting::Pause(&answers)) {
            Ok(_) => return Ok(keys),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Needs(question)) => {
                answers.push(Answer { id: question.id, sighting: Sighting::Absent });
                keys.push(Key::of_password(&question.subject));
            }
        }
    }
}

impl Findings {
    /// `counts` answer the questions, in order.
    pub fn answer(&mut self, counts: &[u32], threshold: u32) -> Result<()> {
        if counts.len() != self.questions.len() {
            return Err(Error::internal());
        }
        for (question, &count) in self.questions.drain(..).zip(counts) {
            let refusal = (count >= threshold).then_some(Refusal::Leaked);
            self.lines[question.place as usize].add(Verdict { refusal, count });
        }
        Ok(())
    }
}
