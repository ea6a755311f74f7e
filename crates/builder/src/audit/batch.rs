//! Collects records, and has the checker judge many at once.

use leaksieve_core::{Call, HashKind, Refusal, Verdict};

use super::Auditor;
use crate::list::{Credential, HASH_KINDS, Record};
use crate::{Key, Result};

/// The verdicts on a chunk's lines, in order.
#[derive(Default)]
pub struct Findings {
    pub lines: Vec<Finding>,
    /// One for each line whose subject is an account.
    pub accounts: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Finding {
    /// Within the chunk.
    pub line: u32,
    pub subject: Subject,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Password,
    NotUtf8,
    Hash(HashKind),
    Account,
}

#[derive(Default)]
pub struct Batch {
    /// The line and subject of each record that waits. Those of one kind are in the same order below.
    waiting: Vec<(u32, Subject)>,
    password_bytes: Vec<u8>,
    password_ends: Vec<usize>,
    /// In the order of `HASH_KINDS`.
    keys: [Vec<Key>; 2],
    pub findings: Findings,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    #[inline]
    pub fn push(&mut self, record: Record) {
        let subject = match record.credential {
            Credential::Password(password) => {
                self.password_bytes.extend_from_slice(password);
                self.password_ends.push(self.password_bytes.len());
                Subject::Password
            }
            Credential::Hash(kind, key) => {
                self.keys[kind as usize].push(key);
                match record.account.filter(|_| kind == HashKind::Ntlm) {
                    Some(account) => {
                        self.findings.accounts.push(String::from_utf8_lossy(account.name).into_owned());
                        Subject::Account
                    }
                    None => Subject::Hash(kind),
                }
            }
        };
        self.waiting.push((record.line as u32, subject));
    }

    /// Moves the records that wait to `findings`.
    pub fn judge(&mut self, auditor: &Auditor) -> Result<()> {
        let mut start = 0;
        let passwords: Vec<&[u8]> = self
            .password_ends
            .iter()
            .map(|end| &self.password_bytes[std::mem::replace(&mut start, *end)..*end])
            .collect();
        let mut of_passwords = auditor.checker.check_all(&passwords, Call::default())?.into_iter().zip(&passwords);
        let [sha1, ntlm] = HASH_KINDS.map(|kind| judge_hashes(&self.keys[kind as usize], kind, auditor));
        let mut of_hashes = [sha1?.into_iter(), ntlm?.into_iter()];

        for (line, subject) in self.waiting.drain(..) {
            let judged = match subject {
                Subject::Hash(kind) => of_hashes[kind as usize].next().map(|verdict| (verdict, subject)),
                Subject::Account => of_hashes[HashKind::Ntlm as usize].next().map(|verdict| (verdict, subject)),
                _ => of_passwords.next().map(|(verdict, password)| {
                    let is_garbled = verdict.refusal == Some(Refusal::Missing) && str::from_utf8(password).is_err();
                    (verdict, if is_garbled { Subject::NotUtf8 } else { subject })
                }),
            };
            let (verdict, subject) = judged.ok_or_else(crate::Error::internal)?;
            self.findings.add(Finding { line, subject, verdict });
        }
        self.password_bytes.clear();
        self.password_ends.clear();
        self.keys.iter_mut().for_each(Vec::clear);
        Ok(())
    }
}

fn judge_hashes(keys: &[Key], kind: HashKind, auditor: &Auditor) -> Result<Vec<Verdict>> {
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let mut verdicts = auditor.checker.check_hashes(keys, kind)?;
    // No list holds the empty password, and no account should have it.
    let empty = kind.key_of_password(b"");
    for (verdict, _) in verdicts.iter_mut().zip(keys).filter(|(_, key)| **key == empty) {
        verdict.refusal.get_or_insert(Refusal::Missing);
    }
    Ok(verdicts)
}

impl Findings {
    /// A line that can be read in several ways passes only if they all do.
    fn add(&mut self, finding: Finding) {
        match self.lines.last_mut().filter(|last| last.line == finding.line) {
            None => self.lines.push(finding),
            Some(last) if last.verdict.refusal.is_some() => {}
            Some(last) if finding.verdict.refusal.is_some() || finding.verdict.count > last.verdict.count => {
                *last = finding
            }
            Some(_) => {}
        }
    }
}
