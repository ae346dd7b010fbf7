//! Reading an arc's objects, world, events and instances.

use super::plan::{Argument, Draft, Event, Pattern, Rules, Written};
use crate::format::node_ids::Ids;
use crate::model::Cast;
use crate::source::{Code, Fields, Json, Problem, Reader, names};
use std::collections::HashMap;

struct Vocabulary<'a> {
    reader: Reader<'a>,
    objects: Ids,
    /// By name and number of arguments.
    predicates: HashMap<(String, usize), usize>,
}

pub(super) fn read(top: &Fields, cast: &mut Cast) -> (Rules, Vec<Draft>) {
    let (reader, mut rules) = (top.reader, Rules::default());
    let mut words = Vocabulary { reader, objects: Ids::new("object"), predicates: HashMap::new() };
    for (json, name) in top.items("objects").filter_map(|json| Some((json, reader.read::<String>("objects", json)?))) {
        let fault = words.misnamed(&name, cast);
        reader.report.extend(fault.map(|problem| problem.at(reader.place(json))));
        words.objects.add(name.clone(), reader.place(json), reader.report);
        let actor = cast.find_or_add(&name);
        // Events speak of an object as the arc spells it.
        cast.actor_mut(actor).id.clone_from(&name);
        rules.objects.push((name, actor));
    }
    for fact in
        top.items("world").filter_map(|json| words.pattern(json, &[])).filter(|fact| fact.is_true).collect::<Vec<_>>()
    {
        let objects = fact.arguments.iter().map(|(Argument::Object(object) | Argument::Role(object))| *object);
        rules.world.insert((fact.predicate, objects.collect()));
    }
    let mut events = Ids::new("event");
    for (name, fields) in
        top.map("events").into_iter().filter_map(|(name, json)| Some((name.clone(), reader.object(&name, json)?)))
    {
        events.add(name.clone(), fields.place(), reader.report);
        rules.events.push(words.event(name, &fields));
    }
    let instances: Vec<_> = top.objects("instances").collect();
    let ids = Ids::of_all("instance", &instances);
    let draft = |(index, fields): (usize, &Fields)| {
        let [after, terminates] = ["after", "terminates"]
            .map(|key| ids.all_at(fields, key).into_iter().map(|other| (ids.id(other).to_owned(), other)).collect());
        let (given, event) = (fields.map("with"), events.at(fields.require("event"), "event")?);
        Some(Draft {
            id: ids.id(index).into(),
            event,
            with: words.with(&given, &rules.events[event]),
            after,
            terminates,
            inserted: false,
            place: ids.place(index),
        })
    };
    let drafts: Vec<_> = instances.iter().enumerate().filter_map(draft).collect();
    let earlier: Vec<Vec<_>> = instances.iter().map(|fields| ids.all_at(fields, "after")).collect();
    reader.report.extend(ids.cycle(|instance| &earlier[instance], "`after` edges"));
    rules.predicates = vec![String::new(); words.predicates.len()];
    words.predicates.into_iter().for_each(|((name, _), index)| rules.predicates[index] = name);
    (rules, drafts)
}

impl Vocabulary<'_> {
    /// The cast ignores case, so two objects that differ only in that would be one actor.
    fn misnamed(&self, object: &str, cast: &Cast) -> Option<Problem> {
        if object.trim().is_empty() {
            return Some(Problem::error(Code::BadValue, "an object needs a name").cure("write the id of an actor"));
        }
        let twin = &cast.actors()[cast.find(object)?].id;
        (twin != object && self.objects.has(twin)).then(|| {
            Problem::error(Code::RepeatedId, format!("the objects `{twin}` and `{object}` would be one actor"))
                .cure("rename one of them; the cast ignores case")
        })
    }

    fn clause(&mut self, json: &Json, roles: &[String]) -> Vec<Pattern> {
        let reader = self.reader;
        if reader.items(json).next().is_none() {
            let problem = Problem::error(Code::BadValue, "a clause with no fact in it can never hold");
            reader.report.add(problem.at(reader.place(json)).cure("give it a fact, or remove it"));
        }
        reader.items(json).filter_map(|json| self.pattern(json, roles)).collect()
    }

    fn pattern(&mut self, json: &Json, roles: &[String]) -> Option<Pattern> {
        let (text, place, report) =
            (self.reader.read::<String>("fact", json)?, self.reader.place(json), self.reader.report);
        let malformed = || {
            Problem::error(Code::BadValue, format!("`{text}` is no fact"))
                .at(place.clone())
                .cure("write one like `allied(a, b)` or `!awake(guard)`")
        };
        let Written { is_true, predicate, names } = report.keep(Written::read(&text).ok_or_else(malformed))?;
        let argument = |name: &&str| match roles.iter().position(|role| role == name) {
            Some(role) => Some(Argument::Role(role)),
            None if roles.is_empty() || self.objects.has(name) => {
                self.objects.find(name, place.clone(), report).map(Argument::Object)
            }
            None => {
                let problem =
                    Problem::error(Code::UnknownId, format!("`{name}` is neither a role of this event nor an object"));
                report.keep(Err(problem.at(place.clone()).cure(names::suggest(name, roles.iter().map(String::as_str)))))
            }
        };
        let (arguments, fresh) = (names.iter().map(argument).collect::<Option<_>>()?, self.predicates.len());
        Some(Pattern {
            is_true,
            predicate: *self.predicates.entry((predicate.into(), names.len())).or_insert(fresh),
            arguments,
        })
    }

    fn event(&mut self, name: String, fields: &Fields) -> Event {
        let (roles, reader): (Vec<String>, _) = (fields.list("roles"), self.reader);
        let mut distinct = Ids::new("role");
        roles.iter().for_each(|role| distinct.add(role.clone(), fields.place_of("roles"), reader.report));
        Event {
            requires: fields.items("requires").map(|json| self.clause(json, &roles)).collect(),
            effects: fields.items("effects").filter_map(|json| self.pattern(json, &roles)).collect(),
            tree: fields.name("tree").map(|function| (function, fields.place_of("tree"))),
            is_endless: false,
            place: fields.place(),
            name,
            roles,
        }
    }

    fn with(&self, given: &[(String, &Json)], event: &Event) -> Vec<Option<usize>> {
        let (mut with, report) = (vec![None; event.roles.len()], self.reader.report);
        for (role, json) in given.iter().filter(|(_, json)| !json.is_null()) {
            let place = self.reader.place(json);
            let object =
                self.reader.read::<String>(role, json).and_then(|name| self.objects.find(&name, place.clone(), report));
            match event.roles.iter().position(|known| known == role) {
                Some(_) if object.is_some() && with.contains(&object) => {
                    let message =
                        format!("`{}` has two roles in one instance", self.objects.id(object.unwrap_or_default()));
                    report.add(
                        Problem::error(Code::BrokenArc, message).at(place).cure("give one of them to another object"),
                    );
                }
                Some(role) => with[role] = object,
                None => {
                    let problem = Problem::error(Code::UnknownId, format!("`{}` has no role `{role}`", event.name));
                    report.add(problem.at(place).cure(names::suggest(role, event.roles.iter().map(String::as_str))));
                }
            }
        }
        with
    }
}
