//! A story as a whole: first what its episodes share, and then the episodes.

use super::builder::StoryBuilder;
use super::editor_keys::EDITOR_KEYS;
use super::episode_files::{self, EpisodeSource};
use super::scene_templates::SceneTemplate;
use super::variables::declare_variables;
use crate::format::cast;
use crate::format::flow_builder::FlowBuilder;
use crate::format::lowering::{Heading, Lowering};
use crate::format::node_ids::Ids;
use crate::model::{Body, Cast, EntryKind, Label, Part};
use crate::source::Fields;
use std::sync::Arc;

pub(in crate::format) fn lower(top: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    let heading = Heading::of_whole_file(&top, "id", EntryKind::Story);
    let body = read_story(top, lowering);
    lowering.end_entry(heading, body);
}

/// This takes the fields by value, so that the warnings of unknown keys come before the entry is ended.
fn read_story(top: Fields, lowering: &mut Lowering) -> Body {
    top.ignore(&EDITOR_KEYS);
    top.ignore(&["name", "description"]);

    let mut out = FlowBuilder::default();
    out.flow.cast = cast::read(Some(&top), lowering);
    let character_ids = read_characters(&top, &mut out.flow.cast, lowering);
    lowering.name_uses.set_cast(&out.flow.cast);

    let sources = episode_files::read_all(&top, lowering).unwrap_or_default();
    let episodes: Vec<_> = sources.iter().filter_map(|source| source.fields(top.reader)).collect();
    let scope = declare_variables([&top].into_iter().chain(&episodes), &character_ids);

    let episode_ids = read_episode_ids(&sources, &episodes);
    add_parts(&episodes, &episode_ids, &mut out);
    let start = start_of_story(&top, &episode_ids, &mut out);

    let template_fields = top.objects_with_ids("sceneTemplates");
    let template_ids = Ids::of_all("scene template", &template_fields);
    let templates = template_fields.into_iter().map(|fields| SceneTemplate::read(&fields, lowering)).collect();

    let mut builder = StoryBuilder { lowering, out, scope, episode_ids, template_ids, templates };
    for (part, episode) in episodes.into_iter().enumerate() {
        builder.add_episode(part, &episode);
    }

    let mut flow = builder.out.flow;
    flow.variables = builder.scope.into_declarations();
    Body::Flow(Arc::new(flow), start)
}

/// Adds the story's characters to its cast, and returns the ids of those who have character variables.
/// They are the story's characters, or the whole cast if it lists none.
fn read_characters(top: &Fields, cast: &mut Cast, lowering: &mut Lowering) -> Vec<String> {
    let characters = top.objects_with_ids("characters");
    if characters.is_empty() {
        return cast.actors().iter().map(|actor| actor.id.clone()).collect();
    }

    let ids = Ids::of_all("character", &characters);
    for (index, fields) in characters.iter().enumerate() {
        fields.ignore(&EDITOR_KEYS);
        fields.ignore(&["description"]);

        let actor_index = cast.find_or_add(ids.id(index));
        let actor = cast.actor_mut(actor_index);
        // The cast may spell the id in another case, and variables are named by the story's spelling.
        actor.id = ids.id(index).into();
        cast::update_actor(actor, fields, lowering);
    }

    (0..characters.len()).map(|index| ids.id(index).into()).collect()
}

fn read_episode_ids(sources: &[EpisodeSource], episodes: &[Fields]) -> Ids {
    let mut ids = Ids::new("episode");
    for (source, fields) in sources.iter().zip(episodes) {
        ids.add(source.id(fields), fields.place_of("id"), fields.reader.report);
    }
    ids
}

/// Gives each episode its part before any is lowered, since an episode may lead to a later one.
fn add_parts(episodes: &[Fields], episode_ids: &Ids, out: &mut FlowBuilder) {
    for (index, episode) in episodes.iter().enumerate() {
        let id = episode_ids.id(index).to_owned();
        let name = episode.name("name").unwrap_or_else(|| id.clone());
        let description = episode.or_default("description");
        let start = out.new_label();
        out.flow.parts.push(Part { id, name, description, start });
    }
}

/// A story starts with the episode that it names, or else with its first. With no episode, it ends at once.
fn start_of_story(top: &Fields, episode_ids: &Ids, out: &mut FlowBuilder) -> Label {
    if out.flow.parts.is_empty() {
        top.ignore(&["startEpisodeId"]);
        return out.new_label();
    }

    let first_episode = episode_ids.at(top, "startEpisodeId").unwrap_or(0);
    out.flow.parts[first_episode].start
}
