//! Writes the values of JSON. The lite web build has little room for a serialiser.

/// Appends `text` as a string.
pub fn write_text(text: &str, out: &mut String) {
    let needs_escape = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    out.push('"');
    if !text.bytes().fold(false, |any, byte| any | needs_escape(byte)) {
        out.push_str(text);
    } else {
        for character in text.chars() {
            match u8::try_from(character) {
                Ok(byte @ (b'"' | b'\\')) => out.extend(['\\', byte.into()]),
                Ok(byte @ ..b' ') => out.push_str(&format!("\\u{byte:04x}")),
                _ => out.push(character),
            }
        }
    }
    out.push('"');
}

#[inline]
pub fn write_integer(number: u64, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(number));
}

/// Appends a whole number of any size, to 15 digits.
pub fn write_large(mut number: f64, out: &mut String) {
    let mut exponent = 0;
    while number >= 1e15 {
        (number, exponent) = (number / 10.0, exponent + 1);
    }
    write_integer(number.round() as u64, out);
    if exponent > 0 {
        out.push('e');
        write_integer(exponent, out);
    }
}
