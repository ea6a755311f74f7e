//! Collects records, and has the checker judge many at once.

use leaksieve_core::range::digits;
use leaksieve_core::{Call, HashKind, Refusal, Verdict};

use super::Auditor;
use super::online::{self, Question};
use crate::list::{Credential, HASH_KINDS, Record, hash_in};
use crate::{Key, Result};

/// What is known of a chunk's lines.
#[derive(Default)]
pub struct Findings {
    pub lines: Vec<Finding>,
    /// One for each line that has an owner.
    pub owners: Vec<Owner>,
    /// One for each line, if the audit looks for shared passwords.
    pub keys: Vec<Key>,
    /// What only the online service can answer.
    pub questions: Vec<Question>,
}

pub struct Finding {
    /// Within the chunk.
    pub line: u32,
    pub subject: Subject,
    pub has_owner: bool,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Password,
    NotUtf8,
    Hash,
}

pub struct Owner {
    /// Safe to print.
    pub name: String,
    pub id: Option<u32>,
    pub is_disabled: bool,
}

impl Finding {
    /// A line that can be read in several ways passes only if they all do. A leak outranks other faults.
    pub fn add(&mut self, Verdict { refusal, count }: Verdict) {
        let refusal = if refusal == Some(Refusal::Leaked) { refusal } else { self.verdict.refusal.or(refusal) };
        self.verdict = Verdict { refusal, count: count.max(self.verdict.count) };
    }
}

pub struct Batch<'a> {
    auditor: &'a Auditor,
    password_bytes: Vec<u8>,
    /// The end of each password that waits, and the place of its finding.
    passwords: Vec<(u32, u32)>,
    /// The hashes that wait, in the order of `HASH_KINDS`, and the places of their findings.
    hashes: [(Vec<Key>, Vec<u32>); 2],
    pub findings: Findings,
}

impl<'a> Batch<'a> {
    pub fn new(auditor: &'a Auditor) -> Self {
        let (password_bytes, passwords, hashes, findings) = Default::default();
        Self { auditor, password_bytes, passwords, hashes, findings }
    }

    pub fn len(&self) -> usize {
        self.passwords.len() + self.hashes[0].0.len() + self.hashes[1].0.len()
    }

    #[inline]
    pub fn push(&mut self, record: Record) {
        if !record.is_twin {
            self.begin_finding(&record);
        }
        let place = self.findings.lines.len() as u32 - 1;
        let hash = match record.credential {
            Credential::Hash(kind, key) => Some((kind, key)),
            Credential::Password(password) => {
                self.password_bytes.extend_from_slice(password);
                self.passwords.push((self.password_bytes.len() as u32, place));
                hash_in(password).filter(|_| self.auditor.reads_both_ways)
            }
        };
        if let Some((kind, key)) = hash {
            let (keys, places) = &mut self.hashes[kind as usize];
            keys.push(key);
            places.push(place);
        }
    }

    #[inline]
    fn begin_finding(&mut self, &Record { line, credential, account, .. }: &Record) {
        let Findings { lines, owners, keys, .. } = &mut self.findings;
        let subject = if matches!(credential, Credential::Hash(..)) { Subject::Hash } else { Subject::Password };
        let verdict = Verdict { refusal: None, count: 0 };
        lines.push(Finding { line: line as u32, subject, has_owner: account.is_some(), verdict });
        if let Some(account) = account {
            let id = digits(account.id).map(|(id, _)| id);
            owners.push(Owner { name: printable(account.name), id, is_disabled: account.is_disabled });
        }
        if self.auditor.settings.shared {
            keys.push(match credential {
                Credential::Hash(_, key) => key,
                Credential::Password(password) => Key::of_password(password),
            });
        }
    }

    /// Adds the verdicts on the records that wait to their findings.
    pub fn judge(&mut self) -> Result<()> {
        self.judge_passwords()?;
        HASH_KINDS.into_iter().try_for_each(|kind| self.judge_hashes(kind))
    }

    fn judge_passwords(&mut self) -> Result<()> {
        let (Auditor { checker, settings, .. }, mut start) = (self.auditor, 0);
        let text =
            |(end, _): &(u32, u32)| &self.password_bytes[std::mem::replace(&mut start, *end as usize)..*end as usize];
        let passwords: Vec<&[u8]> = self.passwords.iter().map(text).collect();
        let verdicts = checker.check_all(&passwords, Call::default())?;
        for ((verdict, password), (_, place)) in verdicts.into_iter().zip(passwords).zip(self.passwords.drain(..)) {
            let finding = &mut self.findings.lines[place as usize];
            finding.add(verdict);
            if verdict.refusal == Some(Refusal::Missing) && str::from_utf8(password).is_err() {
                finding.subject = Subject::NotUtf8;
            }
            if settings.online.is_some() && finding.verdict.refusal != Some(Refusal::Leaked) {
                let keys = online::keys_to_ask(checker, password)?;
                self.findings.questions.extend(keys.into_iter().map(|key| Question {
                    place,
                    kind: HashKind::Sha1,
                    key,
                }));
            }
        }
        self.password_bytes.clear();
        Ok(())
    }

    fn judge_hashes(&mut self, kind: HashKind) -> Result<()> {
        let Auditor { checker, settings, lone_hash, holds_hashes, .. } = self.auditor;
        let (keys, places) = std::mem::take(&mut self.hashes[kind as usize]);
        if keys.is_empty() {
            return Ok(());
        }
        // A hash must have a filter of its kind, unless it has another judge: the rules for passwords, or the service.
        let judge = self.auditor.checker_of(kind);
        let judge = if *holds_hashes && settings.online.is_none() { Some(checker) } else { judge };
        let verdicts = judge.map(|judge| judge.check_hashes(&keys, kind)).transpose()?;
        let empty = kind.key_of_password(b"");
        for (index, (key, place)) in keys.into_iter().zip(places).enumerate() {
            let finding = &mut self.findings.lines[place as usize];
            verdicts.iter().for_each(|verdicts| finding.add(verdicts[index]));
            // No list holds the empty password, and no account should have it.
            if key == empty {
                finding.add(Verdict { refusal: Some(Refusal::Missing), count: 0 });
            }
            // What only resembles a hash stays here, as its first digits are those of a password.
            if settings.online.is_some() && (*holds_hashes || lone_hash.is_some()) && finding.verdict.refusal.is_none()
            {
                self.findings.questions.push(Question { place, kind, key });
            }
        }
        Ok(())
    }
}

/// Replaces what a terminal would obey: control characters, line separators and changes of direction.
fn printable(name: &[u8]) -> String {
    let is_obeyed = |character: char| {
        character.is_control()
            || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    String::from_utf8_lossy(name).replace(is_obeyed, "\u{fffd}")
}
