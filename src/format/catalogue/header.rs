//! A catalogue's first message, which describes the file.

use super::charset::{CHARSET_FIELD, is_in_charset_name};
use super::message::Message;

const CONTENT_TYPE: &str = "Content-Type: text/plain; charset=UTF-8\n";

/// It has the fields that `msgfmt --check` asks for. The translator's editor fills in the empty ones.
pub(super) fn new(project: &str, language: &str) -> Message {
    let [project, language] = [project, language].map(|value| value.replace(char::is_control, " "));
    let fields = format!(
        "Project-Id-Version: {project}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: {language}\n\
         MIME-Version: 1.0\n{CONTENT_TYPE}Content-Transfer-Encoding: 8bit\n"
    );
    Message { translations: vec![fields], ..Message::default() }
}

/// The same header, but that it names the charset that the file is written in.
pub(super) fn for_utf8(header: Message) -> Message {
    let fields = header.translation();
    let fields = match fields.split_once(CHARSET_FIELD) {
        Some((_, after)) if after.to_ascii_uppercase().starts_with("UTF-8") => return header,
        Some((before, after)) => {
            format!(
                "{before}{CHARSET_FIELD}UTF-8{}",
                after.trim_start_matches(' ').trim_start_matches(is_in_charset_name)
            )
        }
        None if fields.is_empty() || fields.ends_with('\n') => format!("{fields}{CONTENT_TYPE}"),
        None => format!("{fields}\n{CONTENT_TYPE}"),
    };
    Message { translations: vec![fields], ..header }
}
