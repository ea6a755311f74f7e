//! Learned tokens: words, names, phrases, numbers and symbols that many passwords share.

use crate::guess::lattice::{Lattice, Offer, Source};
use crate::guess::leet;
use crate::guess::tables::{BIT, Cost, NO_CHOICE};
use crate::guess::trie::{Node, ROOT};

/// What the first stand-in for a letter costs on top of its own price.
const FIRST_LEET: Cost = 4 * BIT;
/// What a gap within a phrase costs.
const FIRST_GAP: Cost = 5 * BIT;
const NEXT_GAP: Cost = BIT;
/// Shorter tokens would match too much by chance once respelled.
const SHORTEST_RESPELLED: usize = 4;
/// No token that long costs much less, its class included.
const CHEAPEST_RESPELLED: Cost = 8 * BIT;

/// A way down the trie that the text allows.
#[derive(Clone, Copy)]
struct Path {
    position: usize,
    node: Node,
    depth: usize,
    /// What leetspeak and gaps have cost.
    cost: Cost,
    has_leet: bool,
    has_gap: bool,
}

#[inline]
pub fn offer(lattice: &mut Lattice) {
    follow(lattice, Path { position: lattice.start, node: ROOT, depth: 0, cost: 0, has_leet: false, has_gap: false });
}

fn follow(lattice: &mut Lattice, mut path: Path) {
    while let Some(&symbol) = lattice.text.symbols.get(path.position) {
        if !symbol.is_ascii_lowercase() {
            respell(lattice, path, symbol);
        }
        if !advance(lattice, &mut path, symbol) {
            return;
        }
    }
    lattice.wants_more = true;
}

/// Takes the next symbol as `symbol`, and offers the token that ends there.
#[inline(always)]
fn advance(lattice: &mut Lattice, path: &mut Path, symbol: u8) -> bool {
    let Some(node) = lattice.model.tokens.child(path.node, path.depth, symbol) else { return false };
    (path.node, path.depth, path.position) = (node, path.depth + 1, path.position + 1);
    let value = lattice.model.tokens.value(node);
    if value != 0 && (path.cost == 0 || path.depth >= SHORTEST_RESPELLED) && path.depth <= lattice.longest_token {
        let (class, cost) = lattice.model.token(path.depth, value);
        let offer = Offer::new(path.position, class, [NO_CHOICE; 2], cost + path.cost);
        lattice.offer_letters(Offer { source: Source::Token(node), ..offer });
    }
    true
}

/// Reads a digit or a symbol as a letter (`p4ss`), or as a gap within a phrase (`i love you`).
#[inline]
fn respell(lattice: &mut Lattice, path: Path, symbol: u8) {
    let text = lattice.text;
    if text.codes[path.position] > 0x7f {
        return;
    }
    // Other scripts have few signs that are not letters.
    let is_letter = |position| text.at(position).is_ascii_lowercase() || text.codes.get(position) > Some(&0x7f);
    let (follows_letter, precedes_letter) =
        (path.depth > 0 && is_letter(path.position - 1), is_letter(path.position + 1));
    if !(follows_letter || precedes_letter || path.has_leet) {
        return;
    }
    let (letters, cost) = leet::letters(symbol);
    let cost = path.cost + cost + Cost::from(!path.has_leet) * FIRST_LEET;
    for &letter in letters {
        let mut path = Path { cost, has_leet: true, ..path };
        if cost + CHEAPEST_RESPELLED < lattice.room() && lattice.spend(4) && advance(lattice, &mut path, letter) {
            follow(lattice, path);
        }
    }
    if follows_letter && precedes_letter && matches!(symbol, b' ' | b'-' | b'_' | b'.') {
        let cost = path.cost + if path.has_gap { NEXT_GAP } else { FIRST_GAP };
        if cost + CHEAPEST_RESPELLED < lattice.room() && lattice.spend(4) {
            follow(lattice, Path { position: path.position + 1, cost, has_gap: true, ..path });
        }
    }
}
