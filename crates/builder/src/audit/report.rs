//! Writes verdicts, a line each, and adds them up. No password or hash is ever written.

use leaksieve_core::{Refusal, json};

use super::Auditor;
use super::batch::{Finding, Findings, Owner, Subject};
use super::shared::Sharing;
use crate::list::Parsed;

#[derive(Clone, Copy, Default)]
pub struct Count {
    pub checked: u64,
    pub refused: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The passwords that are in use. Only these decide the outcome.
    pub current: Count,
    pub history: Count,
    pub disabled: Count,
    /// Current entries whose password another has too.
    pub sharing: u64,
    /// Lines that are not UTF-8, and that no filter holds.
    pub not_utf8: u64,
    /// A dump's lines that are not accounts.
    pub skipped: u64,
    pub without_hash: u64,
}

#[derive(Default)]
pub struct Reporter {
    pub totals: Totals,
    pub sharing: Sharing,
    /// The latest account that was no history row.
    latest: Option<Owner>,
}

impl Reporter {
    pub fn report(&mut self, parsed: Parsed<Findings>, auditor: &Auditor) -> String {
        let Parsed { value: Findings { lines, owners, keys, .. }, tally, lines_before } = parsed;
        let (settings, totals, mut owners) = (auditor.settings, &mut self.totals, owners.into_iter());
        totals.skipped += tally.titles;
        totals.without_hash += tally.without_hash;
        let mut text = String::with_capacity(if settings.quiet { 0 } else { lines.len() * 32 });
        for (place, finding) in lines.iter().enumerate() {
            let owner = if finding.has_owner { owners.next() } else { None };
            let (count, label) = match (&owner, &self.latest) {
                (Some(owner), Some(latest)) if finding.subject == Subject::Hash && is_history_of(latest, owner) => {
                    (&mut totals.history, Some("history"))
                }
                (Some(owner), _) if owner.is_disabled => (&mut totals.disabled, Some("disabled")),
                _ => (&mut totals.current, None),
            };
            let (line, refusal) = (lines_before + u64::from(finding.line), finding.verdict.refusal);
            let name = owner.as_ref().map(|owner| owner.name.as_str());
            count.checked += 1;
            count.refused += u64::from(refusal.is_some());
            totals.not_utf8 += u64::from(finding.subject == Subject::NotUtf8);
            match (keys.get(place).filter(|_| label.is_none()), name) {
                (Some(key), Some(name)) => self.sharing.add(*key, name),
                (Some(key), None) => self.sharing.add(*key, format_args!("line {line}")),
                (None, _) => {}
            }
            if refusal.is_some() || !settings.quiet {
                let message = refusal.filter(|_| settings.explains).map(|it| auditor.checker.sentence(it, ""));
                let row = Row { line, name, label, finding, message };
                if settings.json { row.write_json(&mut text) } else { row.write_text(&mut text) }
            }
            if owner.is_some() && label != Some("history") {
                self.latest = owner;
            }
        }
        text
    }
}

/// Dumps list `ann_history0` and on below `ann`. Anywhere else, such a name is an account's own.
fn is_history_of(account: &Owner, row: &Owner) -> bool {
    let number = row.name.strip_prefix(&account.name).and_then(|rest| rest.strip_prefix("_history"));
    row.id == account.id && number.is_some_and(|number| number.trim_start_matches('_').parse::<u16>().is_ok())
}

struct Row<'a> {
    line: u64,
    name: Option<&'a str>,
    label: Option<&'static str>,
    finding: &'a Finding,
    message: Option<&'a str>,
}

impl Row<'_> {
    fn write_text(&self, text: &mut String) {
        let Finding { subject, verdict, .. } = self.finding;
        text.extend(["line ", itoa::Buffer::new().format(self.line), ": "]);
        match (self.name, self.label) {
            (Some(name), Some(label)) => text.extend([name, " (", label, "): "]),
            (Some(name), None) => text.extend([name, ": "]),
            (None, _) => {}
        }
        text.push_str(verdict.refusal.map_or("ok", |refusal| words_for(refusal, *subject)));
        match verdict.count {
            0 => {}
            1 => text.push_str(" (seen once)"),
            count => text.extend([" (seen ", itoa::Buffer::new().format(count), " times)"]),
        }
        if let Some(message) = self.message {
            text.extend([": ", message]);
        }
        text.push('\n');
    }

    fn write_json(&self, text: &mut String) {
        text.extend([r#"{"line":"#, itoa::Buffer::new().format(self.line), ","]);
        if let Some(name) = self.name {
            text.push_str(r#""account":"#);
            json::write_text(name, text);
            text.push(',');
        }
        if let Some(label) = self.label {
            text.extend(["\"", label, "\":true,"]);
        }
        self.finding.verdict.write_json_members(self.message, text);
        text.push_str("}\n");
    }
}

fn words_for(refusal: Refusal, subject: Subject) -> &'static str {
    match refusal {
        Refusal::Leaked => "leaked",
        Refusal::Missing if subject == Subject::NotUtf8 => "invalid (not UTF-8)",
        Refusal::Missing => "invalid (empty password)",
        Refusal::TooLong => "invalid (too long)",
        Refusal::Short | Refusal::Padded => "too short",
        Refusal::Context => "too close to a context word",
        Refusal::Banned => "too close to a banned word",
        Refusal::Decorated => "easy to guess (a common word or password with little added)",
        Refusal::Words => "easy to guess (common words or a known phrase)",
        Refusal::Repeat => "easy to guess (it repeats itself)",
        Refusal::Sequence => "easy to guess (a sequence or neighbouring keys)",
        Refusal::Date => "easy to guess (mostly a date)",
        Refusal::Number => "easy to guess (mostly a number)",
        Refusal::FewCharacters => "easy to guess (few characters)",
        _ => "easy to guess",
    }
}
