//! From a catalogue's bytes to its text, by the charset that its header names.

use crate::source::{Code, Problem, SourceFile};
use encoding_rs::{Encoding, UTF_8};
use std::path::Path;
use std::sync::Arc;

pub(super) const CHARSET_FIELD: &str = "charset=";

/// A catalogue's text, and the encoding of its bytes, which is that of its escapes too.
pub(super) struct DecodedCatalogue {
    pub file: Arc<SourceFile>,
    pub encoding: &'static Encoding,
}

pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<DecodedCatalogue, Problem> {
    // A text editor saves as UTF-8 and leaves the header as it was, and no other charset passes for UTF-8 by chance.
    let is_plainly_utf8 = !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
    let label = if is_plainly_utf8 { None } else { named_charset(bytes) };
    let named = label.as_deref().and_then(encoding_called);

    let (text, encoding, is_damaged) = named.unwrap_or(UTF_8).decode(bytes);
    let file = SourceFile::new(path, text.into_owned());
    let refusal = |at: usize, message: String, cure: &str| {
        Problem::error(Code::Encoding, message).at(file.place(at..at)).cure(cure)
    };

    if let Some(at) = file.text.find('\0') {
        let message = "this is not text, or is UTF-16 without a byte order mark";
        return Err(refusal(at, message.into(), "save it as plain text, in UTF-8"));
    }
    if is_damaged && let Some(at) = file.text.find(char::REPLACEMENT_CHARACTER) {
        let message = match label.filter(|_| named.is_none()) {
            Some(label) => format!("the bytes here are not UTF-8, and the header's charset `{label}` is not known"),
            None => format!("the catalogue is {}, but the bytes here are not", encoding.name()),
        };
        return Err(refusal(at, message, "save it as UTF-8, or name its true charset in the header"));
    }
    Ok(DecodedCatalogue { file, encoding })
}

/// The header's strings are joined first, since a tool may wrap them anywhere.
fn named_charset(bytes: &[u8]) -> Option<String> {
    let lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let mut from_first = lines.filter(|line| !line.is_empty()).skip_while(|line| !line.starts_with(b"msgstr"));
    let first = from_first.next()?;

    let mut header = String::new();
    for line in [first].into_iter().chain(from_first.take_while(|line| line.starts_with(b"\""))) {
        header += String::from_utf8_lossy(line).trim_matches('"');
    }
    let (_, rest) = header.split_once(CHARSET_FIELD)?;
    Some(rest.trim_start().chars().take_while(|letter| is_in_charset_name(*letter)).collect())
}

pub(super) fn is_in_charset_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "-_.:".contains(letter)
}

/// Gettext has its own names for some code pages. A header that could be read as ASCII is not in UTF-16.
fn encoding_called(label: &str) -> Option<&'static Encoding> {
    let label = label.to_ascii_lowercase();
    let standard_label = match label.as_str() {
        "ascii" | "us-ascii" => "utf-8",
        "cp874" => "windows-874",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        other => other,
    };
    Encoding::for_label_no_replacement(standard_label.as_bytes()).map(Encoding::output_encoding)
}
