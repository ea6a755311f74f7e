use std::cell::Cell;
use std::num::NonZeroU32;

use strum::VariantArray;

use super::*;
use crate::{Error, HashKind, Key, Sighting, Subject};

const STRONG: &str = "plum-orbit-canvas-thistle";

/// A filter that says the same of every password, or fails.
struct Says(Option<Sighting>);

impl Source for Says {
    fn traits(&self) -> Result<Traits> {
        let has_counts = matches!(self.0, Some(Sighting::Counted(_)));
        Ok(Traits { hash: None, has_counts, min_count: 1, entries: 1 << 30, place: Place::Local })
    }

    fn sight(&self, _: Subject, _: bool) -> Result<Option<Sighting>> {
        self.0.map(Some).ok_or_else(Error::internal)
    }
}

const LISTS: Says = Says(Some(Sighting::Listed));
const FAILS: Says = Says(None);
const REMOTE: Traits =
    Traits { hash: Some(HashKind::Sha1), has_counts: true, min_count: 1, entries: 1 << 30, place: Place::Remote };

fn counts(count: u32) -> Says {
    Says(NonZeroU32::new(count).map(Sighting::Counted))
}

fn checker<S: Source>(options: &Options, filters: impl IntoIterator<Item = S>) -> Result<Checker<S>> {
    Checker::with_data(Data::builtin()?, options.clone(), filters.into_iter().collect())
}

fn check(options: &Options, password: impl AsRef<[u8]>, filters: &[Says]) -> (&'static str, u32) {
    let call = Call { context: &["Zorblax"], previous: Some("Zorblax#Kq7vw") };
    let verdict = checker(options, filters).unwrap().check(password, call).unwrap();
    (verdict.refusal.map_or("ok", Refusal::key), verdict.count)
}

#[test]
fn the_rules_apply_in_order() {
    let options = Options { min_length: 7, banned: vec!["vexholm".into()], ..Options::default() };
    let key = |password: &str, filters| check(&options, password, filters).0;
    assert_eq!(key("", &[FAILS]), "invalid");
    assert_eq!(key(" \u{200b}\u{3000}  \t\0", &[]), "invalid");
    assert_eq!(key(&"x".repeat(5000), &[LISTS]), "invalid.long");
    assert_eq!(key("🔑🔑🔑🔑🔑🔑", &[FAILS]), "short");
    assert_eq!(key(&"e\u{301}".repeat(6), &[FAILS]), "short");
    assert_eq!(key("k7#Vq2 \u{200b}", &[FAILS]), "short.padded");
    assert_eq!(key("Zorblax#Kq7vw", &[LISTS, FAILS]), "leaked");
    assert_eq!(key("Zorblax#Kq7vx", &[]), "previous");
    assert_eq!(key("2027!!!!zorbl4x", &[]), "context");
    assert_eq!(key("Vexholm", &[]), "banned");
    assert_eq!(key("Dragon2031!", &[]), "variation.decorated");
    assert_eq!(key(STRONG, &[]), "ok");
}

#[test]
fn bytes_that_are_not_text_are_leaked_or_invalid() {
    assert_eq!(check(&Options::default(), b"m\xf6we", &[LISTS]).0, "leaked");
    assert_eq!(check(&Options::default(), b"m\xf6we", &[]).0, "invalid");
}

#[test]
fn a_failed_lookup_is_never_a_pass() -> Result<()> {
    assert!(checker(&Options::default(), [FAILS])?.check(STRONG, Call::default()).is_err());
    assert!(checker(&Options::default(), [FAILS])?.estimate(STRONG, Call::default()).is_err());
    assert!(checker(&Options::default(), [REMOTE])?.check(STRONG, Call::default()).is_err());
    Ok(())
}

#[test]
fn under_the_threshold_a_password_goes_on_with_its_count() {
    let options = Options { threshold: Some(10), ..Options::default() };
    assert_eq!(check(&options, STRONG, &[counts(9), counts(4)]), ("ok", 9));
    assert_eq!(check(&options, STRONG, &[counts(10)]), ("leaked", 10));
    assert_eq!(check(&options, STRONG, &[LISTS, counts(2)]), ("leaked", 2));
    assert_eq!(check(&options, "Dragon2031!", &[counts(3)]), ("variation.decorated", 3));
    assert!(checker(&options, [LISTS]).is_err());
    assert!(checker(&options, [Traits { min_count: 10, ..REMOTE }]).is_ok());
    assert!(checker(&options, [Traits { min_count: 11, ..REMOTE }]).is_err());
}

/// Runs a check to its end, and gives the filter and the form of each question.
fn questions(checker: &Checker<Traits>, password: &str, sighting: Sighting) -> Vec<(Option<usize>, String)> {
    let (mut answers, mut asked) = (Vec::new(), Vec::new());
    while let Err(Stop::Needs(question)) =
        checker.try_check(password.as_bytes(), Call::default(), Waiting::Pause(&answers))
    {
        answers.push(Answer { id: question.id, sighting });
        asked.push((question.filter, String::from_utf8(question.subject).unwrap()));
    }
    asked
}

#[test]
fn a_check_pauses_only_for_what_could_change_its_verdict() -> Result<()> {
    let both = checker(&Options::default(), [REMOTE, Traits { place: Place::Online, ..REMOTE }])?;
    assert_eq!(questions(&both, STRONG, Sighting::Absent), [(Some(0), STRONG.into()), (Some(1), STRONG.into())]);
    assert_eq!(
        questions(&both, "password\n", Sighting::Absent),
        [(Some(0), "password\n".into()), (Some(0), "password".into())]
    );
    let confirming = checker(&Options { confirm: true, ..Options::default() }, [REMOTE])?;
    assert_eq!(questions(&confirming, "password", Sighting::Absent), [(None, "password".into())]);
    assert_eq!(questions(&confirming, STRONG, Sighting::Listed), [(Some(0), STRONG.into()), (None, STRONG.into())]);
    Ok(())
}

#[test]
fn a_verdict_survives_as_a_number_and_any_other_number_is_an_error() {
    for refusal in Refusal::VARIANTS.iter().copied().map(Some).chain([None]) {
        for verdict in [0, 1, u32::MAX].map(|count| Verdict { refusal, count }) {
            assert_eq!(Verdict::from_number(verdict.to_number()).ok(), Some(verdict));
        }
    }
    for number in [Refusal::VARIANTS.len() as f64 + 1.0, 255.0, -1.0, 0.5, f64::NAN, 2f64.powi(40)] {
        assert!(Verdict::from_number(number).is_err(), "{number}");
    }
}

#[test]
fn a_batch_agrees_with_single_checks() -> Result<()> {
    let (checker, call) = (Checker::new(Options::default(), vec![Filter::builtin()?.into()])?, Call::default());
    let passwords =
        ["", "password", "ｐａｓｓｗｏｒｄ", "Summer2026!", "é-zq-éé-k7#Vq2m", "123456 ", STRONG].map(str::as_bytes);
    let singly: Result<Vec<_>> = passwords.iter().map(|password| checker.check(password, call)).collect();
    assert_eq!(checker.check_all(&passwords, call)?, singly?);

    let keys = [Key::of_password(b"password")];
    assert_eq!(checker.check_hashes(&keys, HashKind::Sha1)?[0].refusal, Some(Refusal::Leaked));
    assert!(checker.check_hashes(&keys, HashKind::Ntlm).is_err());
    Ok(())
}

#[test]
fn every_option_has_a_name_and_a_checker_can_be_shared() {
    for name in Options::NAMES {
        let outcome = Options::default().set(name, Value::Other);
        assert!(outcome.err().is_none_or(|error| error.cause.contains("must be")), "{name}");
    }
    let checker = Checker::new(Options::default(), Vec::new()).unwrap();
    let score = Cell::new(0);
    std::thread::scope(|scope| {
        score.set(scope.spawn(|| checker.estimate(STRONG, Call::default()).unwrap().score).join().unwrap());
    });
    assert!(score.get() >= 3);
}
