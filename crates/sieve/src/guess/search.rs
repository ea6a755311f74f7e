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

/// The cheapest ways to reach a position.
#[derive(Clone, Copy)]
struct Arrival {
    /// With the cost of each class that may come next added.
    then: [Cost; CLASSES],
    cheapest: Cost,
}

/// A search's memory, which is kept between searches.
#[derive(Default)]
pub struct Lattice {
    /// For each position, its index in `arrivals` plus one, or 0 if it has not been reached.
    slots: Vec<u16>,
    arrivals: Vec<Arrival>,
    cheapest: Vec<Cost>,
    pieces: Vec<Piece>,
    /// Every context and banned word that was met, whatever it cost.
    pub own_words: Vec<Piece>,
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
    here: Arrival,
    /// How capitals were used before `start`.
    habit: usize,
    furthest: usize,
    bound: Cost,
    fuel: isize,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model, text: &'a Text, lattice: &'a mut Lattice, bound: Cost) -> Self {
        lattice.slots.clear();
        lattice.slots.resize(text.end() + 1, 0);
        lattice.arrivals.clear();
        lattice.cheapest.clear();
        lattice.cheapest.resize(text.end() + 1 + LOOKAHEAD, Cost::MAX);
        lattice.pieces.clear();
        lattice.own_words.clear();
        let here = Arrival { then: model.next_classes(0, class::EDGE).map(Cost::from), cheapest: 0 };
        let (longest_token, wants_more) = (usize::MAX, false);
        Self {
            model,
            text,
            start: 0,
            longest_token,
            wants_more,
            lattice,
            here,
            habit: 0,
            furthest: 0,
            bound,
            fuel: FUEL,
        }
    }

    /// The cost of the cheapest split, if that is within the bound. `offer_more` adds pieces at each position.
    #[inline]
    pub fn run(&mut self, mut offer_more: impl FnMut(&mut Self)) -> Option<Cost> {
        loop {
            offer_more(self);
            if !self.is_overtaken() {
                self.habit = pieces::capitals::habit(self.text, self.start);
                pieces::offer_all(self);
                self.fuel -= FUEL_FOR_A_POSITION;
            }
            let last = self.furthest.min(self.text.end().saturating_sub(1));
            match (self.start + 1..=last).find(|&position| self.lattice.slots[position] != 0) {
                Some(position) if self.fuel > 0 => self.start = position,
                _ => break,
            }
            self.here = self.lattice.arrivals[usize::from(self.lattice.slots[self.start]) - 1];
        }
        self.wants_more |= self.furthest + pieces::LONGEST_PATTERN > self.text.end();
        self.arrival(self.text.end()).map(|end| end.then[usize::from(class::EDGE)]).filter(|&cost| cost <= self.bound)
    }

    /// Whether some split has got further than this position for less. Going on from here then hardly ever pays.
    #[inline]
    fn is_overtaken(&self) -> bool {
        let ahead = &self.lattice.cheapest[self.start + 1..][..LOOKAHEAD];
        ahead.iter().fold(Cost::MAX, |least, &cost| least.min(cost)) < self.here.cheapest + BIT
    }

    fn arrival(&self, position: usize) -> Option<&Arrival> {
        self.lattice.arrivals.get(usize::from(self.lattice.slots[position]).checked_sub(1)?)
    }

    /// The most that a piece of any class could cost here.
    #[inline]
    pub fn room(&self) -> Cost {
        self.bound - self.here.cheapest
    }

    /// The most that a piece of `class` could cost here.
    #[inline]
    pub fn room_for(&self, class: u8) -> Cost {
        self.bound - self.here.then[usize::from(class)]
    }

    /// Accounts for work, and tells whether more may be done.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.fuel -= steps as isize;
        self.fuel > 0
    }

    /// Offers a piece whose capitals and accents are yet to be paid for.
    #[inline]
    pub fn offer_letters(&mut self, mut offer: Offer) {
        if offer.cost < self.room_for(offer.class) {
            let (choice, cost) = pieces::capitals::of(self.text, self.start, offer.end, self.habit);
            offer.choices[2] = choice;
            offer.cost += cost;
            self.offer(offer);
        }
    }

    #[inline]
    pub fn offer(&mut self, offer: Offer) {
        let chosen: Cost = offer.choices.iter().map(|&choice| self.model.cost(choice)).sum();
        let total = self.here.then[usize::from(offer.class)] + offer.cost + chosen;
        if total <= self.bound {
            self.arrive(self.piece(offer, total));
        }
    }

    /// Offers a context or banned word. It is as likely after one piece as after another, and in any case.
    pub fn offer_own_word(&mut self, end: usize, source: Source, cost: Cost) {
        let offer = Offer { source, ..Offer::new(end, self.model.name_class, [NO_CHOICE; 2], cost) };
        let piece = self.piece(offer, self.here.cheapest + cost);
        self.lattice.own_words.push(piece);
        self.fuel -= 2;
        if piece.total <= self.bound {
            self.arrive(piece);
        }
    }

    #[inline]
    fn piece(&self, Offer { end, class, source, choices, .. }: Offer, total: Cost) -> Piece {
        Piece { start: self.start as u16, end: end as u16, class, source, choices, total }
    }

    #[inline]
    fn arrive(&mut self, piece: Piece) {
        let end = usize::from(piece.end);
        let Lattice { slots, arrivals, pieces, cheapest, .. } = &mut *self.lattice;
        if slots[end] == 0 {
            arrivals.push(Arrival { then: [Cost::MAX; CLASSES], cheapest: Cost::MAX });
            slots[end] = arrivals.len() as u16;
        }
        let arrival = &mut arrivals[usize::from(slots[end]) - 1];
        let next_classes = *self.model.next_classes(self.text.stage(end), piece.class);
        for (then, next) in arrival.then.iter_mut().zip(next_classes) {
            *then = (*then).min(piece.total + Cost::from(next));
        }
        arrival.cheapest = arrival.cheapest.min(piece.total);
        cheapest[end] = arrival.cheapest;
        pieces.push(piece);
        self.furthest = self.furthest.max(end);
        self.fuel -= 1;
    }

    pub fn own_words(&self) -> &[Piece] {
        &self.lattice.own_words
    }

    /// The pieces of the cheapest split, from the last to the first, once `run` has found one.
    pub fn cheapest_split(&self) -> impl Iterator<Item = Piece> {
        let (mut position, mut next_class) = (self.text.end(), Some(class::EDGE));
        // A piece is stored after those that lead to it, so one pass backwards meets them all.
        self.lattice.pieces.iter().rev().copied().filter(move |piece| {
            let Some(arrival) = (usize::from(piece.end) == position).then(|| self.arrival(position)).flatten() else {
                return false;
            };
            let is_cheapest = match next_class.map(usize::from) {
                Some(next) => {
                    let step = self.model.next_classes(self.text.stage(position), piece.class)[next];
                    piece.total + Cost::from(step) == arrival.then[next]
                }
                None => piece.total == arrival.cheapest,
            };
            if is_cheapest {
                position = piece.start.into();
                next_class = matches!(piece.source, Source::Rule | Source::Token(_)).then_some(piece.class);
            }
            is_cheapest
        })
    }
}
