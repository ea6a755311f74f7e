//! What a line looks like. Detection, the watch over a plain list and the error messages all ask here.

use leaksieve_core::HashKind;
use leaksieve_core::range::{hash_line, range_line, skip_spaces};

use super::dump::{DumpLine, dump_line};
use super::hashes::HASH_KINDS;
use super::lines::{count_in, counted_line, trim_end};

/// The digits in a line of a range of NTLM hashes, which has the fewest.
const MIN_HASH_DIGITS: usize = 27;
const MAX_HASH_DIGITS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Hash {
        kind: HashKind,
        has_count: bool,
    },
    RangeLine(HashKind),
    /// `name:500:LM:NT:::`
    Account,
    /// Holds a long run of hex digits: a damaged line, another digest, or a hash among other columns.
    OtherHash,
    Html,
    Xml,
    Json,
    /// `"secret"`
    Quoted,
    /// `12 secret`
    CountFirst,
    /// `secret 12`
    CountLast,
    /// `ann@example.com:secret`
    Login(Parting),
    /// `ann:secret`, but also `correct horse`.
    Pair(Parting),
    Text,
}

/// Where a line's first field ends, and with which byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    pub at: usize,
    pub separator: u8,
}

impl Shape {
    pub fn of(line: &[u8]) -> Self {
        let trimmed = line.trim_ascii();
        Self::of_document(trimmed).or_else(|| Self::of_hash(trimmed)).unwrap_or_else(|| Self::of_words(line))
    }

    pub fn holds_hash(self) -> bool {
        matches!(self, Self::Hash { .. } | Self::RangeLine(_) | Self::Account | Self::OtherHash)
    }

    fn of_document(line: &[u8]) -> Option<Self> {
        let starts_with =
            |tag: &str| line.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()));
        let has_key = || memchr::memmem::find(line, b"\":").or(memchr::memmem::find(line, b"\" :")).is_some();
        match line {
            [b'<', ..] if ["<!doctype", "<html", "<head>", "<body"].into_iter().any(starts_with) => Some(Self::Html),
            [b'<', b'?' | b'/' | b'a'..=b'z' | b'A'..=b'Z', .., b'>'] => Some(Self::Xml),
            [b'{' | b'[' | b'}' | b']'] | b"[{" | b"}," | b"]," => Some(Self::Json),
            [b'[', inside @ .., b']' | b','] if matches!(skip_spaces(inside), [b'"' | b'{' | b'[', ..]) => {
                Some(Self::Json)
            }
            [b'{' | b'[', inside @ ..] if matches!(skip_spaces(inside), [b'"' | b'{', ..]) && has_key() => {
                Some(Self::Json)
            }
            _ => None,
        }
    }

    fn of_hash(line: &[u8]) -> Option<Self> {
        if line.len() < MIN_HASH_DIGITS {
            return None;
        }
        let whole = |kind| hash_line(line, kind).map(|(_, count, _)| Self::Hash { kind, has_count: count.is_some() });
        let of_range = |kind| range_line(line, kind, 0).map(|_| Self::RangeLine(kind));
        (HASH_KINDS.into_iter().find_map(whole))
            .or_else(|| HASH_KINDS.into_iter().find_map(of_range))
            .or_else(|| {
                matches!(dump_line(line), Ok(DumpLine::Hash(.., Some(account))) if !account.id.is_empty())
                    .then_some(Self::Account)
            })
            .or_else(|| has_hash_like_run(line).then_some(Self::OtherHash))
    }

    fn of_words(line: &[u8]) -> Self {
        let (parting, has_gap) = (Parting::after_name(line), memchr::memchr2(b' ', b'\t', line).is_some());
        match parting {
            _ if matches!(line.trim_ascii(), [b'"', .., b'"'] | [b'"', .., b'"', b',']) => Self::Quoted,
            Some(parting) if is_email(&line[..parting.at]) => Self::Login(parting),
            _ if has_gap && ends_with_count(line) => Self::CountLast,
            _ if has_gap && counted_line(line).is_some_and(|(_, password)| !trim_end(password).is_empty()) => {
                Self::CountFirst
            }
            Some(parting) => Self::Pair(parting),
            None => Self::Text,
        }
    }
}

impl Parting {
    /// The separator that follows what could be a user's name or address, if more follows it.
    fn after_name(line: &[u8]) -> Option<Self> {
        let at = line.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b"._-+@".contains(byte))?;
        let (separator, rest) = (line[at], trim_end(&line[at + 1..]));
        let is_parted = at > 1 && b":;,|\t ".contains(&separator) && !rest.is_empty() && !rest.starts_with(b"//");
        is_parted.then_some(Self { at, separator })
    }
}

pub fn is_email(name: &[u8]) -> bool {
    let Some(at) = memchr::memchr(b'@', name).filter(|at| *at > 0) else { return false };
    let mut labels = name[at + 1..].rsplit(|byte| *byte == b'.');
    let is_top_level = |label: &[u8]| label.len() > 1 && label.iter().all(u8::is_ascii_alphabetic);
    labels.next().is_some_and(is_top_level) && labels.next().is_some_and(|label| !label.is_empty())
}

/// `Summer 2019` is a password, and `   12 345` has its count first.
fn ends_with_count(line: &[u8]) -> bool {
    let line = trim_end(line);
    let Some(gap) = memchr::memrchr2(b' ', b'\t', line) else { return false };
    let (password, count) = (trim_end(&line[..gap]), &line[gap + 1..]);
    let is_aligned = password.len() < gap;
    let is_year = count.len() == 4 && (count.starts_with(b"19") || count.starts_with(b"20"));
    count_in(count).is_some() && !password.is_empty() && (is_aligned || !is_year && counted_line(line).is_none())
}

/// A long number, `aaaa…` and `$HEX[..]` are passwords.
fn has_hash_like_run(line: &[u8]) -> bool {
    let is_hash = |run: &[u8]| {
        (MIN_HASH_DIGITS..=MAX_HASH_DIGITS).contains(&run.len())
            && run.iter().any(u8::is_ascii_digit)
            && run.iter().any(u8::is_ascii_alphabetic)
    };
    !line.ends_with(b"]") && line.split(|byte| !byte.is_ascii_hexdigit()).any(is_hash)
}

/// Whether a line with spaces is more likely a user and a password than a passphrase.
pub fn is_user_and_password(line: &[u8], parting: Parting) -> bool {
    #[rustfmt::skip]
    const ACCOUNTS: [&str; 14] = [
        "root", "admin", "administrator", "user", "guest", "test", "support", "default", "ubnt", "oracle", "postgres",
        "ubuntu", "ftp", "pi",
    ];
    let (user, password) = (&line[..parting.at], line[parting.at..].trim_ascii());
    let is_word = || password.iter().all(|byte| !byte.is_ascii_digit() && !b"@#$%^&*_+=".contains(byte));
    ACCOUNTS.iter().any(|account| user.eq_ignore_ascii_case(account.as_bytes()))
        || (!password.contains(&b' ') && !is_word() && count_in(password).is_none())
}
