//! Collects records, and has the policy judge many at once.

use std::sync::Arc;

use leaksieve_core::HashKind;
use leaksieve_core::verdict::{Reason, Verdict};

use super::Auditor;
use crate::list::{Credential, HASH_KINDS, Record};
use crate::{Filter, Key, Result};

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
        let filters: Vec<&Filter> = auditor.builtin.iter().chain(&auditor.filters).map(Arc::as_ref).collect();
        let mut start = 0;
        let passwords: Vec<&[u8]> = self
            .password_ends
            .iter()
            .map(|end| &self.password_bytes[std::mem::replace(&mut start, *end)..*end])
            .collect();
        let mut of_passwords =
            auditor.policy.check_all(&passwords, &auditor.context, &filters)?.into_iter().zip(&passwords);
        let [sha1, ntlm] = HASH_KINDS.map(|kind| judge_hashes(&self.keys[kind as usize], kind, auditor, &filters));
        let mut of_hashes = [sha1?.into_iter(), ntlm?.into_iter()];

        for (line, subject) in self.waiting.drain(..) {
            let judged = match subject {
                Subject::Hash(kind) => of_hashes[kind as usize].next().map(|verdict| (verdict, subject)),
                Subject::Account => of_hashes[HashKind::Ntlm as usize].next().map(|verdict| (verdict, subject)),
                _ => of_passwords.next().map(|(verdict, password)| {
                    let is_garbled = verdict.reason == Some(Reason::Invalid) && str::from_utf8(password).is_err();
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

fn judge_hashes(keys: &[Key], kind: HashKind, auditor: &Auditor, filters: &[&Filter]) -> Result<Vec<Verdict>> {
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    // The built-in list must not pass a hash in place of filters that were asked for, and cannot judge it.
    let can_judge = auditor.filters.is_empty() || auditor.filters.iter().any(|filter| filter.header().hash() == kind);
    let mut verdicts = auditor.policy.check_hashes(keys, kind, if can_judge { filters } else { &[] })?;
    // No list holds the empty password, and no account should have it.
    let empty = kind.key_of_password(b"");
    for (verdict, _) in verdicts.iter_mut().zip(keys).filter(|(_, key)| **key == empty) {
        verdict.reason.get_or_insert(Reason::Invalid);
    }
    Ok(verdicts)
}

impl Findings {
    /// A line that can be read in several ways passes only if they all do.
    fn add(&mut self, finding: Finding) {
        match self.lines.last_mut().filter(|last| last.line == finding.line) {
            None => self.lines.push(finding),
            Some(last) if last.verdict.reason.is_some() => {}
            Some(last) if finding.verdict.reason.is_some() || finding.verdict.count > last.verdict.count => {
                *last = finding
            }
            Some(_) => {}
        }
    }
}
