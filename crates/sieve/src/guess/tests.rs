use super::trie::{self, ROOT, Trie};
use super::*;

const BYTES: &[u8] = include_bytes!("../../data/model.bin");

#[derive(Default)]
struct Judge<'a> {
    context: &'a [&'a str],
    banned: &'a [&'a str],
    min_guesses: Option<f64>,
    without_variations: bool,
}

impl Judge<'_> {
    fn weakness(&self, password: &str) -> Option<Weakness> {
        let model = Model::from_trusted_bytes(BYTES).unwrap();
        let context = &Context::new(self.context.iter().copied());
        let banned = &Banned::new(self.banned.iter().copied()).unwrap();
        let limit = model.limit(self.min_guesses).unwrap();
        model.weakness(password, &Rules { limit, variations: !self.without_variations, context, banned })
    }

    #[track_caller]
    fn expect(&self, expected: impl Into<Option<Weakness>>, passwords: &[&str]) {
        let expected = expected.into();
        let verdicts = passwords.iter().map(|password| (password, self.weakness(password)));
        assert_eq!(verdicts.filter(|(_, found)| *found != expected).collect::<Vec<_>>(), []);
    }
}

#[track_caller]
fn expect(pattern: Pattern, passwords: &[&str]) {
    Judge::default().expect(Weakness::Variation(pattern), passwords);
}

fn random_text(random: &mut fastrand::Rng, length: usize, alphabet: &str) -> String {
    let alphabet: Vec<char> = alphabet.chars().collect();
    (0..length).map(|_| alphabet[random.usize(..alphabet.len())]).collect()
}

#[test]
fn words_are_known_under_capitals_leetspeak_accents_and_gaps() {
    expect(Pattern::Decorated, &["Dragon2031!", "M0nk3y#7", "dRaGoN", "Mudar@123", "contraseña1", "SCHMETTERLING7"]);
    expect(Pattern::Decorated, &["наташа", "Солнышко1", "solnyshko88", "Bonjour2028", "密码1234"]);
    expect(Pattern::Words, &["monkeydragon77", "purple tiger", "BlueCookie1", "i-love-you!"]);
}

#[test]
fn repeats_of_any_length_are_refused() {
    for unit in ["a", "7", "%", "ж", "🔑", "密", "ab", "Dragon1", "monkey "] {
        for length in [17, 35, 36, 37, 100, 4096] {
            expect(Pattern::Repeat, &[&unit.chars().cycle().take(length).collect::<String>()]);
        }
    }
}

#[test]
fn what_follows_a_long_repeat_counts() {
    Judge::default().expect(None, &[&format!("{}k7#Vq2m-Rw9x", "a".repeat(3000))]);
}

#[test]
fn sequences_and_walks_are_refused() {
    expect(Pattern::Sequence, &["fghijklmnopqrstu", "zyxwvutsrqponm", "абвгдеёжзийклмн", "a1b2c3d4e5f6g7h8"]);
    expect(Pattern::Sequence, &["1-2-3-4-5-6-7-8", "αβγδεζηθικ"]);
    expect(Pattern::Sequence, &["3edc$RFV5tgb^YHN", "yxcvbnm,.-", "wxcvbn,;:!", "фывапролджэ", "poiuztrewq"]);
}

#[test]
fn dates_are_refused_in_their_usual_forms() {
    expect(Pattern::Date, &["23.11.1987", "11/23/87", "2034-11-23", "23111987", "November 23rd, 1987", "23nov1987"]);
    expect(Pattern::Date, &["23. März 1987", "23 de março de 1987", "23 февраля 1987"]);
}

#[test]
fn short_passwords_and_phone_numbers_are_refused() {
    expect(Pattern::Short, &[" ", "x7", "^Q~z|", "鑫", "ξ", "xq7zk2v"]);
    expect(Pattern::Number, &["73920584617", "+49 171 3920584", "(11) 97392-0584"]);
}

#[test]
fn context_is_split_and_folded() {
    let context = &["Jürgen Großkopf", "Иван Жерздев", "wren.okafor+shop@mail.zorblax.co.uk", "QuorvaneCloud"];
    for without_variations in [false, true] {
        Judge { context, without_variations, ..Judge::default() }.expect(
            Weakness::Context,
            &["Juergen1!", "jurgen.grosskopf", "Жерздев1987", "zherzdev87", "0k@for_wr3n", "Zorblax#1", "quorvane2027"],
        );
    }
}

#[test]
fn trivial_parts_of_the_context_do_not_matter() {
    let context = &["ann.li@zorblax.com", "x"];
    let passwords = &["joanna1987", "com2027!", "li123456", "dragon.com"];
    Judge { context, without_variations: true, ..Judge::default() }.expect(None, passwords);
    Judge { context, ..Judge::default() }.expect(Weakness::Variation(Pattern::Decorated), &["joanna1987"]);
}

#[test]
fn an_own_word_is_refused_at_any_length_and_limit() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in [3, 8, 30, 40, 250] {
        let word = format!("q{}z", random_text(&mut random, length - 2, "abcdefgXYZäß0189 .-!"));
        let passwords: &[&str] = &[&word, &format!("~^|{{{word}%8^3;1")];
        for min_guesses in [None, Some(1e3)] {
            Judge { context: &[&word], min_guesses, ..Judge::default() }.expect(Weakness::Context, passwords);
            Judge { banned: &[&word], min_guesses, ..Judge::default() }.expect(Weakness::Banned, passwords);
        }
    }
    Judge { context: &["Li"], ..Judge::default() }.expect(Weakness::Context, &["li"]);
    Judge { banned: &["HP", "..."], ..Judge::default() }.expect(Weakness::Banned, &["hp", "..."]);
}

#[test]
fn a_banned_word_outranks_the_same_token() {
    let judge = Judge { banned: &["", "  sunshine\r", "Köln Süd"], ..Judge::default() };
    judge.expect(Weakness::Banned, &["Sunshine1", "mysunshine", "koeln-sued1", "K0lnSud!"]);
    judge.expect(None, &["sunshine tidal oboe fennel quartz"]);
    assert!(Banned::new([&*"x".repeat(257)].into_iter()).is_err());
}

#[test]
fn more_guesses_never_lower_the_limit() {
    let model = Model::from_trusted_bytes(BYTES).unwrap();
    let limits: Vec<Limit> = (3..=16).map(|power| model.limit(Some(10_f64.powi(power))).unwrap()).collect();
    assert!(limits.is_sorted_by(|lower, higher| lower.cost < higher.cost));
    // Costs are close to probabilities, of which no more than 2^cost can be within one.
    assert!(limits.iter().all(|limit| limit.guesses <= limit.cost));
    Judge { min_guesses: Some(1e8), ..Judge::default() }
        .expect(Weakness::Variation(Pattern::Repeat), &[&"a".repeat(20)]);
}

#[test]
fn no_input_panics() {
    let mut random = fastrand::Rng::with_seed(2);
    let alphabets =
        ["01", "0123456789./- +", "a1!|@. ", "qwasß\0é", "may 12,", "密码寇a🔑\u{301}İяЁ", "ÿĀ\u{10061}\u{10ffff}9"];
    for round in 0..20_000 {
        let alphabet = alphabets[round % alphabets.len()];
        let [unit, context, banned] = [12, 9, 5].map(|most| random_text(&mut random, 1 + round % most, alphabet));
        let password = unit.repeat([1, 1, 2, 9, 300][round % 5]) + &context;
        let min_guesses = [None, Some(1e16), Some(1e3)][round % 3];
        Judge { context: &[&context], banned: &[&banned], min_guesses, ..Judge::default() }.weakness(&password);
    }
}

#[test]
fn a_cut_model_is_an_error() {
    for length in [0, 8, 14, 20, 5000, BYTES.len() - 1] {
        assert!(Model::from_bytes(&BYTES[..length]).is_err());
        assert!(Model::from_trusted_bytes(&BYTES[..length]).is_err());
    }
}

#[test]
fn the_embedded_model_is_intact_and_a_changed_byte_is_an_error() {
    fn is_shareable(_: impl Send + Sync + Clone) {}
    is_shareable(Model::from_bytes(BYTES).unwrap());
    for place in (0..40).chain([6000, 50_000, BYTES.len() / 2, BYTES.len() - 1]) {
        let mut bytes = BYTES.to_vec();
        bytes[place] ^= 1;
        let message = Model::from_bytes(bytes).err().expect("an error").to_string();
        assert!(message.contains(if (8..12).contains(&place) { "another version" } else { "damaged" }), "{message}");
    }
}

#[test]
fn hangul_and_ukrainian_fold_to_their_keys() {
    for (word, keys) in
        [("비밀번호", "qlalfqjsgh"), ("괜찮다", "rhoscksgek"), ("\u{1106}\u{1102}\u{1161}", "ask"), ("Київ", "rb]d")]
    {
        assert_eq!(fold::Spelling::Folded.of(word.chars()), keys.as_bytes());
    }
}

#[test]
fn sentences_are_known_however_they_are_joined() {
    let words = ["i", "really", "don't", "like", "my", "new", "password"];
    let capitalised = words.map(|word| word[..1].to_uppercase() + &word[1..]);
    for gap in ["", " ", "-", "_"] {
        let plain = words.join(gap);
        let spellings = [&plain.replace('\'', "’"), &plain.to_uppercase(), &(capitalised.join(gap) + "1"), &plain];
        expect(Pattern::Words, &spellings.map(String::as_str));
    }
    Judge::default().expect(None, &["i really don't like my new tidal oboe"]);
}

#[test]
fn a_trie_holds_its_words_and_no_others() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut word = |round: usize| random_text(&mut random, 1 + round % 5, "abcdefghijklmnopqrstuvwxyz0123456789é密");
    let words: std::collections::BTreeMap<String, u8> =
        (0..20_000).map(|round| (word(round), 1 + round as u8 / 2)).collect();
    let bytes = trie::encode(&words.iter().map(|(word, &value)| (word.as_bytes(), value)).collect::<Vec<_>>());
    let trie = Trie::new(&bytes).unwrap();
    for word in words.keys().cloned().chain((0..20_000).map(word)) {
        let node = word.bytes().enumerate().try_fold(ROOT, |node, (depth, symbol)| trie.child(node, depth, symbol));
        assert_eq!(node.map_or(0, |node| trie.value(node)), words.get(&word).copied().unwrap_or(0), "{word}");
    }
}
