//! Chooses the code for one page's counts, from how often each occurs in it.
//!
//! It is a prefix code, like Huffman's, but with only a few different lengths: each length is a rung of the ladder,
//! and each rung is one more ribbon to solve.

use leaksieve_core::format::counts::MAX_CODE_BITS;

/// Counts below this are looked up in a table. The few others are searched for.
const SMALL_COUNTS: usize = 1024;
/// What solving a key once more is worth, as a share of the bits that its count takes. It trades the file's size
/// against the build's speed.
const SOLVING_SHARE: f32 = 0.07;
/// The bits that a rung takes besides its keys'.
const RUNG_COST: f32 = 100.0;
/// Enough for a page of all different counts, with a bit to spare.
const MAX_LENGTH: u32 = 13;

pub struct Ladder {
    pub rungs: Vec<Rung>,
    /// Each key's code, in the high bits.
    pub codes: Vec<u16>,
}

pub struct Rung {
    /// The length of the codes that end here.
    pub length: u32,
    /// The counts that they stand for, ascending.
    pub counts: Vec<u32>,
    /// The codes from this one up go on to the next rung.
    pub end_code: u32,
}

/// A count, and how many of the page's keys have it.
#[derive(Clone, Copy)]
struct Symbol {
    count: u32,
    keys: u32,
}

impl Ladder {
    pub fn new(counts: &[u32]) -> Self {
        let mut symbols = tally(counts);
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.keys));
        // Whole logarithms, since the others differ between machines, and the same input must give the same file.
        let rough_bits: u32 =
            symbols.iter().map(|symbol| symbol.keys * (counts.len() as u32 / symbol.keys).ilog2()).sum();
        let solving_cost = SOLVING_SHARE * rough_bits as f32 / counts.len().max(1) as f32;
        let lengths = choose_lengths(&symbols, solving_cost);

        let (mut rungs, mut next_code, mut first) = (Vec::new(), 0, 0);
        let (mut small_codes, mut large_codes) = ([0; SMALL_COUNTS], Vec::new());
        for (end, length) in share_out(&symbols, &lengths, solving_cost).into_iter().zip(lengths) {
            let mut counts: Vec<u32> = symbols[first..end].iter().map(|symbol| symbol.count).collect();
            counts.sort_unstable();
            for &count in &counts {
                match small_codes.get_mut(count as usize) {
                    Some(code) => *code = next_code as u16,
                    None => large_codes.push((count, next_code as u16)),
                }
                next_code += code_space(length);
            }
            if !counts.is_empty() {
                rungs.push(Rung { length, counts, end_code: next_code });
            }
            first = end;
        }

        large_codes.sort_unstable();
        let code_of = |count: &u32| match small_codes.get(*count as usize) {
            Some(code) => *code,
            None => large_codes[large_codes.partition_point(|(other, _)| other < count)].1,
        };
        Self { rungs, codes: counts.iter().map(code_of).collect() }
    }
}

/// How much of all the room for codes one of `length` takes.
fn code_space(length: u32) -> u32 {
    1 << (MAX_CODE_BITS - length)
}

fn tally(counts: &[u32]) -> Vec<Symbol> {
    let (mut small, mut large) = ([0; SMALL_COUNTS], Vec::new());
    for &count in counts {
        match small.get_mut(count as usize) {
            Some(keys) => *keys += 1,
            None => large.push(count),
        }
    }
    large.sort_unstable();
    let small = (0..).zip(small).filter(|(_, keys)| *keys > 0).map(|(count, keys)| Symbol { count, keys });
    small.chain(large.chunk_by(u32::eq).map(|same| Symbol { count: same[0], keys: same.len() as u32 })).collect()
}

/// The lengths, ascending, for `symbols` in falling order of keys.
///
/// In an ideal code, all the room for codes is worth `keys / ln 2` bits. At that price each symbol can decide alone
/// whether going on from one length to the next frees more than it costs, so the best lengths are a shortest path.
fn choose_lengths(symbols: &[Symbol], solving_cost: f32) -> Vec<u32> {
    if symbols.len() <= 1 {
        return vec![0];
    }
    let mut keys_from = vec![0; symbols.len() + 1];
    for (index, symbol) in symbols.iter().enumerate().rev() {
        keys_from[index] = keys_from[index + 1] + symbol.keys;
    }
    let price_of = |length: u32| keys_from[0] as f32 / std::f32::consts::LN_2 / (1 << length) as f32;
    let cost_of_step = |from: u32, to: u32| {
        let (per_key, freed) = ((to - from) as f32 + solving_cost, price_of(from) - price_of(to));
        let stay = symbols.partition_point(|symbol| symbol.keys as f32 * per_key >= freed);
        RUNG_COST + keys_from[stay] as f32 * per_key - (symbols.len() - stay) as f32 * freed
    };

    // For each length, the cheapest way to reach it: its cost, and the length before.
    let mut paths: Vec<(f32, u32)> = vec![(f32::INFINITY, 0)];
    for length in 1..=MAX_LENGTH {
        let as_first = (keys_from[0] * length) as f32 + symbols.len() as f32 * price_of(length);
        let after_others = (1..length).map(|from| (paths[from as usize].0 + cost_of_step(from, length), from));
        paths.push(after_others.fold((as_first, 0), |best, path| if path.0 < best.0 { path } else { best }));
    }
    let long_enough = symbols.len().next_power_of_two().ilog2()..=MAX_LENGTH;
    let longest = long_enough.min_by(|a, b| paths[*a as usize].0.total_cmp(&paths[*b as usize].0));
    let mut lengths: Vec<u32> =
        std::iter::successors(longest, |length| Some(paths[*length as usize].1).filter(|before| *before > 0)).collect();
    lengths.reverse();
    lengths
}

/// For each of `lengths`, where its symbols end. All begin with the longest. While there is room, the symbol that
/// gains most for the room it needs moves up a rung.
fn share_out(symbols: &[Symbol], lengths: &[u32], solving_cost: f32) -> Vec<usize> {
    let last = lengths.len() - 1;
    let mut ends = vec![0; lengths.len()];
    ends[last] = symbols.len();
    let mut room = code_space(0) - symbols.len() as u32 * code_space(lengths[last]);
    let needed = |rung: usize| code_space(lengths[rung]) - code_space(lengths[rung + 1]);
    let gains: Vec<f32> = (0..last)
        .map(|rung| ((lengths[rung + 1] - lengths[rung]) as f32 + solving_cost) / needed(rung) as f32)
        .collect();
    loop {
        let gain = |rung: &usize| symbols[ends[*rung]].keys as f32 * gains[*rung];
        let open = (0..last).filter(|rung| ends[*rung] < ends[rung + 1] && needed(*rung) <= room);
        let Some(rung) = open.max_by(|a, b| gain(a).total_cmp(&gain(b))) else { return ends };
        ends[rung] += 1;
        room -= needed(rung);
    }
}
