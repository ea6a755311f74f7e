//! What the committed models promise.

use fastrand::Rng;
use leaksieve_core::guess::training::stored_fingerprint;
use leaksieve_core::guess::{Banned, Context, Model, Rules};
use sieve_trainer::limit::BUDGETS;
use sieve_trainer::probes::fingerprint;

fn models() -> [Model; 2] {
    let read = |name| std::fs::read(format!("{}/../sieve/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    ["model.bin", "lite.bin"].map(|name| Model::from_bytes(read(name)).unwrap())
}

fn refuses(model: &Model, password: &str, min_guesses: Option<f64>, context: &Context) -> bool {
    let rules =
        Rules { limit: model.limit(min_guesses).unwrap(), variations: true, context, banned: &Banned::default() };
    model.weakness(password, &rules).is_some()
}

#[test]
fn pieces_cost_what_they_did_in_training() {
    for model in models() {
        assert_eq!(fingerprint(&model), stored_fingerprint(&model), "run scripts/build-builtin.js");
    }
}

#[test]
fn generated_passwords_are_refused_within_their_budgets() {
    const DRAWN: usize = 300_000;
    // The limit was set with another seed.
    let ([full, _], mut random, context) = (models(), Rng::with_seed(2), Context::default());
    for budget in BUDGETS {
        let refused = (0..DRAWN).filter(|_| refuses(&full, &budget.generate(&mut random), None, &context)).count();
        assert!(refused * budget.one_in < DRAWN, "{refused} of {DRAWN} for {budget:?}");
    }
}

#[test]
fn lite_refuses_nothing_that_the_full_model_passes() {
    let parts: Vec<&str> =
        "i,love,my,this,is,the,new,password,dragon,M0nkey,Summer,submerged,anna,ing,er,x,q,zorblax,пароль,密码,사랑, ,-,!,\
         1,77,123,1987,48213,qwer,asdf,abc"
            .split(',')
            .collect();
    let ([full, lite], mut random) = (models(), Rng::with_seed(3));
    let contexts = [Context::default(), Context::new(["Anna Zorblax"].into_iter())];
    let mut refusals = 0;
    for round in 0..200_000 {
        let mut part = |index| {
            let times = if round % 50 == 0 && index < 2 { random.usize(1..300) } else { 1 };
            parts[random.usize(..parts.len())].repeat(times)
        };
        let password: String = (0..2 + round % 7).map(&mut part).collect();
        let (min_guesses, context) = ([None, None, Some(1e8), Some(1e16)][round % 4], &contexts[round % 3 / 2]);
        if refuses(&lite, &password, min_guesses, context) {
            refusals += 1;
            assert!(refuses(&full, &password, min_guesses, context), "{password} at {min_guesses:?}");
        }
    }
    assert!((40_000..160_000).contains(&refusals), "{refusals}");
}
