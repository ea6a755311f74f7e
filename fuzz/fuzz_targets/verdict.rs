//! The first byte chooses the options. The rest is a password, a context, banned words, the old password and a locale,
//! with 0xff between them.

#![no_main]

use std::sync::{Arc, LazyLock};

use leaksieve_core::guess::Model;
use leaksieve_core::{Call, Checker, Data, Options, Refusal};

static LITE: LazyLock<Arc<Model>> =
    LazyLock::new(|| Model::from_bytes(&include_bytes!("../../crates/sieve/data/lite.bin")[..]).unwrap().into());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first() else { return };
    let mut parts = rest.split(|byte| *byte == 0xff);
    let bytes: [&[u8]; 5] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let [_, context, banned, previous, locale] = bytes.map(String::from_utf8_lossy);
    // Repeating reaches the limits on length from a short input.
    let password = bytes[0].repeat([1, 1, 3, 400][usize::from(choice >> 6)]);
    let options = Options {
        variations: choice & 1 == 0,
        min_length: if choice & 2 == 0 { 0 } else { 8 },
        min_guesses: [None, Some(1e3), Some(1e9), Some(1e14)][usize::from(choice >> 2 & 3)],
        banned: vec![banned.into()],
        ..Options::default()
    };
    let Ok(checker) = Checker::new(options.clone(), Vec::new()) else { return };
    let call = Call { context: &context.split(',').collect::<Vec<_>>(), previous: Some(&previous) };
    let verdict = checker.check(&password, call).unwrap();
    assert_eq!(checker.check_all(&[&password], call).unwrap(), [verdict]);

    let passes = |checker: leaksieve_core::Result<Checker>, call| {
        checker.ok().is_none_or(|checker| checker.check(&password, call).unwrap().refusal.is_none())
    };
    if verdict.refusal.is_none() {
        let lite = Data { model: LITE.clone(), list: None };
        assert!(passes(Checker::with_data(lite, options.clone(), Vec::new()), call), "only lite refuses it");
        let unknowing = Checker::new(Options { banned: Vec::new(), ..options }, Vec::new());
        assert!(passes(unknowing, Call::default()), "knowing more lets it pass");
    }

    let Ok(password) = str::from_utf8(&password) else { return };
    let strength = checker.estimate(password, call).unwrap();
    assert_eq!((strength.verdict, strength.score >= 3), (verdict, verdict.refusal.is_none()));
    assert!(strength.guesses.is_finite() && strength.guesses >= 1.0);
    assert!(strength.advice.iter().all(|advice| checker.sentence(*advice, &locale) != advice.key()));
    let covered: String = strength.pieces.iter().map(|piece| &password[piece.range.clone()]).collect();
    assert!(
        covered == password || matches!(verdict.refusal, Some(Refusal::Missing | Refusal::TooLong | Refusal::Leaked))
    );
});
