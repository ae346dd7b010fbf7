//! The quoted strings of a catalogue.

use encoding_rs::Encoding;

/// The escapes that every tool reads. Other control characters are written as they are, which every tool keeps.
const ESCAPES: [(char, char); 8] =
    [('\\', '\\'), ('"', '"'), ('n', '\n'), ('t', '\t'), ('r', '\r'), ('b', '\u{8}'), ('f', '\u{c}'), ('v', '\u{b}')];
/// Gettext writes this one too.
const BELL: (char, char) = ('a', '\u{7}');

/// Why a quoted string cannot be read.
#[derive(Clone, Copy)]
pub(super) enum StringFault {
    NeverClosed,
    UnknownEscape,
    /// Escapes by number give bytes that are no characters.
    BadBytes,
}

pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match ESCAPES.iter().find(|(_, meaning)| *meaning == letter) {
            Some((sign, _)) => quoted.extend(['\\', *sign]),
            None => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// Adds to `text` the string whose opening quote came just before `rest`, and gives what follows its closing one.
pub(super) fn unquote<'a>(
    mut rest: &'a str,
    encoding: &'static Encoding,
    text: &mut String,
) -> Result<&'a str, StringFault> {
    loop {
        let at = rest.find(['"', '\\']).ok_or(StringFault::NeverClosed)?;
        text.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(after) = rest.strip_prefix('"') {
            return Ok(after);
        }

        let mut bytes = Vec::new();
        while let Some((byte, after)) = numbered_byte(rest) {
            bytes.push(byte);
            rest = after;
        }
        if bytes.is_empty() {
            let sign = rest[1..].chars().next().ok_or(StringFault::NeverClosed)?;
            let escape = ESCAPES.into_iter().chain([BELL]).find(|(known, _)| *known == sign);
            let (_, meaning) = escape.ok_or(StringFault::UnknownEscape)?;
            text.push(meaning);
            rest = &rest[2..];
        } else {
            let letters = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
            text.push_str(&letters.filter(|letters| !letters.contains('\0')).ok_or(StringFault::BadBytes)?);
        }
    }
}

/// The byte that an escape such as `\303` or `\xc3` stands for, and what follows it.
fn numbered_byte(rest: &str) -> Option<(u8, &str)> {
    let escape = rest.strip_prefix('\\')?;
    let (digits, radix, longest) = match escape.strip_prefix('x') {
        Some(digits) => (digits, 16, 2),
        None => (escape, 8, 3),
    };
    let length = digits.chars().take(longest).take_while(|digit| digit.is_digit(radix)).count();
    let byte = u8::from_str_radix(&digits[..length], radix).ok()?;
    Some((byte, &digits[length..]))
}
