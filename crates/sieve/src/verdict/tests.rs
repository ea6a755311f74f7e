use std::num::NonZeroU32;

use super::*;
use crate::{Error, Filter, HashKind, Key, Sighting};

const STRONG: &str = "plum-orbit-canvas-thistle";

/// A filter that says the same of every password, or fails.
struct Says(Option<Sighting>);

impl Lookup for Says {
    type Error = Error;

    fn has_counts(&self) -> bool {
        matches!(self.0, Some(Sighting::Counted(_)))
    }

    fn sight(&self, _: &[u8]) -> Result<Sighting> {
        self.0.ok_or_else(Error::internal)
    }
}

const LISTS: Says = Says(Some(Sighting::Listed));
const FAILS: Says = Says(None);

fn counts(count: u32) -> Says {
    Says(NonZeroU32::new(count).map(Sighting::Counted))
}

fn policy(settings: Settings) -> Policy {
    Policy::new(Model::builtin().unwrap(), Settings { variations: true, ..settings }).unwrap()
}

fn check(settings: Settings, password: &[u8], filters: &[Says]) -> (&'static str, u32) {
    let verdict = policy(settings).check(password, &parse_context("Zorblax").unwrap(), filters).unwrap();
    (verdict.reason.map_or("ok", Reason::as_str), verdict.count)
}

#[test]
fn the_rules_apply_in_order() {
    let settings = Settings { min_length: Some(7), banned: "vexholm", ..Settings::default() };
    let reason = |password: &str, filters| check(settings, password.as_bytes(), filters).0;
    assert_eq!(reason("", &[FAILS]), "invalid");
    assert_eq!(reason(&"x".repeat(5000), &[LISTS]), "invalid");
    assert_eq!(reason("🔑🔑🔑🔑🔑🔑", &[FAILS]), "short");
    assert_eq!(reason(&"e\u{301}".repeat(6), &[FAILS]), "short");
    assert_eq!(reason("Zorblax", &[LISTS, FAILS]), "leaked");
    assert_eq!(reason("Zorblax", &[]), "context");
    assert_eq!(reason("Vexholm", &[]), "banned");
    assert_eq!(reason("Summer2026!", &[]), "variation");
    assert_eq!(reason(STRONG, &[]), "ok");
}

#[test]
fn bytes_that_are_not_text_are_leaked_or_invalid() {
    assert_eq!(check(Settings::default(), b"m\xf6we", &[LISTS]).0, "leaked");
    assert_eq!(check(Settings::default(), b"m\xf6we", &[]).0, "invalid");
}

#[test]
fn a_failed_lookup_is_never_a_pass() {
    assert!(policy(Settings::default()).check(STRONG.as_bytes(), &Context::default(), [FAILS]).is_err());
}

#[test]
fn under_the_threshold_a_password_goes_on_with_its_count() {
    let settings = Settings { threshold: Some(10), has_counts: true, ..Settings::default() };
    assert_eq!(check(settings, STRONG.as_bytes(), &[counts(9), counts(4)]), ("ok", 9));
    assert_eq!(check(settings, STRONG.as_bytes(), &[counts(10)]), ("leaked", 10));
    assert_eq!(check(settings, STRONG.as_bytes(), &[LISTS, counts(2)]), ("leaked", 2));
    assert_eq!(check(settings, b"Summer2026!", &[counts(3)]), ("variation", 3));
    assert!(Policy::new(Model::builtin().unwrap(), Settings { has_counts: false, ..settings }).is_err());
}

#[test]
fn a_verdict_survives_as_a_number() {
    for kind in 0..Verdict::KINDS {
        let number = Verdict { reason: Verdict::reason_of_kind(kind), count: u32::MAX }.to_number() as u64;
        assert_eq!((number % Verdict::KINDS as u64, number / Verdict::KINDS as u64), (kind as u64, u32::MAX.into()));
    }
}

#[test]
fn a_batch_agrees_with_single_checks() -> Result<()> {
    let (policy, list, context) = (policy(Settings::default()), Filter::builtin()?, Context::default());
    let passwords = ["", "password", "ｐａｓｓｗｏｒｄ", "Summer2026!", "é-zq-éé-k7#Vq2m", STRONG].map(str::as_bytes);
    let singly: Result<Vec<_>> = passwords.iter().map(|password| policy.check(password, &context, [&list])).collect();
    assert_eq!(policy.check_all(&passwords, &context, &[&list])?, singly?);

    let keys = [Key::of_password(b"password")];
    assert_eq!(policy.check_hashes(&keys, HashKind::Sha1, &[&list])?[0].reason, Some(Reason::Leaked));
    assert!(policy.check_hashes(&keys, HashKind::Ntlm, &[&list]).is_err());
    Ok(())
}
