//! Telling a cue from a text that begins with words between stars, such as `*sighs* Fine.`

use super::cue_words::CueWord;

/// What follows the star of a line that is a cue.
pub(super) fn cue_in(line: &str) -> Option<&str> {
    let text = line.strip_prefix('*')?;
    if is_emphasis(text) { None } else { Some(text) }
}

/// `text` starts just after the line's first star.
fn is_emphasis(text: &str) -> bool {
    let name = text.split([':', ',']).next().unwrap_or_default();
    let has_colon = text[name.len()..].starts_with(':');

    if name.contains('*') {
        let is_signal = has_colon && is_one_word(name.trim());
        return !is_signal && !is_only_stars(text);
    }
    let word = CueWord::at_start_of(name);
    let may_be_words = if has_colon { word == CueWord::Unknown && is_phrase(name) } else { !word.takes_expression() };
    may_be_words && has_closing_star(text)
}

/// `He said` is a phrase, and the names `OPEN DOOR` and `whispers` are not.
fn is_phrase(name: &str) -> bool {
    name.trim().contains(' ') && name.contains(char::is_lowercase)
}

/// `HP*2` is one word, and `Yes*` is not.
fn is_one_word(name: &str) -> bool {
    !name.contains(char::is_whitespace) && !name.starts_with('*') && !name.ends_with(['*', '.', '!', '?', '…'])
}

pub(super) fn is_only_stars(text: &str) -> bool {
    text.chars().all(|letter| letter == '*' || letter.is_whitespace())
}

/// Whether the first star ends a word, unlike those of `*Dawn*` and `2*3`.
pub(super) fn has_closing_star(text: &str) -> bool {
    let Some((before, after)) = text.split_once('*') else { return false };
    let touches_word = before.ends_with(|last: char| !last.is_whitespace() && last != '\\');
    touches_word && !after.trim_start_matches('*').starts_with(char::is_alphanumeric)
}
