//! A set of words with a byte for each, read in place.
//!
//! Nodes are numbered level by level, so a node's children are adjacent, and start where those of the node before end.
//! No pointers are stored, since they would not compress: a node has a label, a count of children and a value, and one
//! node in [`BLOCK`] has the number of its first child. The first two levels, which are wide, also have a direct table.
//!
//! A block's labels, counts and values lie together. Apart they would compress better, but a lookup would touch three
//! times as many pages.

use std::collections::VecDeque;

pub type Node = u32;
pub const ROOT: Node = 0;

const BLOCK: usize = 32;
/// Where each field starts in a block, after the labels.
const CHILD_COUNTS: usize = BLOCK;
const VALUES: usize = 2 * BLOCK;
const FIRST_CHILD: usize = 3 * BLOCK;
const BLOCK_BYTES: usize = FIRST_CHILD + size_of::<Node>();
const DIRECT: usize = 128;
const DIRECT_BYTES: usize = 2 * DIRECT * DIRECT;

#[derive(Clone, Copy)]
pub struct Trie<'a> {
    /// The node for two ASCII symbols, or for one and 0.
    direct: &'a [[u8; 2]],
    blocks: &'a [[u8; BLOCK_BYTES]],
}

impl<'a> Trie<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (direct, rest) = bytes.split_at_checked(DIRECT_BYTES)?;
        let (blocks, odd) = rest.as_chunks();
        (!blocks.is_empty() && odd.is_empty()).then_some(Self { direct: direct.as_chunks().0, blocks })
    }

    /// Takes what [`encode_small`] made.
    pub fn small(bytes: &'a [u8]) -> Option<Self> {
        (!bytes.is_empty()).then_some(Self { direct: &[], blocks: bytes.as_chunks().0 })
    }

    /// The block that holds `node`, and its place there.
    #[inline(always)]
    fn locate(&self, node: Node) -> (&'a [u8; BLOCK_BYTES], usize) {
        (&self.blocks[node as usize / BLOCK], node as usize % BLOCK)
    }

    /// The value of the word that ends at `node`, or 0 if none does.
    #[inline]
    pub fn value(&self, node: Node) -> u8 {
        let (block, place) = self.locate(node);
        block[VALUES + place]
    }

    /// The child of `node`, which is `depth` symbols from the root.
    #[inline(always)]
    pub fn child(&self, node: Node, depth: usize, symbol: u8) -> Option<Node> {
        let (block, place) = self.locate(node);
        if depth < 2 {
            let (first, second) = if depth == 0 { (symbol, 0) } else { (block[place], symbol) };
            if (first | second).is_ascii()
                && let Some(&child) = self.direct.get(DIRECT * usize::from(first) + usize::from(second))
            {
                let child = u16::from_le_bytes(child);
                return (child != 0).then_some(child.into());
            }
        }
        let count = Node::from(block[CHILD_COUNTS + place]);
        if count == 0 {
            return None;
        }
        let first = Node::from_le_bytes(*field(block, FIRST_CHILD)) + sum_of_first(field(block, CHILD_COUNTS), place);
        self.find(first, first + count, symbol)
    }

    /// Looks for the label `symbol` from `node` to before `end`, a block at a time.
    #[inline(always)]
    fn find(&self, mut node: Node, end: Node, symbol: u8) -> Option<Node> {
        while node < end {
            let (block, place) = self.locate(node);
            let half = |start| wide::u8x16::from(*field(block, start)).simd_eq(wide::u8x16::splat(symbol)).to_bitmask();
            let matches = (half(0) | half(16) << 16) >> place;
            if matches != 0 {
                return Some(node + matches.trailing_zeros()).filter(|&found| found < end);
            }
            node += (BLOCK - place) as Node;
        }
        None
    }
}

#[inline(always)]
fn field<const SIZE: usize>(block: &[u8; BLOCK_BYTES], start: usize) -> &[u8; SIZE] {
    block[start..].first_chunk().expect("a field within the block")
}

/// Masks instead of stopping, so that it compiles to a few vector instructions.
#[inline(always)]
fn sum_of_first(counts: &[u8; BLOCK], length: usize) -> Node {
    static MASKS: [[u8; BLOCK]; 2] = [[0xff; BLOCK], [0; BLOCK]];
    let mask = &MASKS.as_flattened()[BLOCK - length..][..BLOCK];
    counts.iter().zip(mask).map(|(count, mask)| u32::from(count & mask)).sum()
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
    let nodes = labels.len().next_multiple_of(BLOCK);
    [&mut labels, &mut child_counts, &mut values].into_iter().for_each(|bytes| bytes.resize(nodes, 0));

    let mut bytes: Vec<u8> = direct.into_iter().flat_map(u16::to_le_bytes).collect();
    let mut first_child: Node = 1;
    for start in (0..nodes).step_by(BLOCK) {
        [&labels, &child_counts, &values].into_iter().for_each(|field| bytes.extend(&field[start..][..BLOCK]));
        bytes.extend(first_child.to_le_bytes());
        first_child += child_counts[start..][..BLOCK].iter().map(|&count| Node::from(count)).sum::<Node>();
    }
    bytes
}

/// The same without the direct table, which would be most of a trie of a few words.
pub fn encode_small(words: &[(&[u8], u8)]) -> Vec<u8> {
    encode(words)[DIRECT_BYTES..].to_vec()
}
