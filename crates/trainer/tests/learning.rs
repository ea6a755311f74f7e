//! Training on a small synthetic leak.

use leaksieve_core::guess::training::{BIT, Parts, Splitter};
use sieve_trainer::corpus::{Corpus, Password};
use sieve_trainer::draft::{Draft, model_of};
use sieve_trainer::lexicon::Lexicon;

const NAMES: [&str; 4] = ["zorblax", "quorvane", "vexholm", "zintrafel"];

/// Four names with numbers, a word that two people share, and a dictionary of one word.
fn draft() -> Draft {
    let mut texts: Vec<String> = (0..4000).map(|index| format!("{}{}", NAMES[index % 4], index % 97)).collect();
    texts.extend(["mywifejolanda1", "mywifejolanda22"].map(String::from));
    let passwords: Vec<Password> = texts.iter().map(|text| Password { text, weight: 1.0 }).collect();
    let corpus = Corpus { words: vec![("de".into(), "Türgriff".into())], ..Corpus::default() };
    let mut draft = Draft::learn(&passwords);
    draft.add_words(&Lexicon::of(&corpus, &[]));
    draft.recount(&passwords);
    draft
}

#[test]
fn what_many_share_and_what_is_listed_become_tokens_and_one_persons_word_does_not() {
    let model = model_of(&draft().parts());
    let mut splitter = Splitter::new(&model, 900 * BIT);
    let mut first_piece = |password| splitter.split(password).unwrap().pieces[0].range().len();
    assert_eq!(["Vexholm!", "türgriff!", "tuergriff!"].map(&mut first_piece), [7, 8, 9]);
    assert!(first_piece("mywifejolanda") < 3);
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    assert!(draft().parts().encode() == draft().parts().encode());
}

#[test]
fn a_subset_makes_no_password_cheaper() {
    let draft = draft();
    let models = [draft.parts(), Parts { tokens: draft.subset(115), ..draft.parts() }].map(|parts| model_of(&parts));
    let costs = NAMES.map(|name| {
        models.each_ref().map(|model| Splitter::new(model, 900 * BIT).split(&format!("{name}5")).unwrap().cost)
    });
    assert!(costs.iter().all(|[full, lite]| full <= lite) && costs.iter().any(|[full, lite]| full < lite), "{costs:?}");
}
