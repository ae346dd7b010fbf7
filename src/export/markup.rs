//! Writing an author's text into a markup language, so that none of it is read as markup.

/// Text as the screen shows it: each kind of line break is a line feed, and any other control character is a space.
pub(super) fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    text.replace("\r\n", "\n").chars().map(shown).collect()
}

/// Escapes text for WebVTT or for the content of an XML element. The two non-characters that XML forbids are dropped.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in printable(text).chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\u{fffe}' | '\u{ffff}' => {}
            _ => escaped.push(letter),
        }
    }
    escaped
}
