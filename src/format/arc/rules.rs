//! An arc's objects, first facts and events. They refer to predicates, objects and roles by index.

use super::written_literal::spell_fact;
use crate::model::World;
use crate::source::Place;
use std::collections::HashSet;

/// All that an arc says, apart from its instances.
pub(super) struct ArcRules {
    pub objects: Vec<ArcObject>,
    /// The name of each predicate.
    pub predicates: Vec<String>,
    /// The facts that are true before the first beat.
    pub first_facts: HashSet<ArcFact>,
    pub events: Vec<ArcEvent>,
}

/// Somebody or something that can take a role.
pub(super) struct ArcObject {
    pub name: String,
    /// The object's index in the cast.
    pub actor: usize,
}

/// A predicate with an object for each of its arguments.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ArcFact {
    pub predicate: usize,
    pub objects: Vec<usize>,
}

/// Something that can happen between any objects that take its roles.
pub(super) struct ArcEvent {
    pub name: String,
    pub roles: Vec<String>,
    pub tree_function: Option<TreeFunction>,
    /// The clauses that must all hold. A clause holds if one of its literals does.
    pub requires: Vec<Vec<LiteralPattern>>,
    pub effects: Vec<LiteralPattern>,
    /// Whether mending has found that the event's tree never ends, which makes it useless in a beat of its own.
    pub is_endless: bool,
    pub place: Place,
}

/// The Lua function that builds an event's tree.
pub(super) struct TreeFunction {
    pub name: String,
    /// Where the arc names the function.
    pub place: Place,
}

/// A literal about an event's roles, and about objects.
pub(super) struct LiteralPattern {
    pub is_true: bool,
    pub predicate: usize,
    pub arguments: Vec<PatternArgument>,
}

/// What a name between a literal's brackets stands for.
#[derive(Clone, Copy)]
pub(super) enum PatternArgument {
    Role(usize),
    Object(usize),
}

impl ArcRules {
    pub fn object_name(&self, object: usize) -> &str {
        &self.objects[object].name
    }

    pub fn first_world(&self) -> World {
        World(self.first_facts.iter().map(|fact| self.spell(fact)).collect())
    }

    fn spell(&self, fact: &ArcFact) -> String {
        let names: Vec<_> = fact.objects.iter().map(|object| self.object_name(*object)).collect();
        spell_fact(&self.predicates[fact.predicate], &names)
    }
}
