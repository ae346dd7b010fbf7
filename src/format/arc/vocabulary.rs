//! Reading the objects and literals of an arc, which turns their names into indices.

use super::rules::{ArcFact, ArcObject, LiteralPattern, PatternArgument};
use super::written_literal::WrittenLiteral;
use crate::format::node_ids::Ids;
use crate::model::Cast;
use crate::source::{Code, Json, Place, Problem, Reader, names};
use std::collections::HashMap;

/// The objects and predicates that an arc has named so far.
pub(super) struct ArcVocabulary<'a> {
    reader: Reader<'a>,
    object_ids: Ids,
    predicate_indices: HashMap<PredicateKey, usize>,
}

/// What tells one predicate from another: `at(a)` and `at(a, b)` are of two.
#[derive(PartialEq, Eq, Hash)]
struct PredicateKey {
    name: String,
    argument_count: usize,
}

impl<'a> ArcVocabulary<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        Self { reader, object_ids: Ids::new("object"), predicate_indices: HashMap::new() }
    }

    pub fn object_ids(&self) -> &Ids {
        &self.object_ids
    }

    /// The name of each predicate, by its index.
    pub fn into_predicate_names(self) -> Vec<String> {
        let mut names = vec![String::new(); self.predicate_indices.len()];
        for (key, index) in self.predicate_indices {
            names[index] = key.name;
        }
        names
    }

    /// Reads an item of `objects`, and adds it to the cast if that lacks it.
    pub fn read_object(&mut self, json: &Json, cast: &mut Cast) -> Option<ArcObject> {
        let name: String = self.reader.read("objects", json)?;
        let place = self.reader.place(json);
        if let Err(problem) = self.check_object_name(&name, cast) {
            self.reader.report.add(problem.at(place.clone()));
        }
        self.object_ids.add(name.clone(), place, self.reader.report);

        let actor = cast.find_or_add(&name);
        // Events speak of an object as the arc spells it.
        cast.actor_mut(actor).id.clone_from(&name);
        Some(ArcObject { name, actor })
    }

    fn check_object_name(&self, name: &str, cast: &Cast) -> Result<(), Problem> {
        if name.trim().is_empty() {
            return Err(Problem::error(Code::BadValue, "an object needs a name").cure("write the id of an actor"));
        }

        // The cast ignores case, so two objects that differ only in that would be one actor.
        let Some(actor) = cast.find(name) else { return Ok(()) };
        let other_name = &cast.actors()[actor].id;
        if other_name != name && self.object_ids.has(other_name) {
            let message = format!("the objects `{other_name}` and `{name}` would be one actor");
            return Err(Problem::error(Code::RepeatedId, message).cure("rename one of them; the cast ignores case"));
        }
        Ok(())
    }

    /// Reads an item of `world`. A negated one gives no fact, since whatever is not listed is false anyway.
    pub fn read_first_fact(&mut self, json: &Json) -> Option<ArcFact> {
        let pattern = self.read_pattern(json, &[])?;
        if !pattern.is_true {
            return None;
        }

        let objects = pattern.arguments.iter().filter_map(|argument| match argument {
            PatternArgument::Object(object) => Some(*object),
            PatternArgument::Role(_) => None,
        });
        Some(ArcFact { predicate: pattern.predicate, objects: objects.collect() })
    }

    pub fn read_clause(&mut self, json: &Json, roles: &[String]) -> Vec<LiteralPattern> {
        if self.reader.items(json).next().is_none() {
            let problem = Problem::error(Code::BadValue, "a clause with no fact in it can never hold")
                .at(self.reader.place(json))
                .cure("give it a fact, or remove it");
            self.reader.report.add(problem);
        }
        self.read_patterns(self.reader.items(json), roles)
    }

    /// Reads literals about objects and these roles. A faulty one is reported and left out.
    pub fn read_patterns<'j>(
        &mut self,
        items: impl Iterator<Item = &'j Json>,
        roles: &[String],
    ) -> Vec<LiteralPattern> {
        let mut patterns = Vec::new();
        for json in items {
            if let Some(pattern) = self.read_pattern(json, roles) {
                patterns.push(pattern);
            }
        }
        patterns
    }

    fn read_pattern(&mut self, json: &Json, roles: &[String]) -> Option<LiteralPattern> {
        let text: String = self.reader.read("fact", json)?;
        let place = self.reader.place(json);
        let Some(written) = WrittenLiteral::parse(&text) else {
            let problem = Problem::error(Code::BadValue, format!("`{text}` is no fact"))
                .at(place)
                .cure("write one like `allied(a, b)` or `!awake(guard)`");
            self.reader.report.add(problem);
            return None;
        };

        let mut arguments = Vec::new();
        for name in &written.arguments {
            arguments.push(self.find_argument(name, roles, &place)?);
        }

        let predicate = self.find_or_add_predicate(&written);
        Some(LiteralPattern { is_true: written.is_true, predicate, arguments })
    }

    /// A role hides an object of the same name. A name that is neither is reported.
    fn find_argument(&self, name: &str, roles: &[String], place: &Place) -> Option<PatternArgument> {
        if let Some(role) = roles.iter().position(|role| role == name) {
            return Some(PatternArgument::Role(role));
        }
        if roles.is_empty() || self.object_ids.has(name) {
            return self.object_ids.find(name, place.clone(), self.reader.report).map(PatternArgument::Object);
        }

        let problem =
            Problem::error(Code::UnknownId, format!("`{name}` is neither a role of this event nor an object"))
                .at(place.clone())
                .cure(names::suggest(name, roles.iter().map(String::as_str)));
        self.reader.report.add(problem);
        None
    }

    fn find_or_add_predicate(&mut self, written: &WrittenLiteral) -> usize {
        let key = PredicateKey { name: written.predicate.into(), argument_count: written.arguments.len() };
        let next_index = self.predicate_indices.len();
        *self.predicate_indices.entry(key).or_insert(next_index)
    }
}
