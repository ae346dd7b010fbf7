//! The names of a zip's files, as the programs that make zips write them.

use crate::source::{code_page, names};
use encoding_rs::{Encoding, IBM866, UTF_8};

const WESTERN_UPPER_HALF: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";

/// What macOS adds to the zips that it makes, and Windows to the folders that it has shown.
const SYSTEM_LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// A file's name as a zip has it.
pub(super) struct RawName {
    pub bytes: Vec<u8>,
    pub is_marked_as_utf8: bool,
    pub is_from_unix: bool,
}

/// Each name as a path with `/` in it. Fails with what is wrong with a name that leads outside the zip.
pub(super) fn decoded(raw_names: &[RawName]) -> Result<Vec<String>, String> {
    let is_doubtful = |name: &&RawName| !name.is_marked_as_utf8 && !name.bytes.is_ascii();
    let doubtful: Vec<_> = raw_names.iter().filter(is_doubtful).map(|name| &name.bytes[..]).collect();
    let code_page = CodePage::of(&doubtful.join(&b' '), raw_names.iter().all(|name| name.is_from_unix));

    let decode = |name: &RawName| match name.is_marked_as_utf8 {
        true => tidied(&String::from_utf8_lossy(&name.bytes)),
        false => tidied(&code_page.decode(&name.bytes)),
    };
    raw_names.iter().map(decode).collect()
}

/// Windows writes a name in the DOS code page of its language, if that has all of the name's letters.
enum CodePage {
    /// Code page 850, which `encoding_rs` lacks.
    Western,
    Other(&'static Encoding),
}

impl CodePage {
    /// The general guess is made for texts. It knows no Western DOS page, and a name or two can mislead it.
    fn of(names: &[u8], is_from_unix: bool) -> Self {
        let words = names.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
        let is_latin = |word: &[u8]| 2 * word.iter().filter(|byte| byte.is_ascii()).count() > word.len();
        let is_russian = |byte: &u8| matches!(byte, 0..=0xAF | 0xE0..=0xF1 | 0xFC);

        // Some Russian words, such as `фон`, happen to be good UTF-8 as well.
        let are_russian = names.iter().all(is_russian);
        if str::from_utf8(names).is_ok() && (is_from_unix || !are_russian) {
            Self::Other(UTF_8)
        } else if words.filter(|word| !word.is_empty()).all(is_latin) {
            Self::Western
        } else if are_russian {
            Self::Other(IBM866)
        } else {
            Self::Other(code_page::guess(names))
        }
    }

    fn decode(&self, name: &[u8]) -> String {
        let western = |byte: &u8| match byte.checked_sub(0x80) {
            Some(index) => WESTERN_UPPER_HALF.chars().nth(index.into()),
            None => Some(char::from(*byte)),
        };
        match self {
            Self::Western => name.iter().filter_map(western).collect(),
            Self::Other(encoding) => encoding.decode_without_bom_handling(name).0.into(),
        }
    }
}

fn tidied(name: &str) -> Result<String, String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if parts.is_empty() || parts.contains(&"..") {
        return Err(format!("the path `{name}` in it leads outside it"));
    }
    Ok(names::composed(&parts.join("/")))
}

pub(in crate::source::files) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') || SYSTEM_LITTER.contains(&name))
}
