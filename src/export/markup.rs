//! Keeping users' text text.

/// For WebVTT, and for the content of an XML element.
pub(super) fn escaped(text: &str) -> String {
    let allowed =
        |letter: &char| (!letter.is_control() || *letter == '\n') && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.chars().filter(allowed).collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
