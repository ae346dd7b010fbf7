//! Adding and removing the items of a JSON list or object, with every comment and the spacing left as it is.

use crate::source::Splice;
use std::ops::Range;

/// Adds items after the one at `neighbour`, set apart as that is.
pub(super) fn add_after(text: &str, neighbour: Range<usize>, items: &[String]) -> Vec<Splice> {
    let separator = separator_before(text, neighbour.start);
    let end = neighbour.end;
    let rest_of_line = text[end..].lines().next().unwrap_or_default();
    let after_comma = rest_of_line.trim_start().strip_prefix(',');

    let has_comment_beside_it = separator.contains('\n') && is_one_comment(after_comma.unwrap_or(rest_of_line).trim());
    if !has_comment_beside_it {
        return vec![add_directly_after(text, neighbour, items)];
    }

    // The comment stays beside what it is about.
    let line_end = end + rest_of_line.len();
    let new_lines = format!("{separator}{}", items.join(&format!(",{separator}")));
    match after_comma {
        Some(_) => vec![(line_end..line_end, new_lines + ",")],
        None => vec![(end..end, ",".into()), (line_end..line_end, new_lines)],
    }
}

/// The same, but before any comment that stands beside the neighbour.
pub(super) fn add_directly_after(text: &str, neighbour: Range<usize>, items: &[String]) -> Splice {
    let separator = separator_before(text, neighbour.start);
    (neighbour.end..neighbour.end, items.iter().map(|item| format!(",{separator}{item}")).collect())
}

/// Adds an item before the one that begins at `start`.
pub(super) fn add_before(text: &str, start: usize, item: &str) -> Splice {
    (start..start, format!("{item},{}", separator_before(text, start)))
}

/// Removes an item with its comma.
pub(super) fn remove(text: &str, item: Range<usize>) -> Vec<Splice> {
    let next_token = skip_comments(text, item.end);
    if !text[next_token..].starts_with(',') {
        // The comma before the last item goes with it, unless a comment lies between. A trailing one does no harm.
        let before = text[..item.start].trim_end();
        let has_no_comment = !before.lines().last().unwrap_or_default().contains("//");
        let start = before.strip_suffix(',').filter(|_| has_no_comment).map_or(item.start, str::len);
        return vec![(start..item.end, String::new())];
    }

    let after_comma = next_token + 1;
    if text[item.end..next_token].trim().is_empty() {
        return vec![(item.start..skip_space(text, after_comma), String::new())];
    }
    vec![(item, String::new()), (next_token..after_comma, String::new())]
}

/// The line break and the indent before a byte that begins its line, or else one space.
fn separator_before(text: &str, start: usize) -> &str {
    let space_start = text[..start].trim_end().len();
    let space = &text[space_start..start];
    let Some(line_feed) = space.rfind('\n') else { return " " };

    let line_break = space[..line_feed].trim_end_matches('\r').len();
    &space[line_break..]
}

fn is_one_comment(text: &str) -> bool {
    text.starts_with("//") || (text.starts_with("/*") && text.find("*/") == Some(text.len() - 2))
}

fn skip_space(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start().len()
}

/// Where the first token at or after a byte begins.
fn skip_comments(text: &str, mut at: usize) -> usize {
    loop {
        at = skip_space(text, at);
        let ending = match text.get(at..at + 2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return at,
        };
        at = text[at + 2..].find(ending).map_or(text.len(), |length| at + 2 + length + ending.len());
    }
}
