//! Story graphs: episodes of nodes, as an editor saves them.

mod actions;
mod nodes;
mod ports;

pub(super) use actions::OPERATIONS;
pub(super) use nodes::TYPES;

use super::cast;
use super::expression::Scope;
use super::flow_builder::FlowBuilder;
use super::lowering::{Heading, Lowering};
use super::node_ids::Ids;
use super::values::within_json;
use crate::model::{Body, Declaration, EntryKind, Expression, Part, Value};
use crate::source::{Asset, Fields};
use std::sync::Arc;

/// Fields that only an editor cares for.
pub(super) const EDITORS_OWN: [&str; 6] = ["id", "position", "folderId", "metadata", "note", "title"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Global,
    Episode,
    Character,
}

pub(super) const SCOPES: [(&str, Reach); 3] =
    [("global", Reach::Global), ("episode", Reach::Episode), ("character", Reach::Character)];

struct Template {
    background: Option<Asset>,
    slots: Vec<(String, u8)>,
}

struct Story<'a, 'b> {
    lowering: &'a mut Lowering<'b>,
    out: FlowBuilder,
    scope: Scope,
    episodes: Ids,
    template_ids: Ids,
    templates: Vec<Template>,
}

pub(super) fn lower(top: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    let heading = Heading::or_file(&top, "id", EntryKind::Story);
    let body = story(top, lowering);
    lowering.end_entries([(heading, body)]);
}

fn story(top: Fields, lowering: &mut Lowering) -> Body {
    top.ignore(&EDITORS_OWN);
    top.ignore(&["name", "description"]);
    let mut out = FlowBuilder::default();
    out.flow.cast = cast::read(Some(&top), lowering);
    let scope = variables(&top, &characters(&top, &mut out, lowering));
    let (episodes, templates): (Vec<_>, Vec<_>) =
        (top.objects("episodes").collect(), top.objects("sceneTemplates").collect());
    let (episode_ids, template_ids) = (Ids::of_all("episode", &episodes), Ids::of_all("scene template", &templates));
    for (index, episode) in episodes.iter().enumerate() {
        let (id, start) = (episode_ids.id(index).to_owned(), out.label());
        out.flow.parts.push(Part {
            name: episode.name("name").unwrap_or(id.clone()),
            description: episode.or_default("description"),
            id,
            start,
        });
    }
    if episodes.is_empty() {
        top.refuse("episodes", "is empty", "add an episode with a start node");
    }
    let first = out.flow.parts.get(episode_ids.at(&top, "startEpisodeId").unwrap_or(0)).map(|part| part.start);
    let start = first.unwrap_or_else(|| out.label());
    let templates = templates.into_iter().map(|fields| template(&fields, lowering)).collect();
    let mut story = Story { lowering, out, scope, episodes: episode_ids, template_ids, templates };
    episodes.into_iter().enumerate().for_each(|(index, fields)| story.episode(index, &fields));
    story.out.flow.variables = story.scope.into_declarations();
    Body::Flow(Arc::new(story.out.flow), start)
}

/// The ids of those who have character variables: the story's characters, or else its cast.
fn characters(top: &Fields, out: &mut FlowBuilder, lowering: &mut Lowering) -> Vec<String> {
    let characters: Vec<_> = top.objects("characters").collect();
    let ids = Ids::of_all("character", &characters);
    for (index, fields) in characters.iter().enumerate() {
        fields.ignore(&EDITORS_OWN);
        fields.ignore(&["description"]);
        let actor = out.flow.cast.find_or_add(ids.id(index));
        out.flow.cast.actor_mut(actor).id = ids.id(index).into();
        cast::actor(out.flow.cast.actor_mut(actor), fields, lowering);
    }
    match characters.len() {
        0 => out.flow.cast.actors().iter().map(|actor| actor.id.clone()).collect(),
        count => (0..count).map(|index| ids.id(index).into()).collect(),
    }
}

fn variables(top: &Fields, characters: &[String]) -> Scope {
    let mut scope = Scope::default();
    for fields in top.objects("variables") {
        fields.ignore(&EDITORS_OWN);
        fields.ignore(&["name", "description"]);
        let (reach, default) = (
            fields.named("scope", &SCOPES).unwrap_or(Reach::Global),
            fields.get("default").unwrap_or(Value::Number(0.0)),
        );
        let Some(id) = fields.require("id").name("id") else { continue };
        let names = if reach == Reach::Character {
            characters.iter().map(|character| format!("{character}.{id}")).collect()
        } else {
            vec![id]
        };
        for name in names {
            let declaration = Declaration {
                name,
                default: default.clone(),
                per_episode: reach == Reach::Episode,
                place: fields.place_of("id"),
            };
            fields.reader.report.keep(scope.declare(declaration));
        }
    }
    scope
}

fn template(fields: &Fields, lowering: &mut Lowering) -> Template {
    fields.ignore(&EDITORS_OWN);
    fields.ignore(&["name"]);
    let slot = |(name, json): (String, _)| {
        within_json(fields.reader, &name, json, 1.0..=5.0).map(|position| (name, position.round() as u8))
    };
    Template {
        background: lowering.art_at(fields, "background"),
        slots: fields.map("slots").into_iter().filter_map(slot).collect(),
    }
}

impl Story<'_, '_> {
    /// Nothing where the key is missing or empty, or its condition is wrong.
    fn condition(&self, fields: &Fields, key: &'static str) -> Option<Expression> {
        self.lowering.report.keep(self.scope.condition(&fields.name(key)?, &fields.place_of(key)))
    }
}
