//! Telling a text file's encoding from its bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// The encoding, and the length of the byte order mark.
pub(super) fn detect(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0))
}

fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=0x7f, 0, _, 0 | 4, ..] => UTF_16LE,
        [0, 1..=0x7f, 0 | 4, _, ..] => UTF_16BE,
        _ if is_meant_as_utf8(bytes) => UTF_8,
        _ if is_western(bytes) => WINDOWS_1252,
        _ => WINDOWS_1251,
    }
}

/// One stray byte does not make a Russian UTF-8 file a Windows one: reading it so would garble every word.
fn is_meant_as_utf8(bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return true;
    }
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    good > bad.max(2)
}

/// Cyrillic letters stand beside each other; accented Western ones stand among plain Latin letters.
fn is_western(bytes: &[u8]) -> bool {
    let is_letter = |byte: u8| byte >= 0xc0;
    let (mut cyrillic, mut western) = (0, 0);
    for pair in bytes.windows(2) {
        match (is_letter(pair[0]), is_letter(pair[1])) {
            (true, true) => cyrillic += 1,
            (true, false) if pair[1].is_ascii_alphabetic() => western += 1,
            (false, true) if pair[0].is_ascii_alphabetic() => western += 1,
            _ => {}
        }
    }
    western > 2 * cyrillic
}
