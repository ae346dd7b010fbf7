//! An arc while it is being worked out. Predicates, objects, events and roles are indices.

use crate::model::{Literal, World};
use crate::source::Place;
use std::collections::HashSet;

#[derive(Default)]
pub(super) struct Rules {
    /// Each with its actor in the cast.
    pub objects: Vec<(String, usize)>,
    pub predicates: Vec<String>,
    /// The facts that are true before the first beat.
    pub world: HashSet<(usize, Vec<usize>)>,
    pub events: Vec<Event>,
}

pub(super) struct Event {
    pub name: String,
    pub roles: Vec<String>,
    /// The Lua function that builds its tree.
    pub tree: Option<(String, Place)>,
    pub requires: Vec<Vec<Pattern>>,
    pub effects: Vec<Pattern>,
    /// Whether mending has found that its tree never ends, which makes it useless in a beat of its own.
    pub is_endless: bool,
    pub place: Place,
}

/// A literal about roles and objects.
pub(super) struct Pattern {
    pub is_true: bool,
    pub predicate: usize,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Copy)]
pub(super) enum Argument {
    Role(usize),
    Object(usize),
}

/// An instance whose roles may still be open.
#[derive(Clone)]
pub(super) struct Draft {
    pub id: String,
    pub event: usize,
    /// An object for each role.
    pub with: Vec<Option<usize>>,
    /// Ids, each with its index in the file.
    pub after: Vec<(String, usize)>,
    pub terminates: Vec<(String, usize)>,
    /// Whether mending put it in.
    pub inserted: bool,
    pub place: Place,
}

/// Beats of drafts.
pub(super) type Plan = Vec<Vec<Draft>>;

impl Draft {
    pub fn object(&self, argument: Argument) -> Option<usize> {
        match argument {
            Argument::Role(role) => self.with[role],
            Argument::Object(object) => Some(object),
        }
    }
}

impl Rules {
    pub fn fact<'a>(&self, predicate: usize, names: impl Iterator<Item = &'a str>) -> String {
        Written::spelt(&self.predicates[predicate], &names.collect::<Vec<_>>())
    }

    pub fn first_world(&self) -> World {
        let fact = |(predicate, objects): &(usize, Vec<usize>)| {
            self.fact(*predicate, objects.iter().map(|object| self.objects[*object].0.as_str()))
        };
        World(self.world.iter().map(fact).collect())
    }

    /// An open role stays as its own name.
    pub fn literal(&self, pattern: &Pattern, draft: &Draft) -> Literal {
        let name = |argument: &Argument| match (draft.object(*argument), argument) {
            (None, Argument::Role(role)) => self.events[draft.event].roles[*role].as_str(),
            (object, _) => &self.objects[object.unwrap_or_default()].0,
        };
        Literal { fact: self.fact(pattern.predicate, pattern.arguments.iter().map(name)), is_true: pattern.is_true }
    }
}

/// A literal as people write it: `!allied(ann, bob)`, or just `alarm`.
pub(super) struct Written<'a> {
    pub is_true: bool,
    pub predicate: &'a str,
    pub names: Vec<&'a str>,
}

impl<'a> Written<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        let (is_true, text) = text.trim().strip_prefix('!').map_or((true, text.trim()), |rest| (false, rest.trim()));
        let (predicate, inside) = match text.split_once('(') {
            Some((predicate, rest)) => (predicate.trim(), rest.strip_suffix(')')?.trim()),
            None => (text, ""),
        };
        let names: Vec<_> = inside.split(',').map(str::trim).filter(|_| !inside.is_empty()).collect();
        let is_name = |name: &&str| !name.is_empty() && !name.contains(['(', ')', ',', '!', '|', '&']);
        (is_name(&predicate) && !predicate.contains(' ') && names.iter().all(is_name)).then_some(Self {
            is_true,
            predicate,
            names,
        })
    }

    /// The one spelling of a fact.
    pub fn spelt(predicate: &str, names: &[&str]) -> String {
        if names.is_empty() { predicate.into() } else { format!("{predicate}({})", names.join(", ")) }
    }
}
