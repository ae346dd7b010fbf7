//! The background that a node shows, and the characters that it puts in slots.

use super::builder::StoryBuilder;
use super::scene_templates::SceneTemplate;
use crate::model::{Op, Staging, named};
use crate::source::{Code, Fields, Place, Problem, names};
use std::slice;

impl StoryBuilder<'_, '_> {
    pub(super) fn add_staging(&mut self, node: &Fields) {
        let template = self.template_ids.at(node, "sceneTemplateId");
        let slot_assignments = node.map("slotAssignments");

        if let Some(template) = template {
            if let Some(background) = &self.templates[template].background {
                self.out.add(Op::Stage(Staging::Background(Some(background.clone()))));
            }
            if !slot_assignments.is_empty() {
                self.out.add(Op::Stage(Staging::Clear));
            }
        }

        for (slot, json) in slot_assignments {
            let is_empty = json.is_null() || json.text() == Some("");
            if !is_empty && let Some(character) = node.reader.read::<String>(&slot, json) {
                self.put_in_slot(&character, &slot, template, node.reader.place(json));
            }
        }
    }

    fn put_in_slot(&mut self, character: &str, slot: &str, template: Option<usize>, place: Place) {
        // Without a template of its own, a node is still in the scene of an earlier one, which may be any.
        let templates = match template {
            Some(template) => slice::from_ref(&self.templates[template]),
            None => &self.templates,
        };
        let Some(position) = position_of_slot(slot, templates) else {
            self.lowering.report.add(unknown_slot(slot, templates).at(place));
            return;
        };

        let actor = self.find_or_add_actor(character, place);
        self.out.add(Op::Stage(Staging::Position(actor, Some(position))));
    }

    /// A character whom the cast lacks is warned of, and added without art.
    fn find_or_add_actor(&mut self, character: &str, place: Place) -> usize {
        let cast = &mut self.out.flow.cast;
        if let Some(actor) = cast.find(character) {
            return actor;
        }

        let message = format!("there is no character `{character}`, so a stand-in shows");
        let known = cast.actors().iter().map(|actor| actor.id.as_str());
        let hint = self.lowering.hints.give(|| Some(names::suggest(character, known.clone())));
        let cure = hint.unwrap_or_else(|| names::listed(known));
        self.lowering.report.add(Problem::warning(Code::UnknownId, message).at(place).cure(cure));
        cast.find_or_add(character)
    }
}

/// A slot is a name from one of the templates, or else the number of a position.
pub(super) fn position_of_slot(slot: &str, templates: &[SceneTemplate]) -> Option<u8> {
    let by_name = templates.iter().find_map(|template| named(&template.slots, slot).copied());
    by_name.or_else(|| slot.parse().ok().filter(|position| (1..=5).contains(position)))
}

fn unknown_slot(slot: &str, templates: &[SceneTemplate]) -> Problem {
    let known = templates.iter().flat_map(|template| &template.slots).map(|(name, _)| name.as_str());
    let message = format!("the scene template has no slot `{slot}`");
    Problem::error(Code::UnknownId, message).cure(names::suggest(slot, known))
}
