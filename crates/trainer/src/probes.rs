//! Notices when the code that prices pieces is no longer the code that a model was trained with.

use leaksieve_core::guess::Model;
use leaksieve_core::guess::training::{BIT, Splitter};
use sha1::{Digest, Sha1};

/// Something of every kind of piece, with commas between.
const PARTS: &str = "dragon,Monkey,SUMMER,p4ssw0rd,sUbMerGed,i love you,this-is-my-new-,MyDogIsTheBest,größe,пароль,\
    κωδικός,密码,パス,사랑,🔑,❤️❤️❤️,ξ,xq,Z,7,48213,73920584617,+49 171 3920584,1987,2031,23.11.1987,871123,\
    November 23rd,1990年1月15日,mondaytuesday,!,#, ,-,aaaaa,abcabc,zyxxyz,aabbccdd,defghi,97531,a1b2c3,\
    ertyui,3edc$RFV,yxcvb,aoeuid,фывап";
const PROBES: usize = 3000;

/// A digest of what seeded rows of `PARTS` cost.
pub fn fingerprint(model: &Model) -> u32 {
    let parts: Vec<&str> = PARTS.split(',').collect();
    let (mut random, mut splitter) = (fastrand::Rng::with_seed(1), Splitter::new(model, 100 * BIT));
    let mut digest = Sha1::new();
    for probe in 0..PROBES {
        let password: String = (0..=probe % 3).map(|_| parts[random.u32(..parts.len() as u32) as usize]).collect();
        digest.update(splitter.split(&password).map_or(0, |split| split.cost).to_le_bytes());
    }
    u32::from_le_bytes(*digest.finalize().first_chunk().expect("20 bytes"))
}
