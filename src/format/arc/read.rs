//! Reading an arc's objects, world, events and instances.

use super::plan::{InstanceLink, PlannedInstance};
use super::rules::{ArcEvent, ArcRules, TreeFunction};
use super::vocabulary::ArcVocabulary;
use crate::format::node_ids::Ids;
use crate::model::Cast;
use crate::source::{Code, Fields, Json, Problem, Reader, names};
use std::collections::HashSet;

/// Gives the rules, and the instances in the order of the file. The objects are added to the cast.
pub(super) fn read(top: &Fields, cast: &mut Cast) -> (ArcRules, Vec<PlannedInstance>) {
    let reader = top.reader;
    let mut vocabulary = ArcVocabulary::new(reader);

    let mut objects = Vec::new();
    for json in top.items("objects") {
        if let Some(object) = vocabulary.read_object(json, cast) {
            objects.push(object);
        }
    }

    let mut first_facts = HashSet::new();
    for json in top.items("world") {
        if let Some(fact) = vocabulary.read_first_fact(json) {
            first_facts.insert(fact);
        }
    }

    let mut event_ids = Ids::new("event");
    let mut events = Vec::new();
    for (name, json) in top.map("events") {
        if let Some(fields) = reader.object(&name, json) {
            event_ids.add(name.clone(), fields.place(), reader.report);
            events.push(read_event(name, &fields, &mut vocabulary));
        }
    }

    let instance_reader = InstanceReader { reader, object_ids: vocabulary.object_ids(), event_ids, events: &events };
    let instances = instance_reader.read_all(top);

    let rules = ArcRules { objects, predicates: vocabulary.into_predicate_names(), first_facts, events };
    (rules, instances)
}

fn read_event(name: String, fields: &Fields, vocabulary: &mut ArcVocabulary) -> ArcEvent {
    let roles: Vec<String> = fields.list("roles");
    report_repeated_roles(&roles, fields);

    let mut requires = Vec::new();
    for clause in fields.items("requires") {
        requires.push(vocabulary.read_clause(clause, &roles));
    }
    let effects = vocabulary.read_patterns(fields.items("effects"), &roles);

    let tree_function = fields.name("tree").map(|name| TreeFunction { name, place: fields.place_of("tree") });
    ArcEvent { name, roles, tree_function, requires, effects, is_endless: false, place: fields.place() }
}

fn report_repeated_roles(roles: &[String], fields: &Fields) {
    let mut role_ids = Ids::new("role");
    for role in roles {
        role_ids.add(role.clone(), fields.place_of("roles"), fields.reader.report);
    }
}

/// Reads instances, once the objects and events that they name are known.
struct InstanceReader<'a> {
    reader: Reader<'a>,
    object_ids: &'a Ids,
    event_ids: Ids,
    events: &'a [ArcEvent],
}

impl InstanceReader<'_> {
    fn read_all(&self, top: &Fields) -> Vec<PlannedInstance> {
        let all_fields = top.objects_with_ids("instances");
        let ids = Ids::of_all("instance", &all_fields);

        let mut instances = Vec::new();
        for (index, fields) in all_fields.iter().enumerate() {
            if let Some(instance) = self.read_instance(index, fields, &ids) {
                instances.push(instance);
            }
        }

        // The edges come from the file, since an instance of an unknown event can be part of a cycle too.
        let earlier: Vec<_> = all_fields.iter().map(|fields| ids.all_at(fields, "after")).collect();
        if let Some(problem) = ids.cycle_problem(|instance| &earlier[instance], "`after` edges") {
            self.reader.report.add(problem);
        }
        instances
    }

    fn read_instance(&self, index: usize, fields: &Fields, ids: &Ids) -> Option<PlannedInstance> {
        let after = read_links(fields, "after", ids);
        let terminates = read_links(fields, "terminates", ids);
        let given_roles = fields.map("with");
        let event = self.event_ids.at(fields.require("event"), "event")?;

        Some(PlannedInstance {
            id: ids.id(index).into(),
            event,
            with: self.read_with(&given_roles, &self.events[event]),
            after,
            terminates,
            is_inserted: false,
            place: ids.place(index),
        })
    }

    /// The object in each of an event's roles. A role that is not given, or is `null`, stays open.
    fn read_with(&self, given_roles: &[(String, &Json)], event: &ArcEvent) -> Vec<Option<usize>> {
        let mut with = vec![None; event.roles.len()];
        for (role_name, json) in given_roles.iter().filter(|(_, json)| !json.is_null()) {
            if let Err(problem) = self.give_role(role_name, json, event, &mut with) {
                self.reader.report.add(problem.at(self.reader.place(json)));
            }
        }
        with
    }

    fn give_role(
        &self,
        role_name: &str,
        json: &Json,
        event: &ArcEvent,
        with: &mut [Option<usize>],
    ) -> Result<(), Problem> {
        let object = self.find_object(role_name, json);
        let Some(role) = event.roles.iter().position(|known| known == role_name) else {
            return Err(Problem::error(Code::UnknownId, format!("`{}` has no role `{role_name}`", event.name))
                .cure(names::suggest(role_name, event.roles.iter().map(String::as_str))));
        };

        if let Some(object) = object
            && with.contains(&Some(object))
        {
            let message = format!("`{}` has two roles in one instance", self.object_ids.id(object));
            return Err(Problem::error(Code::BrokenArc, message).cure("give one of them to another object"));
        }

        with[role] = object;
        Ok(())
    }

    fn find_object(&self, role_name: &str, json: &Json) -> Option<usize> {
        let name: String = self.reader.read(role_name, json)?;
        self.object_ids.find(&name, self.reader.place(json), self.reader.report)
    }
}

fn read_links(fields: &Fields, key: &'static str, ids: &Ids) -> Vec<InstanceLink> {
    let indices = ids.all_at(fields, key);
    indices.into_iter().map(|index| InstanceLink { id: ids.id(index).into(), index }).collect()
}
