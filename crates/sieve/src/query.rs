//! One question to one filter, as a host puts it.

use crate::format::{ByteSource, Header, Layout};
use crate::{Filter, HashKind, Key, Result, Sighting};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Password(&'a [u8]),
    HexHash(&'a [u8]),
    Digest(&'a [u8]),
}

impl<'a> Subject<'a> {
    /// A hash is hex digits if it came as text, and a digest otherwise.
    #[inline]
    pub fn new(bytes: &'a [u8], is_hash: bool, is_text: bool) -> Self {
        match (is_hash, is_text) {
            (false, _) => Self::Password(bytes),
            (true, true) => Self::HexHash(bytes),
            (true, false) => Self::Digest(bytes),
        }
    }

    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        let (Self::Password(bytes) | Self::HexHash(bytes) | Self::Digest(bytes)) = self;
        bytes
    }

    #[inline]
    pub fn key(self, hash: HashKind) -> Result<Key> {
        match self {
            Self::Password(password) => Ok(hash.key_of_password(password)),
            Self::HexHash(digits) => hash.key_of_hex(digits),
            Self::Digest(digest) => hash.key_of_digest(digest),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Query {
    key: Key,
    /// Reading a count costs more, so only those who want it ask.
    with_count: bool,
}

impl Query {
    #[inline]
    pub fn new(subject: Subject, with_count: bool, header: &Header) -> Result<Self> {
        Ok(Self { key: subject.key(header.hash())?, with_count })
    }

    #[inline]
    pub fn ask(self, filter: &Filter) -> Result<Sighting> {
        if self.with_count { filter.sight(self.key) } else { filter.contains(self.key).map(Sighting::from) }
    }

    #[inline]
    pub fn ask_through<S: ByteSource>(
        self,
        layout: &Layout,
        source: &mut S,
    ) -> std::result::Result<Sighting, S::Error> {
        if self.with_count {
            layout.sight(self.key, source)
        } else {
            layout.contains(self.key, source).map(Sighting::from)
        }
    }
}
