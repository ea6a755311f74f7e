//! The first byte chooses the settings. The rest is a password, a context and banned words, with 0xff between them.

#![no_main]

use leaksieve_core::Filter;
use leaksieve_core::guess::Model;
use leaksieve_core::verdict::{Policy, Settings, parse_context};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first() else { return };
    let mut parts = rest.split(|byte| *byte == 0xff);
    let [password, context, banned] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    // Repeating reaches the limits on length from a short input.
    let password = password.repeat([1, 1, 3, 400][usize::from(choice >> 6)]);
    let (context, banned) = (String::from_utf8_lossy(context), String::from_utf8_lossy(banned));
    let settings = Settings {
        variations: choice & 1 == 0,
        min_length: (choice & 2 != 0).then_some(8),
        min_guesses: [None, Some(1e3), Some(1e9), Some(1e14)][usize::from(choice >> 2 & 3)],
        banned: &banned,
        ..Settings::default()
    };
    let (Ok(policy), Ok(context)) = (Policy::new(Model::builtin().unwrap(), settings), parse_context(&context)) else {
        return;
    };
    LIST.with(|list| {
        let verdict = policy.check(&password, &context, [list]).unwrap();
        assert_eq!(policy.check_all(&[&password], &context, &[list]).unwrap(), [verdict]);
        // The lite build, which has no list, refuses nothing that the full one accepts.
        let lite = policy.check::<&Filter>(&password, &context, []).unwrap();
        assert!(verdict.reason.is_some() || lite.reason.is_none());
    });
});

thread_local! {
    static LIST: Filter = Filter::builtin().unwrap();
}
