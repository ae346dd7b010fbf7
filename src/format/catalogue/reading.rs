//! Reading a catalogue, as any tool may have saved it.

use super::charset::{self, DecodedCatalogue};
use super::escapes::{self, StringFault};
use super::message::{Message, PlacedMessage, Source};
use crate::source::{Code, Place, Problem, limits};
use std::collections::HashMap;
use std::path::Path;

/// The messages in the order of the file, with the header and the obsolete ones. It fails at the first damage.
pub(in crate::format) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<PlacedMessage>, Problem> {
    let catalogue = charset::decode(path, bytes)?;
    if catalogue.file.text.lines().nth(limits::CATALOGUE_LINES).is_some() {
        let problem = Problem::error(Code::Limit, "the catalogue has more than 2 million lines, which is the limit");
        return Err(problem.at(Place::whole(path)).cure("give each part of the game a `lang` folder of its own"));
    }

    let mut parser = Parser { catalogue: &catalogue, messages: Vec::new(), entry: OpenEntry::default() };

    let mut start = 0;
    for line in catalogue.file.text.split_inclusive('\n') {
        let text = line.trim_end_matches(['\n', '\r']);
        parser.read_line(text, catalogue.file.place(start..start + text.len()))?;
        start += line.len();
    }
    parser.end_entry()?;
    parser.keep_last_comments();

    refuse_repeats(&parser.messages)?;
    Ok(parser.messages)
}

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Context,
    Id,
    Plural,
    Translation,
    /// `msgstr[n]`.
    Form(usize),
}

/// An entry that is being read.
#[derive(Default)]
struct OpenEntry {
    message: Message,
    /// The last keyword, whose string a line of only a string goes on with, and its line.
    keyword: Option<(Keyword, Place)>,
    /// The same, among the `#|` lines.
    previous_keyword: Option<Keyword>,
    /// The line of the first `msgstr`.
    translation_place: Option<Place>,
}

struct Parser<'a> {
    catalogue: &'a DecodedCatalogue,
    messages: Vec<PlacedMessage>,
    entry: OpenEntry,
}

impl Parser<'_> {
    fn read_line(&mut self, line: &str, place: Place) -> Result<(), Problem> {
        let line = line.trim_ascii_start();
        let read = if let Some(previous) = line.strip_prefix("#|").or(line.strip_prefix("#~|")) {
            self.end_entry()?;
            self.read_previous(previous)
        } else if let Some(obsolete) = line.strip_prefix("#~") {
            self.read_fields(obsolete, true, &place)
        } else if let Some(comment) = line.strip_prefix('#') {
            self.read_comment(comment)
        } else {
            self.read_fields(line, false, &place)
        };
        read.map_err(|problem| Problem { place: problem.place.or(Some(place)), ..problem })
    }

    fn read_comment(&mut self, comment: &str) -> Result<(), Problem> {
        self.end_entry()?;
        let message = &mut self.entry.message;
        let without_space = |text: &str| text.strip_prefix(' ').unwrap_or(text).to_owned();

        if let Some(note) = comment.strip_prefix('.') {
            message.notes.push(without_space(note));
        } else if let Some(references) = comment.strip_prefix(':') {
            for reference in references.split_ascii_whitespace() {
                message.references.extend((!message.references.is_empty()).then_some(' '));
                message.references.push_str(reference);
            }
        } else if let Some(flags) = comment.strip_prefix(',') {
            message.flags.extend(flags.split(',').map(str::trim).filter(|flag| !flag.is_empty()).map(String::from));
        } else {
            message.comments.push(without_space(comment));
        }
        Ok(())
    }

    fn read_previous(&mut self, line: &str) -> Result<(), Problem> {
        let (keyword, rest) = split_keyword(line)?;
        self.entry.previous_keyword = keyword.or(self.entry.previous_keyword);
        if keyword.is_none() && rest.is_empty() {
            return Ok(());
        }

        let previous = self.entry.message.previous.get_or_insert_default();
        let field = self.entry.previous_keyword.and_then(|keyword| field_of(previous, keyword));
        let field = field.ok_or_else(|| damage("`#|` should go on with `msgctxt` or `msgid`", "remove the line"))?;
        read_strings(rest, self.catalogue, field).map(drop)
    }

    fn read_fields(&mut self, mut line: &str, is_obsolete: bool, place: &Place) -> Result<(), Problem> {
        while !line.trim_ascii().is_empty() {
            let (keyword, rest) = split_keyword(line)?;
            if let Some(keyword) = keyword {
                self.begin_field(keyword, is_obsolete, place)?;
            }

            let OpenEntry { message, keyword: Some((keyword, _)), .. } = &mut self.entry else {
                return Err(damage("this string belongs to nothing", "put `msgid` or `msgstr` before it"));
            };
            if message.is_obsolete != is_obsolete {
                return Err(damage("only some lines of this entry begin with `#~`", "give it to all, or to none"));
            }
            let Some(field) = field_of(&mut message.source, *keyword).or(message.translations.last_mut()) else {
                break;
            };

            line = read_strings(rest, self.catalogue, field)?;
            if let Some(comment) = line.strip_prefix('#') {
                message.comments.push(comment.trim_ascii().into());
                break;
            }
        }
        Ok(())
    }

    fn begin_field(&mut self, keyword: Keyword, is_obsolete: bool, place: &Place) -> Result<(), Problem> {
        let last = self.entry.keyword.as_ref().map(|(last, _)| *last);
        let begins_entry = keyword == Keyword::Context || (keyword == Keyword::Id && last != Some(Keyword::Context));
        if begins_entry {
            self.end_entry()?;
            self.entry.message.is_obsolete = is_obsolete;
        } else if !may_follow(keyword, last) {
            let cure = "an entry has `msgctxt` if it needs one, then `msgid`, then one `msgstr`";
            return Err(damage("this line is out of its place", cure));
        }

        if matches!(keyword, Keyword::Translation | Keyword::Form(_)) {
            self.entry.message.translations.push(String::new());
            self.entry.translation_place.get_or_insert_with(|| place.clone());
        }
        self.entry.keyword = Some((keyword, place.clone()));
        Ok(())
    }

    /// Ends the entry whose fields have begun, if there is one. Comments alone wait for the next.
    fn end_entry(&mut self) -> Result<(), Problem> {
        let Some((_, last_place)) = self.entry.keyword.take() else { return Ok(()) };
        let OpenEntry { message, translation_place, .. } = std::mem::take(&mut self.entry);
        let Some(place) = translation_place else {
            return Err(damage("this entry has no `msgstr`", "add `msgstr \"\"` after its `msgid`").at(last_place));
        };
        self.messages.push(PlacedMessage { message, place });
        Ok(())
    }

    /// Comments after the last entry have no other to go with.
    fn keep_last_comments(&mut self) {
        if let Some(last) = self.messages.last_mut() {
            last.message.comments.append(&mut self.entry.message.comments);
        }
    }
}

fn may_follow(keyword: Keyword, last: Option<Keyword>) -> bool {
    let expected = match keyword {
        Keyword::Context => None,
        Keyword::Id => Some(Keyword::Context),
        Keyword::Plural | Keyword::Translation => Some(Keyword::Id),
        Keyword::Form(0) => Some(Keyword::Plural),
        Keyword::Form(index) => Some(Keyword::Form(index - 1)),
    };
    last == expected
}

fn field_of(source: &mut Source, keyword: Keyword) -> Option<&mut String> {
    match keyword {
        Keyword::Context => Some(source.context.get_or_insert_default()),
        Keyword::Id => Some(&mut source.text),
        Keyword::Plural => Some(source.plural.get_or_insert_default()),
        Keyword::Translation | Keyword::Form(_) => None,
    }
}

/// The keyword that a line begins with, if it has one, and the strings that follow.
fn split_keyword(line: &str) -> Result<(Option<Keyword>, &str), Problem> {
    let (word, rest) = line.split_at(line.find('"').unwrap_or(line.len()));
    let form =
        |word: &str| word.strip_prefix("msgstr")?.trim().strip_prefix('[')?.strip_suffix(']')?.trim().parse().ok();

    let keyword = match word.trim_ascii() {
        "" => return Ok((None, rest)),
        "msgctxt" => Keyword::Context,
        "msgid" => Keyword::Id,
        "msgid_plural" => Keyword::Plural,
        "msgstr" => Keyword::Translation,
        word => Keyword::Form(form(word).ok_or_else(|| not_a_field(word))?),
    };
    Ok((Some(keyword), rest))
}

fn not_a_field(word: &str) -> Problem {
    if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| word.starts_with(marker)) {
        return damage("a merge has left a conflict here", "keep one side, and remove the markers");
    }
    let cure = "a text stands in straight quotes after `msgid` or `msgstr`, and a quote inside it is written `\\\"`";
    damage("this is neither a comment nor a part of an entry", cure)
}

/// Adds to `field` the strings that `line` begins with, and gives what follows them.
fn read_strings<'a>(mut line: &'a str, catalogue: &DecodedCatalogue, field: &mut String) -> Result<&'a str, Problem> {
    while let Some(string) = line.strip_prefix('"') {
        line = escapes::unquote(string, catalogue.encoding, field).map_err(bad_string)?.trim_ascii_start();
    }
    Ok(line)
}

fn bad_string(fault: StringFault) -> Problem {
    match fault {
        StringFault::NeverClosed => damage("this string is never closed", "end it with `\"` on the same line"),
        StringFault::UnknownEscape => damage("a backslash here begins no escape", "write `\\\\` for a backslash"),
        StringFault::BadBytes => damage("the escapes here give no character", "type the character itself"),
    }
}

fn refuse_repeats(messages: &[PlacedMessage]) -> Result<(), Problem> {
    let mut places = HashMap::with_capacity(messages.len());
    for PlacedMessage { message, place } in messages.iter().filter(|placed| !placed.message.is_obsolete) {
        if let Some(first) = places.insert((&message.source.context, &message.source.text), place) {
            let (line, _) = first.line_and_column();
            let message = format!("this entry has the same `msgctxt` and `msgid` as the one at line {line}");
            return Err(damage(&message, "remove one of them").at(place.clone()));
        }
    }
    Ok(())
}

fn damage(message: &str, cure: &str) -> Problem {
    Problem::error(Code::Catalogue, format!("the catalogue is damaged: {message}")).cure(cure)
}
