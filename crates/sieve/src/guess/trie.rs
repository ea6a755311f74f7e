//! A set of words with a byte for each, read in place.
//!
//! Nodes are numbered level by level, so a node's children are adjacent, and start where those of the node before end.
//! No pointers are stored, since they would not compress: a node has a label, a count of children and a value, and one
//! node in [`BLOCK`] has the number of its first child. The first two levels, which are wide, also have a direct table.

use std::collections::VecDeque;

pub type Node = u32;
pub const ROOT: Node = 0;

const BLOCK: usize = 32;
const DIRECT: usize = 128;
const DIRECT_BYTES: usize = 2 * DIRECT * DIRECT;

#[derive(Clone, Copy)]
pub struct Trie<'a> {
    /// The node for two ASCII symbols, or for one and 0.
    direct: &'a [[u8; 2]],
    first_children: &'a [[u8; 4]],
    child_counts: &'a [[u8; BLOCK]],
    labels: &'a [u8],
    values: &'a [u8],
}

impl<'a> Trie<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (blocks, rest) = bytes.split_first_chunk()?;
        let blocks = u32::from_le_bytes(*blocks) as usize;
        let (direct, rest) = rest.split_at_checked(DIRECT_BYTES)?;
        if blocks == 0 || Some(rest.len()) != blocks.checked_mul(4 + 3 * BLOCK) {
            return None;
        }
        let (first_children, rest) = rest.split_at(4 * blocks);
        let (child_counts, rest) = rest.split_at(BLOCK * blocks);
        let (labels, values) = rest.split_at(BLOCK * blocks);
        let (direct, first_children) = (direct.as_chunks().0, first_children.as_chunks().0);
        Some(Self { direct, first_children, child_counts: child_counts.as_chunks().0, labels, values })
    }

    /// The value of the word that ends at `node`, or 0 if none does.
    #[inline]
    pub fn value(&self, node: Node) -> u8 {
        self.values[node as usize]
    }

    /// The child of `node`, which is `depth` symbols from the root.
    #[inline(always)]
    pub fn child(&self, node: Node, depth: usize, symbol: u8) -> Option<Node> {
        if depth < 2 {
            let (first, second) = if depth == 0 { (symbol, 0) } else { (self.labels[node as usize], symbol) };
            if (first | second).is_ascii() {
                let child = u16::from_le_bytes(self.direct[DIRECT * usize::from(first) + usize::from(second)]);
                return (child != 0).then_some(child.into());
            }
        }
        let (block, place) = (node as usize / BLOCK, node as usize % BLOCK);
        let counts = &self.child_counts[block];
        let count = usize::from(counts[place]);
        if count == 0 {
            return None;
        }
        let first = u32::from_le_bytes(self.first_children[block]) as usize + sum_of_first(counts, place);
        find(&self.labels[first..], count, symbol).map(|index| (first + index) as Node)
    }
}

/// Masks instead of stopping, so that it compiles to a few vector instructions.
#[inline(always)]
fn sum_of_first(counts: &[u8; BLOCK], length: usize) -> usize {
    static MASKS: [[u8; BLOCK]; 2] = [[0xff; BLOCK], [0; BLOCK]];
    let mask = &MASKS.as_flattened()[BLOCK - length..][..BLOCK];
    counts.iter().zip(mask).map(|(count, mask)| u32::from(count & mask)).sum::<u32>() as usize
}

/// Looks for `symbol` in the first `count` labels, sixteen at a time.
#[inline]
fn find(labels: &[u8], count: usize, symbol: u8) -> Option<usize> {
    let mut start = 0;
    while start < count {
        let matches = wide::u8x16::from(*labels[start..].first_chunk()?).simd_eq(wide::u8x16::splat(symbol));
        if let Some(place) = std::num::NonZero::new(matches.to_bitmask()) {
            return Some(start + place.trailing_zeros() as usize).filter(|&index| index < count);
        }
        start += 16;
    }
    None
}

/// The node of each of `words` in `trie`, which was encoded from them.
pub fn nodes_of<'a>(trie: &[u8], words: impl Iterator<Item = &'a [u8]>) -> Option<Vec<Node>> {
    let trie = Trie::new(trie)?;
    let node_of =
        |word: &[u8]| word.iter().enumerate().try_fold(ROOT, |node, (depth, &symbol)| trie.child(node, depth, symbol));
    words.map(node_of).collect()
}

/// Takes distinct words in order, none empty, each with a value above 0.
pub fn encode(words: &[(&[u8], u8)]) -> Vec<u8> {
    let (mut labels, mut child_counts, mut values) = (vec![0], Vec::new(), Vec::new());
    let mut direct = vec![0; DIRECT * DIRECT];
    let mut waiting = VecDeque::from([(words, 0)]);
    while let Some((mut words, depth)) = waiting.pop_front() {
        let ends_here = words.first().is_some_and(|(word, _)| word.len() == depth);
        values.push(if ends_here { words.split_off_first().map_or(0, |word| word.1) } else { 0 });
        let first_child = labels.len();
        for branch in words.chunk_by(|(left, _), (right, _)| left[depth] == right[depth]) {
            let prefix = &branch[0].0[..=depth];
            if depth < 2 && prefix.is_ascii() {
                let second = prefix.get(1).copied().unwrap_or(0);
                direct[DIRECT * usize::from(prefix[0]) + usize::from(second)] = labels.len() as u16;
            }
            labels.push(prefix[depth]);
            waiting.push_back((branch, depth + 1));
        }
        child_counts.push((labels.len() - first_child) as u8);
    }
    // A spare block lets `find` read past the last label.
    let blocks = labels.len().div_ceil(BLOCK) + 1;
    [&mut child_counts, &mut labels, &mut values].into_iter().for_each(|bytes| bytes.resize(BLOCK * blocks, 0));

    let mut bytes = (blocks as u32).to_le_bytes().to_vec();
    bytes.extend(direct.into_iter().flat_map(u16::to_le_bytes));
    let mut first_child = 1_u32;
    for counts in child_counts.as_chunks::<BLOCK>().0 {
        bytes.extend(first_child.to_le_bytes());
        first_child += counts.iter().map(|&count| u32::from(count)).sum::<u32>();
    }
    [bytes, child_counts, labels, values].concat()
}
