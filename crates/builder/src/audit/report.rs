//! Writes verdicts, a line each. Nothing here sees a password or a hash.

use leaksieve_core::{Checker, Refusal, Verdict};

use super::batch::{Finding, Findings, Subject};
use crate::list::Tally;

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub json: bool,
    /// Leaves out what passes.
    pub quiet: bool,
    /// Adds the sentence that a refusal has for the password's owner.
    pub explains: bool,
}

/// The output for a run of lines.
pub struct Report {
    pub text: String,
    pub checked: u64,
    pub refused: u64,
    /// Lines that are not UTF-8, and that no filter holds.
    pub not_utf8: u64,
    /// A dump's lines that are not accounts.
    pub skipped: u64,
}

impl Report {
    pub(super) fn of(findings: &Findings, lines_before: u64, tally: Tally, style: Style, checker: &Checker) -> Self {
        let Findings { lines, accounts } = findings;
        let text = String::with_capacity(if style.quiet { 0 } else { lines.len() * 32 });
        let mut report = Self { text, checked: lines.len() as u64, refused: 0, not_utf8: 0, skipped: tally.titles };
        let mut accounts = accounts.iter();
        for finding @ Finding { subject, verdict, .. } in lines {
            let account = (*subject == Subject::Account).then(|| accounts.next()).flatten().map(|name| printable(name));
            report.refused += u64::from(verdict.refusal.is_some());
            report.not_utf8 += u64::from(*subject == Subject::NotUtf8);
            let line = lines_before + u64::from(finding.line);
            match verdict.refusal {
                None if style.quiet => {}
                _ if style.json => report.write_json(line, account, *verdict),
                _ => report.write_text(line, account, finding),
            }
            if let (Some(reason), true, Subject::Password) = (verdict.refusal, style.explains && !style.json, subject) {
                report.write([checker.sentence(reason, ""), "\n"]);
            }
        }
        report
    }

    #[inline(always)]
    fn write<const PARTS: usize>(&mut self, parts: [&str; PARTS]) {
        parts.into_iter().for_each(|part| self.text.push_str(part));
    }

    fn write_text(&mut self, line: u64, account: Option<String>, Finding { subject, verdict, .. }: &Finding) {
        self.write(["line ", itoa::Buffer::new().format(line), ": "]);
        if let Some(name) = account {
            self.write([&name, ": "]);
        }
        self.write([verdict.refusal.map_or("ok", Refusal::reason)]);
        match (subject, verdict.refusal, verdict.count) {
            (Subject::NotUtf8, ..) => self.write([" (not UTF-8)"]),
            (Subject::Hash(_) | Subject::Account, Some(Refusal::Missing), _) => self.write([" (empty password)"]),
            (.., 0) => {}
            (.., 1) => self.write([" (seen once)"]),
            (.., count) => self.write([" (seen ", itoa::Buffer::new().format(count), " times)"]),
        }
        self.write(["\n"]);
    }

    fn write_json(&mut self, line: u64, account: Option<String>, verdict: Verdict) {
        self.write([r#"{"line":"#, itoa::Buffer::new().format(line)]);
        if let Some(name) = account {
            // It has no control characters left.
            self.write([r#","account":""#, &name.replace('\\', r"\\").replace('"', r#"\""#), "\""]);
        }
        self.write([","]);
        verdict.write_json_members(None, &mut self.text);
        self.write(["}\n"]);
    }
}

/// Replaces what a terminal would obey: control characters, line separators and changes of direction.
fn printable(name: &str) -> String {
    let is_obeyed = |character: char| {
        character.is_control()
            || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    name.replace(is_obeyed, "\u{fffd}")
}
