use crate::{Error, Filter, Sighting};

/// A set of leaked passwords that can be asked here and now.
pub trait Lookup {
    /// Besides failing, a lookup may give up because it would have to wait.
    type Error;

    fn has_counts(&self) -> bool;
    fn sight(&self, password: &[u8]) -> Result<Sighting, Self::Error>;
}

impl Lookup for Filter {
    type Error = Error;

    #[inline]
    fn has_counts(&self) -> bool {
        self.header().has_counts()
    }

    #[inline]
    fn sight(&self, password: &[u8]) -> Result<Sighting, Error> {
        Filter::sight(self, self.header().hash().key_of_password(password))
    }
}

impl<L: Lookup + ?Sized> Lookup for &L {
    type Error = L::Error;

    #[inline]
    fn has_counts(&self) -> bool {
        L::has_counts(self)
    }

    #[inline]
    fn sight(&self, password: &[u8]) -> Result<Sighting, L::Error> {
        L::sight(self, password)
    }
}

/// What all filters together know of all forms of a password.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    pub(super) is_listed: bool,
    /// The highest and not the sum, as filters may be made from the same breaches.
    pub(super) count: u32,
}

impl Evidence {
    #[inline]
    pub fn add(&mut self, sighting: Sighting) {
        match sighting {
            Sighting::Absent => {}
            Sighting::Listed => self.is_listed = true,
            Sighting::Counted(count) => self.count = self.count.max(count.get()),
        }
    }

    /// From the numbers of sightings that JavaScript has collected.
    pub fn from_numbers(sightings: &[f64]) -> Self {
        let mut evidence = Self::default();
        sightings.iter().for_each(|number| evidence.add(Sighting::from_number(*number)));
        evidence
    }
}
