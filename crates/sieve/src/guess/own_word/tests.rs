use crate::guess::{Banned, Context, Model, Rules, Weakness};

fn judge(model: &Model, password: &str, context: &[&str], banned: &[&str], variations: bool) -> Option<Weakness> {
    let (context, banned) = (&Context::new(context.iter().copied()), &Banned::new(banned.iter().copied()).unwrap());
    model.weakness(password, &Rules { limit: model.limit(None).unwrap(), variations, context, banned })
}

#[test]
fn more_knowledge_never_turns_a_refusal_into_a_pass() {
    let model = Model::builtin().unwrap();
    assert!(judge(&model, "2004!reached", &["air"], &["air"], true).is_some());
    let parts: Vec<_> =
        "2004 ! reached dragon m0nkey 77 Blue . qwer summer xq # 1987 anna lisa zorblax 4 Tiger".split(' ').collect();
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(18), 0);
    for round in 0..10_000 {
        let password: String = (0..random.usize(2..6)).map(|_| parts[random.usize(..parts.len())]).collect();
        let (mut lists, mut was_refused) = ([Vec::new(), Vec::new()], false);
        for _ in 0..5 {
            let is_refused = judge(&model, &password, &lists[0], &lists[1], round % 3 > 0).is_some();
            assert!(is_refused || !was_refused, "{password} passes with {lists:?}");
            was_refused = is_refused;
            let (start, list) = (random.usize(..password.len()), &mut lists[random.usize(..2)]);
            let word = &password[start..password.len().min(start + random.usize(3..7))];
            list.insert(random.usize(..=list.len()), word);
        }
        refusals += usize::from(was_refused);
    }
    assert!((3000..10_000).contains(&refusals), "{refusals}");
}

#[test]
fn an_unknown_banned_word_is_cheap_late_in_a_list() {
    let others: Vec<String> = (0..4000).map(|index| format!("aaq{index}")).collect();
    let banned: Vec<&str> = others.iter().map(String::as_str).chain(["zorblax"]).collect();
    let model = Model::builtin().unwrap();
    assert_eq!(judge(&model, "Zorblax-abstain7", &[], &banned, true), Some(Weakness::Banned));
}
