//! The pieces found in a password so far, each with the cost of the cheapest split that ends with it.

use super::capitals;
use super::model::{Model, View};
use super::tables::{BIT, CLASSES, Choice, Cost, NO_CHOICE, class};
use super::text::Text;
use super::trie::Node;

/// The steps that a search may take, which bounds its time. Real passwords take a few hundred at most.
const FUEL: isize = 30_000;
const FUEL_FOR_A_POSITION: isize = 40;
/// How far `Lattice::is_overtaken` looks ahead.
const LOOKAHEAD: usize = 16;
/// Patterns that need more symbols than this to be recognised say so themselves, through `Lattice::wants_more`.
pub const LONGEST_PATTERN: usize = 20;

/// An index into `Memory::pieces`, or one beyond them all.
type Link = u16;
const NONE: Link = Link::MAX;
const UNREACHED: Cost = Cost::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A pattern or a single character.
    Rule,
    Token(Node),
    Context,
    Banned,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub start: u16,
    pub end: u16,
    pub class: u8,
    pub source: Source,
    /// What training counts.
    pub choices: [Choice; 3],
    /// The cost of the cheapest split that ends with this piece.
    pub total: Cost,
    /// The piece before it in the list of those that end where it does.
    sibling: Link,
}

impl Piece {
    pub fn range(&self) -> std::ops::Range<usize> {
        self.start.into()..self.end.into()
    }
}

/// A piece that starts at the position being visited.
#[derive(Clone, Copy)]
pub struct Offer {
    pub end: usize,
    pub class: u8,
    pub source: Source,
    pub choices: [Choice; 3],
    /// What it costs on top of its choices.
    pub cost: Cost,
}

impl Offer {
    #[inline]
    pub fn new(end: usize, class: u8, [first, second]: [Choice; 2], cost: Cost) -> Self {
        Self { end, class, source: Source::Rule, choices: [first, second, NO_CHOICE], cost }
    }
}

/// A lattice's buffers, which are kept between searches.
#[derive(Default)]
pub struct Memory {
    pieces: Vec<Piece>,
    /// For each position, the last piece that was found to end there, and the lowest total of them all.
    last: Vec<Link>,
    cheapest: Vec<Cost>,
    /// For each position that was visited, what `last` was then.
    last_at_visit: Vec<Link>,
}

impl Memory {
    #[inline]
    fn pieces_from(&self, last: Link) -> impl Iterator<Item = &Piece> {
        let piece = |link: Link| self.pieces.get(usize::from(link));
        std::iter::successors(piece(last), move |last| piece(last.sibling))
    }
}

pub struct Lattice<'a> {
    pub model: View<'a>,
    pub text: &'a Text,
    /// The position being visited.
    pub start: usize,
    /// Longer tokens are passed over. Training uses this to ask what a token would cost if it were unknown.
    pub longest_token: usize,
    /// Set when the outcome could depend on what was cut from the text.
    pub wants_more: bool,
    memory: &'a mut Memory,
    /// The cost of reaching `start`, and of that and then choosing each class.
    so_far: Cost,
    then: [Cost; CLASSES],
    /// How capitals were used before `start`.
    habit: usize,
    furthest: usize,
    bound: Cost,
    fuel: isize,
}

impl<'a> Lattice<'a> {
    #[inline]
    pub fn new(model: &'a Model, text: &'a Text, memory: &'a mut Memory, bound: Cost) -> Self {
        let model = model.view();
        memory.pieces.clear();
        memory.last.clear();
        memory.last.resize(text.end() + 1, NONE);
        memory.last_at_visit.clone_from(&memory.last);
        memory.cheapest.clear();
        memory.cheapest.resize(text.end() + 1 + LOOKAHEAD, UNREACHED);
        Self {
            model,
            text,
            start: 0,
            longest_token: usize::MAX,
            wants_more: false,
            memory,
            so_far: 0,
            then: model.next_classes(0, class::EDGE).map(Cost::from),
            habit: 0,
            furthest: 0,
            bound,
            fuel: FUEL,
        }
    }

    /// Makes `position` the start of the pieces that are offered next, and tells whether any split reaches it.
    #[inline]
    pub fn move_to(&mut self, position: usize) -> bool {
        self.start = position;
        self.so_far = if position == 0 { 0 } else { self.memory.cheapest[position] };
        self.so_far != UNREACHED
    }

    /// Works out what each class costs at `start`. It comes before any offer but that of a context or banned word.
    ///
    /// It tells whether offers can gain anything, which on a second visit takes a cheaper way to get here.
    #[inline]
    pub fn prepare(&mut self) -> bool {
        if self.start > 0 {
            let last = self.memory.last[self.start];
            let earlier = std::mem::replace(&mut self.memory.last_at_visit[self.start], last);
            if earlier == last {
                return false;
            }
            self.then = self.costs_after(last);
            if earlier != NONE && self.then == self.costs_after(earlier) {
                let mut totals = self.memory.pieces_from(earlier).map(|piece| piece.total);
                if totals.any(|total| total == self.so_far) {
                    return false;
                }
            }
            self.habit = capitals::habit(self.text, self.start);
        }
        self.fuel -= FUEL_FOR_A_POSITION;
        true
    }

    /// The least that each class costs after `last` or a sibling before it.
    #[inline(always)]
    fn costs_after(&self, last: Link) -> [Cost; CLASSES] {
        let (stage, mut then) = (self.text.stage(self.start), [UNREACHED; CLASSES]);
        for piece in self.memory.pieces_from(last) {
            let next = self.model.next_classes(stage, piece.class);
            for class in 0..CLASSES {
                then[class] = then[class].min(piece.total + Cost::from(next[class]));
            }
        }
        then
    }

    /// The furthest position that a split has reached.
    #[inline]
    pub fn furthest(&self) -> usize {
        self.furthest
    }

    /// Whether some split has got further than `start` for less than `margin` more.
    #[inline]
    pub fn is_overtaken(&self, margin: Cost) -> bool {
        let ahead = &self.memory.cheapest[self.start + 1..][..LOOKAHEAD];
        ahead.iter().fold(UNREACHED, |least, &cost| least.min(cost)) < self.so_far + margin
    }

    /// Whether too little is left of the bound to pay for the rest of the text, even at a bit and a half a symbol.
    /// Heeding this settles a strong password two characters sooner.
    #[inline]
    pub fn is_nearly_spent(&self) -> bool {
        let remaining = (self.text.end() - self.start).min(64) as Cost;
        // A long rest may still be cheap, such as a word that is then repeated. A little under half the bound pays for
        // that, so a split with so much left always goes on.
        let enough_for_any_rest = self.bound / 2 - self.bound / 16;
        self.room() < (2 * BIT + remaining * 3 * BIT / 2).min(enough_for_any_rest)
    }

    /// The most that a piece of any class could cost here.
    #[inline]
    pub fn room(&self) -> Cost {
        self.bound - self.so_far
    }

    /// The most that a piece of `class` could cost here.
    #[inline]
    pub fn room_for(&self, class: u8) -> Cost {
        self.bound - self.then[usize::from(class)]
    }

    /// Accounts for work, and tells whether more may be done.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.fuel -= steps as isize;
        self.fuel > 0
    }

    /// Offers a piece whose capitals and accents are yet to be paid for.
    #[inline(always)]
    pub fn offer_letters(&mut self, mut offer: Offer) {
        if offer.cost > self.room_for(offer.class) {
            return;
        }
        let (choice, cost) = capitals::of(self.text, self.start, offer.end, self.habit);
        offer.choices[2] = choice;
        offer.cost += cost;
        self.offer(offer);
    }

    #[inline(always)]
    pub fn offer(&mut self, offer: Offer) {
        let chosen: Cost = offer.choices.iter().map(|&choice| self.model.cost(choice)).sum();
        self.keep(self.piece(offer, self.then[usize::from(offer.class)] + offer.cost + chosen));
    }

    /// Offers a context or banned word. It is as likely after one piece as after another, and in any case.
    pub fn offer_own_word(&mut self, end: usize, source: Source, cost: Cost) {
        let offer = Offer { source, ..Offer::new(end, self.model.name_class, [NO_CHOICE; 2], cost) };
        self.keep(self.piece(offer, self.so_far + cost));
    }

    #[inline(always)]
    fn piece(&self, Offer { end, class, source, choices, .. }: Offer, total: Cost) -> Piece {
        Piece { start: self.start as u16, end: end as u16, class, source, choices, total, sibling: NONE }
    }

    #[inline(always)]
    fn keep(&mut self, piece: Piece) {
        if piece.total <= self.bound {
            let (end, Memory { pieces, last, cheapest, .. }) = (usize::from(piece.end), &mut *self.memory);
            let sibling = std::mem::replace(&mut last[end], pieces.len() as Link);
            pieces.push(Piece { sibling, ..piece });
            cheapest[end] = cheapest[end].min(piece.total);
            self.furthest = self.furthest.max(end);
            self.fuel -= 1;
        }
    }

    /// The best piece to end at `position`, given the class of the next if that matters, and the cost with it.
    #[inline]
    fn cheapest_before(&self, position: usize, next: Option<u8>) -> Option<(Cost, Piece)> {
        let stage = self.text.stage(position);
        let step = |class| next.map_or(0, |next| self.model.next_classes(stage, class)[usize::from(next)]);
        let costs = self
            .memory
            .pieces_from(self.memory.last[position])
            .map(|piece| (piece.total + Cost::from(step(piece.class)), piece));
        costs.min_by_key(|(cost, _)| *cost).map(|(cost, piece)| (cost, *piece))
    }

    /// The cost of the cheapest split of the whole text, if that is within the bound.
    #[inline]
    pub fn cheapest_cost(&self) -> Option<Cost> {
        self.cost_to(self.text.end()).filter(|&cost| cost <= self.bound)
    }

    /// The cost of the cheapest split of the text before `end`, as if the password ended there.
    #[inline]
    pub fn cost_to(&self, end: usize) -> Option<Cost> {
        self.cheapest_before(end, Some(class::EDGE)).map(|(cost, _)| cost)
    }

    /// The pieces of the cheapest split of the whole text, from the last to the first.
    pub fn cheapest_split(&self) -> impl Iterator<Item = Piece> {
        self.split_to(self.text.end())
    }

    /// The same for the text before `end`.
    pub fn split_to(&self, end: usize) -> impl Iterator<Item = Piece> {
        let before = |position, next| self.cheapest_before(position, next).map(|(_, piece)| piece);
        std::iter::successors(before(end, Some(class::EDGE)), move |piece| {
            let is_own_word = matches!(piece.source, Source::Context | Source::Banned);
            before(piece.start.into(), (!is_own_word).then_some(piece.class))
        })
    }
}
