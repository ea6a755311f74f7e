//! What is particular to e-mail and web addresses.

use std::ops::Range;
use std::sync::LazyLock;

/// Domains, without their endings, at which anyone can have an address. The list is model-written.
const MAIL_PROVIDERS: &str = "gmail googlemail outlook hotmail live msn yahoo ymail rocketmail aol icloud me mac proton \
    protonmail pm tuta tutanota fastmail zoho hey mail email gmx web t-online freenet posteo mailbox bluewin orange \
    wanadoo free sfr laposte libero virgilio alice tiscali ziggo kpnmail telenet skynet wp o2 onet interia seznam \
    centrum freemail citromail telia online sapo terra uol bol yandex ya rambler bk inbox list ukr walla mynet qq \
    foxmail 163 126 yeah sina sohu aliyun naver daum hanmail kakao nate docomo ezweb softbank rediffmail comcast verizon \
    att sbcglobal bellsouth cox charter btinternet sky virginmedia rogers shaw bigpond";
/// Of a label in the DNS.
const LONGEST_LABEL: usize = 63;

/// Where a mail provider's name and the end of an address, such as `com`, are in `entry`. Either may be empty.
pub fn impersonal_parts(entry: &str) -> [Range<usize>; 2] {
    let domain = entry.bytes().rposition(|byte| byte == b'@').map(|at| at + 1);
    let is_address = domain.is_some() || entry.as_bytes().windows(3).any(|three| three == b"://");
    let ending = entry.bytes().rposition(|byte| byte == b'.').filter(|&dot| is_address && Some(dot) >= domain);
    let label_at = |start: usize| {
        start
            ..start + entry.bytes().skip(start).take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'-').count()
    };
    let provider = domain.map(label_at).filter(|label| is_mail_provider(&entry.as_bytes()[label.clone()]));
    [provider, ending.map(|dot| label_at(dot + 1))].map(Option::unwrap_or_default)
}

fn is_mail_provider(label: &[u8]) -> bool {
    static PROVIDERS: LazyLock<Vec<&[u8]>> = LazyLock::new(|| MAIL_PROVIDERS.split(' ').map(str::as_bytes).collect());
    let initial = label.first().map_or(0, u8::to_ascii_lowercase);
    PROVIDERS.iter().any(|provider| provider[0] == initial && provider.eq_ignore_ascii_case(label))
}

/// `entry` with its labels in Punycode decoded, if it has any.
pub fn without_punycode(entry: &str) -> Option<String> {
    entry.as_bytes().windows(2).find(|pair| pair == b"--")?;
    let mut decoded = String::new();
    for part in entry.split_inclusive(|character: char| !character.is_ascii_alphanumeric() && character != '-') {
        let label = part.trim_end_matches(|character: char| !character.is_ascii_alphanumeric());
        match decode(label) {
            Some(characters) => decoded.extend(characters.into_iter().chain(part[label.len()..].chars())),
            None => decoded.push_str(part),
        }
    }
    (decoded != entry).then_some(decoded)
}

/// Decodes a label such as `xn--mller-kva`. The numbers are the parameters in section 5 of RFC 3492.
fn decode(label: &str) -> Option<Vec<char>> {
    let (prefix, label) = label.split_at_checked(4).filter(|_| label.len() <= LONGEST_LABEL)?;
    prefix.eq_ignore_ascii_case("xn--").then_some(())?;
    let (plain, deltas) = label.rsplit_once('-').unwrap_or(("", label));
    let mut characters: Vec<char> = plain.chars().collect();
    let mut digits = deltas.chars().map(|digit| digit.to_digit(36).map(|value| (value + 26) % 36)).peekable();
    let (mut code, mut place, mut bias, mut damping) = (128_u32, 0_u32, 72_u32, 700);
    while digits.peek().is_some() {
        let (mut delta, mut weight) = (0_u32, 1_u32);
        for level in (36_u32..).step_by(36) {
            let (digit, threshold) = (digits.next()??, level.saturating_sub(bias).clamp(1, 26));
            delta = delta.checked_add(digit.checked_mul(weight)?)?;
            if digit < threshold {
                break;
            }
            weight = weight.checked_mul(36 - threshold)?;
        }
        let places = characters.len() as u32 + 1;
        place = place.checked_add(delta)?;
        (code, place) = (code.checked_add(place / places)?, place % places);
        characters.insert(place as usize, char::from_u32(code)?);
        place += 1;
        delta /= std::mem::replace(&mut damping, 2);
        (delta, bias) = (delta + delta / places, 0);
        while delta > 455 {
            (delta, bias) = (delta / 35, bias + 36);
        }
        bias += 36 * delta / (delta + 38);
    }
    Some(characters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punycode_is_decoded_and_nonsense_is_left() {
        let decoded = without_punycode("https://XN--e1afmkfd.xn--p1ai/a--b, info@xn--mllerbru-6za7u.xn--r8jz45g");
        assert_eq!(decoded.as_deref(), Some("https://пример.рф/a--b, info@müllerbräu.例え"));
        for entry in ["xn--99999999999999", "xn--", "a--é", "xn--a-9"] {
            assert_eq!(without_punycode(entry), None, "{entry}");
        }
    }
}
