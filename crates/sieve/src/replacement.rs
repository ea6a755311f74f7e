//! Guards against a filter that quietly holds less than its user thinks.

use crate::format::Header;
use crate::{Code, HashKind, Result};

/// How much a filter holds, or will hold once it is built.
#[derive(Clone, Copy, Debug)]
pub struct Contents {
    pub entries: u64,
    pub partial: bool,
    pub hash: HashKind,
    pub has_counts: bool,
}

impl From<&Header> for Contents {
    fn from(header: &Header) -> Self {
        Self { entries: header.entries, partial: header.partial, hash: header.hash(), has_counts: header.has_counts() }
    }
}

impl Contents {
    /// Fails if putting this in the place of `old` looks like an accident. The caller adds the cure.
    pub fn check_replaces(self, old: Self) -> Result<()> {
        let would_lose = |cause: &str| Err(Code::WouldLoseData.error(cause));
        if self.partial && !old.partial {
            Err(Code::PartialInput.error("the new filter is partial, and the old one is complete"))
        } else if self.entries < old.entries.div_ceil(2) {
            would_lose(&format!(
                "the new filter has under half the entries of the old one ({} against {})",
                self.entries, old.entries
            ))
        } else if self.hash != old.hash {
            would_lose("the new filter holds another kind of hash than the old one")
        } else if old.has_counts && !self.has_counts {
            would_lose("the new filter has no counts, and the old one has")
        } else {
            Ok(())
        }
    }
}

/// A partial filter passes the passwords of its missing ranges, so it is used only by those who ask for one.
pub fn check_complete(header: &Header, allow_partial: bool) -> Result<()> {
    if header.partial && !allow_partial {
        let error = Code::PartialInput.error("the filter is partial, so leaked passwords would pass");
        return Err(error.cure("make a complete one, or give {allowPartial=true}"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_replacement_that_loses_little_is_allowed() {
        let old = Contents { entries: 101, partial: false, hash: HashKind::Sha1, has_counts: true };
        let refusal = |new: Contents| new.check_replaces(old).err().map(|error| error.code);
        assert_eq!(refusal(Contents { entries: 51, ..old }), None);
        assert_eq!(refusal(Contents { entries: 50, ..old }), Some(Code::WouldLoseData));
        assert_eq!(refusal(Contents { partial: true, ..old }), Some(Code::PartialInput));
        assert_eq!(refusal(Contents { hash: HashKind::Ntlm, ..old }), Some(Code::WouldLoseData));
        assert_eq!(refusal(Contents { has_counts: false, ..old }), Some(Code::WouldLoseData));
        assert!(old.check_replaces(Contents { partial: true, has_counts: false, ..old }).is_ok());
    }
}
