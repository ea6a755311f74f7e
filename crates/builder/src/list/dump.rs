//! The lines of a dump of accounts, as pwdump, secretsdump, DSInternals, Samba, John and hashcat write them.
//!
//! A line that holds an NT hash is read or is an error. It is never passed over.

use leaksieve_core::HashKind;

use super::hashes::{checksum_line, hash_in};
use super::{Account, Problem};
use crate::Key;

/// What stands for the LM hash of nearly every account.
const EMPTY_LM_HASH: &[u8] = b"aad3b435b51404eeaad3b435b51404ee";
/// The lengths of a run of hex digits that may be a hash, cut or joined to more. A name has at most 20 characters.
const HASH_LIKE: std::ops::RangeInclusive<usize> = 21..=80;
/// What secretsdump writes before the keys, secrets and names of that length that are no NT hashes, and their digits.
#[rustfmt::skip]
const OTHER_KEYS: [(&str, usize); 10] = [
    ("aes128-cts-hmac-sha1-96:", 32), ("aes256-cts-hmac-sha1-96:", 64), ("aes128-cts-hmac-sha256-128:", 32),
    ("aes256-cts-hmac-sha384-192:", 64), ("bootKey: 0x", 32), ("found and decrypted: ", 32), ("dpapi_machinekey:0x", 40),
    ("dpapi_userkey:0x", 40), ("}_", 64), ("HealthMailbox", 32),
];
/// An account's id has 32 bits.
const MAX_ID_DIGITS: usize = 10;
/// How far back a label is looked for, so that a long line takes linear time.
const MAX_LABEL_BYTES: usize = 512;

#[derive(Debug, PartialEq, Eq)]
pub enum DumpLine<'a> {
    Hash(HashKind, Key, Option<Account<'a>>),
    /// An account whose password was never set.
    NoHash,
    /// A heading, a Kerberos key or another secret.
    Other,
}

pub fn dump_line(line: &[u8]) -> Result<DumpLine<'_>, Problem> {
    let mut split = line.splitn(5, |byte| *byte == b':').map(<[u8]>::trim_ascii);
    let fields: [&[u8]; 5] = std::array::from_fn(|_| split.next().unwrap_or_default());
    if let Some(key) = checksum_line(line).filter(|_| !fields[1..].iter().any(|field| may_hold_hash(field))) {
        return Ok(DumpLine::Hash(HashKind::Sha1, key, None));
    }
    let is_id = |id: &[u8]| id.len() <= MAX_ID_DIGITS && id.iter().all(u8::is_ascii_digit);
    let is_lm =
        |lm: &[u8]| is_placeholder(lm) || (is_hex(lm) && (lm.len() >= 16 || lm.starts_with(&EMPTY_LM_HASH[..8])));
    let is_hash = |field: &[u8]| hash_of(field).is_some();
    // A service's secret follows a name such as `corp\svc`, `svc@corp` or `(Unknown User)`.
    let may_be_service = || fields[0].iter().any(|byte| b"\\@(".contains(byte));
    // The places of the LM hash, or of the NT hash if there is none, and of the NT hash.
    let (first, last) = match fields {
        [[b'[', b'*', b']', ..], ..] if !may_hold_hash(line) => return Ok(DumpLine::Other),
        // With all of pwdump's colons, this would be an LM hash. Kerberos's RC4 key is the NT hash.
        [_, id, nt, b"", rest] if (is_id(id) || id.starts_with(b"rc4")) && is_hash(nt) && rest != b"::" => (2, 2),
        [_, id, lm, nt, _] if is_id(id) && (is_lm(lm) || (is_hash(nt) && !may_hold_hash(lm))) => (2, 3),
        [_, lm, nt, ..] if (is_placeholder(lm) || (hash_in(lm).is_some() && !is_id(nt))) && is_hex(nt) => (1, 2),
        // The end of a secret, or another account that was joined to it.
        [_, b"CLEARTEXT", _, nt, b""] if is_hash(nt) => (3, 3),
        [lm, nt, ..] if hash_in(lm).is_some() && hash_in(nt).is_some() => (0, 1),
        [hash, ..] if is_hash(hash) => (0, 0),
        [_, hash, ..] if is_hash(hash) || hash.starts_with(b"$NT$") || is_placeholder(hash) => (1, 1),
        [_, cut, b"", ..] if (12..32).contains(&cut.len()) && is_hex(cut) && !may_be_service() => {
            return Err(Problem::DamagedAccount);
        }
        _ if may_hold_hash(line) => return Err(Problem::UnknownLayout),
        [[_, ..], id, b"", b"", rest] if is_id(id) && (line.ends_with(b":") || rest.starts_with(b":")) => {
            return Ok(DumpLine::NoHash);
        }
        _ => return Ok(DumpLine::Other),
    };
    let names = usize::from(first == 2 && is_one_name(fields[0]));
    if fields[names..first].iter().chain(&fields[last + 1..]).any(|field| may_hold_hash(field)) {
        return Err(Problem::UnknownLayout);
    }
    let (kind, key) = match (fields[last], hash_of(fields[last])) {
        (nt, _) if nt.eq_ignore_ascii_case(EMPTY_LM_HASH) => return Err(Problem::DamagedAccount),
        (_, Some(hash)) if first == last || hash.0 == HashKind::Ntlm => hash,
        (nt, _) if may_hold_hash(nt) => return Err(Problem::DamagedAccount),
        (nt, _) if nt.starts_with(b"NO PASSWORD") => (HashKind::Ntlm, HashKind::Ntlm.key_of_password(b"")),
        (nt, _) if nt == b"$NT$" || is_placeholder(nt) => return Ok(DumpLine::NoHash),
        _ => return Err(Problem::DamagedAccount),
    };
    // Samba's flags follow the hash, as in `[DU   ]`.
    let flags = fields[4].strip_prefix(b"[").and_then(|flags| flags.split(|byte| *byte == b']').next());
    let is_disabled = flags.is_some_and(|flags| flags.contains(&b'D')) || line.ends_with(b"(status=Disabled)");
    let account = Account { name: fields[0], id: if first == 2 { fields[1] } else { b"" }, is_disabled };
    Ok(DumpLine::Hash(kind, key, matches!(first, 1 | 2).then_some(account)))
}

fn hash_of(field: &[u8]) -> Option<(HashKind, Key)> {
    hash_in(field.strip_prefix(b"$NT$").unwrap_or(field))
}

/// A name may hold a GUID. A hash that was joined to it would begin it, or follow a space or the like.
fn is_one_name(field: &[u8]) -> bool {
    !field.get(..*HASH_LIKE.start()).is_some_and(is_hex)
        && field.iter().all(|byte| byte.is_ascii_alphanumeric() || b"\\_-.@{}".contains(byte))
}

fn is_hex(field: &[u8]) -> bool {
    !field.is_empty() && field.iter().all(u8::is_ascii_hexdigit)
}

/// What tools write for a hash that an account lacks.
fn is_placeholder(field: &[u8]) -> bool {
    let begins = |start: &str| field.starts_with(start.as_bytes());
    ["NO LM-HASH", "NO NT-HASH", "NO PASSWORD", "XXXXXXXXXXXXXXXX", "****************"].into_iter().any(begins)
}

pub fn may_hold_hash(text: &[u8]) -> bool {
    let mut start = 0usize;
    let has_digits = text.split(|byte| !byte.is_ascii_hexdigit()).any(|run| {
        let before = &text[start.saturating_sub(MAX_LABEL_BYTES)..start];
        start += run.len() + 1;
        HASH_LIKE.contains(&run.len()) && !is_other_key(before, run.len())
    });
    // An export that was joined to one in another encoding is garbled: by NULs, or by ASCII read as UTF-16.
    let is_garbled = || {
        let bytes: Vec<u8> = String::from_utf8_lossy(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
        bytes.split(|byte| !byte.is_ascii_hexdigit()).any(|run| HASH_LIKE.contains(&run.len()))
    };
    has_digits || text.contains(&0) || (!text.is_ascii() && is_garbled())
}

fn is_other_key(before: &[u8], digits: usize) -> bool {
    // An account that was joined to a secret has another colon before its hash.
    let mut fields = before.rsplit(|byte| *byte == b':');
    let (field, label) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    matches!(label, b"CLEARTEXT" | b"CLEARTEXT_HEX" | b"plain_password_hex")
        || field.starts_with(b"$DCC2$")
        || OTHER_KEYS.iter().any(|(label, length)| *length == digits && before.ends_with(label.as_bytes()))
}
