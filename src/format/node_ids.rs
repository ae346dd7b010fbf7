//! The ids within one graph: each is used once, and whatever refers to one finds it.

use crate::source::{Code, Fields, Place, Problem, Report, names};
use std::collections::HashMap;

pub(super) struct Ids {
    /// What they are the ids of, in a message's words.
    of: &'static str,
    in_order: Vec<(String, Place)>,
    indices: HashMap<String, usize>,
    hints: names::Hints,
}

impl Ids {
    pub fn new(of: &'static str) -> Self {
        Self { of, in_order: Vec::new(), indices: HashMap::new(), hints: names::Hints::default() }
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
        let first = *self.indices.entry(id.trim().into()).or_insert(self.in_order.len());
        if let Some((_, earlier)) = self.in_order.get(first).filter(|_| !id.is_empty()) {
            let message = format!("the {} `{id}` is there twice: at {earlier}, and here", self.of);
            report.add(Problem::error(Code::RepeatedId, message).at(place.clone()).cure("rename one of them"));
        }
        self.in_order.push((id, place));
    }

    pub fn id(&self, index: usize) -> &str {
        &self.in_order[index].0
    }

    pub fn place(&self, index: usize) -> Place {
        self.in_order[index].1.clone()
    }

    pub fn has(&self, id: &str) -> bool {
        self.indices.contains_key(id.trim())
    }

    pub fn find(&self, id: &str, place: Place, report: &Report) -> Option<usize> {
        let found = self.indices.get(id.trim()).copied();
        if found.is_none() {
            let known = self.in_order.iter().map(|(id, _)| id.as_str());
            let cure = self.hints.give(|| Some(names::suggest(id, known))).unwrap_or("add it, or mend the id".into());
            report.add(Problem::error(Code::UnknownId, format!("there is no {} `{id}`", self.of)).at(place).cure(cure));
        }
        found
    }

    /// What the items of a list refer to.
    pub fn all_at(&self, fields: &Fields, key: &'static str) -> Vec<usize> {
        let reader = fields.reader;
        fields
            .items(key)
            .filter_map(|json| self.find(&reader.read::<String>(key, json)?, reader.place(json), reader.report))
            .collect()
    }

    /// The first cycle that `edges` make, as an error that names its members.
    pub fn cycle<'a>(&self, next: impl Fn(usize) -> &'a Vec<usize>, edges: &str) -> Option<Problem> {
        let (mut on_path, mut seen) = (vec![false; self.in_order.len()], vec![false; self.in_order.len()]);
        for root in 0..seen.len() {
            let mut path = vec![(root, next(root).iter())];
            while let Some((member, onward)) = path.last_mut() {
                (on_path[*member], seen[*member]) = (true, true);
                match onward.next().copied() {
                    Some(again) if on_path[again] => {
                        let members = path
                            .iter()
                            .map(|(member, _)| *member)
                            .skip_while(|member| *member != again)
                            .take(20)
                            .chain([again]);
                        let names: Vec<_> = members.map(|member| format!("`{}`", self.id(member))).collect();
                        let problem =
                            Problem::error(Code::Cycle, format!("the {edges} make a cycle: {}", names.join(" → ")));
                        return Some(problem.at(self.place(again)).cure("remove one of them"));
                    }
                    Some(other) => path.extend((!seen[other]).then(|| (other, next(other).iter()))),
                    None => path.pop().into_iter().for_each(|(member, _)| on_path[member] = false),
                }
            }
        }
        None
    }

    /// What a key refers to, if it is there and not empty.
    pub fn at(&self, fields: &Fields, key: &'static str) -> Option<usize> {
        self.find(&fields.name(key)?, fields.place_of(key), fields.reader.report)
    }
}
