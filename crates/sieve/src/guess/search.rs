//! Finds the cheapest way to split a password into pieces.
//!
//! Positions are visited from left to right. At each one that some split reaches within the bound, every kind of piece
//! offers what it finds there. A strong password passes the bound after a few characters, and the rest is never read.

use super::model::Model;
use super::pieces;
use super::tables::{BIT, CLASSES, Choice, Cost, NO_CHOICE, class};
use super::text::Text;
use super::trie::Node;

/// The steps that a search may take, which bounds its time. Real passwords take a few hundred at most.
const FUEL: isize = 12_000;
const FUEL_FOR_A_POSITION: isize = 40;
const LOOKAHEAD: usize = 16;
/// Context and banned words are looked for after this many symbols, whatever those cost.
pub const LONGEST_PREFIX: usize = 4;

/// An index into `Lattice::pieces`, or one beyond them all.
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
    total: Cost,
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

/// A search's memory, which is kept between searches.
#[derive(Default)]
pub struct Lattice {
    pieces: Vec<Piece>,
    /// For each position, the last piece that was found to end there, and the lowest total of them all.
    last: Vec<Link>,
    cheapest: Vec<Cost>,
    /// Every context and banned word that was met, whatever it cost.
    own_words: Vec<Piece>,
}

impl Lattice {
    #[inline]
    fn ending_at(&self, position: usize) -> impl Iterator<Item = &Piece> {
        let piece = |link: Link| self.pieces.get(usize::from(link));
        std::iter::successors(piece(self.last[position]), move |last| piece(last.sibling))
    }
}

pub struct Search<'a> {
    pub model: &'a Model,
    pub text: &'a Text,
    /// The position being visited.
    pub start: usize,
    /// Longer tokens are passed over. Training uses this to ask what a token would cost if it were unknown.
    pub longest_token: usize,
    /// Set when the outcome could depend on what was cut from the text.
    pub wants_more: bool,
    lattice: &'a mut Lattice,
    /// The cost of reaching `start`, and of that and then choosing each class.
    so_far: Cost,
    then: [Cost; CLASSES],
    /// How capitals were used before `start`.
    habit: usize,
    furthest: usize,
    bound: Cost,
    fuel: isize,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(model: &'a Model, text: &'a Text, lattice: &'a mut Lattice, bound: Cost) -> Self {
        lattice.pieces.clear();
        lattice.own_words.clear();
        lattice.last.clear();
        lattice.last.resize(text.end() + 1, NONE);
        lattice.cheapest.clear();
        lattice.cheapest.resize(text.end() + 1 + LOOKAHEAD, UNREACHED);
        Self {
            model,
            text,
            start: 0,
            longest_token: usize::MAX,
            wants_more: false,
            lattice,
            so_far: 0,
            then: model.next_classes(0, class::EDGE).map(Cost::from),
            habit: 0,
            furthest: 0,
            bound,
            fuel: FUEL,
        }
    }

    /// The cost of the cheapest split, if that is within the bound. `offer_own_words` is called at each position.
    #[inline]
    pub fn run(&mut self, mut offer_own_words: impl FnMut(&mut Self)) -> Option<Cost> {
        while self.start <= self.furthest.max(LONGEST_PREFIX) && self.start < self.text.end() && self.fuel > 0 {
            if self.start > 0 {
                self.so_far = self.lattice.cheapest[self.start];
            }
            if self.so_far != UNREACHED || self.start <= LONGEST_PREFIX {
                offer_own_words(self);
            }
            if self.so_far != UNREACHED && !self.is_overtaken() {
                self.visit();
            }
            self.start += 1;
        }
        self.wants_more |= self.furthest + pieces::LONGEST_PATTERN > self.text.end();
        let (cost, _) = self.cheapest_before(self.text.end(), Some(class::EDGE))?;
        (cost <= self.bound).then_some(cost)
    }

    /// Whether some split has got further than this position for about as little. Going on from here then hardly ever
    /// pays.
    #[inline]
    fn is_overtaken(&self) -> bool {
        let ahead = &self.lattice.cheapest[self.start + 1..][..LOOKAHEAD];
        ahead.iter().fold(UNREACHED, |least, &cost| least.min(cost)) < self.so_far + 2 * BIT
    }

    #[inline]
    fn visit(&mut self) {
        if self.start > 0 {
            let (stage, mut then) = (self.text.stage(self.start), [UNREACHED; CLASSES]);
            for piece in self.lattice.ending_at(self.start) {
                for (then, &next) in then.iter_mut().zip(self.model.next_classes(stage, piece.class)) {
                    *then = (*then).min(piece.total + Cost::from(next));
                }
            }
            self.then = then;
            self.habit = pieces::capitals::habit(self.text, self.start);
        }
        self.fuel -= FUEL_FOR_A_POSITION;
        pieces::offer_all(self);
    }

    /// Whether too little is left of the bound to pay for the rest of the text, even at a bit and a half a symbol.
    /// Heeding this settles a strong password two characters sooner.
    #[inline]
    pub fn is_nearly_spent(&self) -> bool {
        let remaining = (self.text.end() - self.start).min(64) as Cost;
        self.room() < (2 * BIT + remaining * 3 * BIT / 2).min(self.bound * 7 / 16)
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
        let (choice, cost) = pieces::capitals::of(self.text, self.start, offer.end, self.habit);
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
        let piece = self.piece(offer, self.so_far.saturating_add(cost));
        self.lattice.own_words.push(piece);
        self.wants_more |= end + pieces::LONGEST_PATTERN > self.text.end();
        self.fuel -= 2;
        self.keep(piece);
    }

    #[inline(always)]
    fn piece(&self, Offer { end, class, source, choices, .. }: Offer, total: Cost) -> Piece {
        Piece { start: self.start as u16, end: end as u16, class, source, choices, total, sibling: NONE }
    }

    #[inline(always)]
    fn keep(&mut self, piece: Piece) {
        if piece.total <= self.bound {
            let (end, Lattice { pieces, last, cheapest, .. }) = (usize::from(piece.end), &mut *self.lattice);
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
        let costs = self.lattice.ending_at(position).map(|piece| (piece.total + Cost::from(step(piece.class)), piece));
        costs.min_by_key(|(cost, _)| *cost).map(|(cost, piece)| (cost, *piece))
    }

    pub fn own_words(&self) -> &[Piece] {
        &self.lattice.own_words
    }

    /// The pieces of the cheapest split, from the last to the first, once `run` has found one.
    pub fn cheapest_split(&self) -> impl Iterator<Item = Piece> {
        let before = |position, next| self.cheapest_before(position, next).map(|(_, piece)| piece);
        std::iter::successors(before(self.text.end(), Some(class::EDGE)), move |piece| {
            let is_own_word = matches!(piece.source, Source::Context | Source::Banned);
            before(piece.start.into(), (!is_own_word).then_some(piece.class))
        })
    }
}
