//! The id, kind and place of an entry.

use crate::model::EntryKind;
use crate::source::{Fields, Place};

/// What an entry is called, and where that is said.
pub(in crate::format) struct Heading {
    pub id: String,
    pub kind: EntryKind,
    pub place: Place,
}

impl Heading {
    /// The heading of an entry that is a whole file. Its id is the file's name, unless `key` gives another.
    pub fn of_whole_file(top: &Fields, key: &'static str, kind: EntryKind) -> Self {
        let id = top.name(key).unwrap_or_else(|| top.reader.file.stem());
        Self { id, kind, place: top.place_of(key) }
    }

    /// The heading of an entry that must have an `id`.
    pub fn with_required_id(fields: &Fields, kind: EntryKind) -> Self {
        let id = fields.require("id").name("id").unwrap_or_default();
        Self { id, kind, place: fields.place_of("id") }
    }
}
