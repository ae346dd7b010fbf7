//! Writing a catalogue, in UTF-8. A string is broken only after its newlines, so that an edit changes one line.

use super::escapes::quoted;
use super::message::{Message, Source};

pub(super) fn write(messages: &[Message]) -> String {
    let mut text = String::new();
    for message in messages {
        if !text.is_empty() {
            text.push('\n');
        }
        write_message(message, &mut text);
    }
    text
}

fn write_message(message: &Message, text: &mut String) {
    for comment in &message.comments {
        write_comment("#", comment, text);
    }
    for note in &message.notes {
        write_comment("#.", note, text);
    }
    if !message.references.is_empty() {
        write_comment("#:", &message.references, text);
    }
    if !message.flags.is_empty() {
        write_comment("#,", &message.flags.join(", "), text);
    }
    if let Some(previous) = &message.previous {
        write_source(if message.is_obsolete { "#~| " } else { "#| " }, previous, text);
    }

    let prefix = if message.is_obsolete { "#~ " } else { "" };
    write_source(prefix, &message.source, text);
    for (form, translation) in message.translations.iter().enumerate() {
        let keyword = if message.source.plural.is_some() { format!("msgstr[{form}]") } else { "msgstr".into() };
        write_field(prefix, &keyword, translation, text);
    }
}

fn write_comment(mark: &str, comment: &str, text: &mut String) {
    let space = if comment.is_empty() { "" } else { " " };
    // To gettext, a backslash that ends a line joins the next line to it, even in a comment.
    let guard = if comment.ends_with('\\') { " " } else { "" };
    text.extend([mark, space, comment, guard, "\n"]);
}

fn write_source(prefix: &str, source: &Source, text: &mut String) {
    if let Some(context) = &source.context {
        write_field(prefix, "msgctxt", context, text);
    }
    write_field(prefix, "msgid", &source.text, text);
    if let Some(plural) = &source.plural {
        write_field(prefix, "msgid_plural", plural, text);
    }
}

fn write_field(prefix: &str, keyword: &str, value: &str, text: &mut String) {
    text.extend([prefix, keyword, " "]);
    if value.split_inclusive('\n').nth(1).is_none() {
        text.extend([&quoted(value), "\n"]);
        return;
    }

    text.push_str("\"\"\n");
    for row in value.split_inclusive('\n') {
        text.extend([prefix, &quoted(row), "\n"]);
    }
}
