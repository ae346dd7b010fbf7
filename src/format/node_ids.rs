//! The ids within one graph: each is used once, and whatever refers to one finds it.

use crate::source::{Fields, Place, Problem, Report, names};
use std::cell::Cell;
use std::collections::HashMap;

/// Looking for the nearest id takes a pass over all of them, so a badly broken graph gets only so many hints.
const MOST_HINTS: u32 = 100;

pub(super) struct Ids {
    /// What they are the ids of, in a message's words.
    of: &'static str,
    in_order: Vec<(String, Place)>,
    indices: HashMap<String, usize>,
    hints: Cell<u32>,
}

impl Ids {
    pub fn new(of: &'static str) -> Self {
        Self { of, in_order: Vec::new(), indices: HashMap::new(), hints: Cell::new(0) }
    }

    /// Of objects that each have an `id`.
    pub fn of_all(of: &'static str, objects: &[Fields]) -> Self {
        let mut ids = Self::new(of);
        for fields in objects {
            ids.add(fields.require("id").name("id").unwrap_or_default(), fields.place_of("id"), fields.reader.report);
        }
        ids
    }

    pub fn add(&mut self, id: String, place: Place, report: &Report) {
        let first = *self.indices.entry(id.clone()).or_insert(self.in_order.len());
        if let Some((_, earlier)) = self.in_order.get(first).filter(|_| !id.is_empty()) {
            let message = format!("the {} `{id}` is there twice: at {earlier}, and here", self.of);
            report.add(Problem::error("repeated-id", message).at(place.clone()).cure("rename one of them"));
        }
        self.in_order.push((id, place));
    }

    pub fn id(&self, index: usize) -> &str {
        &self.in_order[index].0
    }

    pub fn place(&self, index: usize) -> Place {
        self.in_order[index].1.clone()
    }

    pub fn find(&self, id: &str, place: Place, report: &Report) -> Option<usize> {
        let found = self.indices.get(id).copied();
        if found.is_none() {
            let known = self.in_order.iter().map(|(id, _)| id.as_str());
            let cure = if self.hints.replace(self.hints.get() + 1) < MOST_HINTS {
                names::suggest(id, known)
            } else {
                "add it, or mend the id".into()
            };
            report.add(Problem::error("unknown-id", format!("there is no {} `{id}`", self.of)).at(place).cure(cure));
        }
        found
    }

    /// What a key refers to, if it is there and not empty.
    pub fn at(&self, fields: &Fields, key: &'static str) -> Option<usize> {
        self.find(&fields.name(key)?, fields.place_of(key), fields.reader.report)
    }
}
