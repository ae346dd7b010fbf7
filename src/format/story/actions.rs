//! What a node does besides leading somewhere: assignments, the stage and events.

use super::{Reach, SCOPES, Story};
use crate::format::expression::ASSIGNMENT_SIGNS;
use crate::format::values::{Seconds, within};
use crate::model::{Assignment, Channel, Effect, Op, Operator, Sound, Staging, named};
use crate::source::{AssetKind, BadValue, Code, Fields, Json, Problem, names};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Operation {
    Set,
    By(Operator),
    Toggle,
}

pub(in crate::format) const OPERATIONS: [(&str, Operation); 5] = [
    ("set", Operation::Set),
    ("add", Operation::By(Operator::Add)),
    ("subtract", Operation::By(Operator::Subtract)),
    ("multiply", Operation::By(Operator::Multiply)),
    ("toggle", Operation::Toggle),
];

/// Makes a built-in event's step from its `params`.
type BuiltIn = fn(&mut Story, &Fields) -> Option<Op>;

const BUILT_IN: [(&str, BuiltIn); 9] = [
    ("play_bgm", |story, params| story.sound(params, "track", Channel::Music)),
    ("stop_bgm", |_, _| Some(Op::StopMusic)),
    ("play_sfx", |story, params| story.sound(params, "sound", Channel::Sound)),
    ("show_image", |story, params| {
        Some(Op::Stage(Staging::Image(story.lowering.art_at(params.require("image"), "image"))))
    }),
    ("hide_image", |_, _| Some(Op::Stage(Staging::Image(None)))),
    ("screen_effect", |_, params| {
        let length = params.get("duration").map_or(Effect::USUAL_LENGTH, |Seconds(length)| length);
        Some(Op::Effect(params.require("effect").named("effect", &Effect::NAMES)?, length))
    }),
    ("call", |story, params| Some(Op::Call(story.lowering.callback_at(params.require("function"), "function")))),
    ("wait", |_, params| params.require("duration").get("duration").map(|Seconds(length)| Op::Wait(length))),
    ("play_cutscene", |story, params| {
        Some(story.lowering.start(params.require("id").name("id")?, params.place_of("id")))
    }),
];

impl Story<'_, '_> {
    pub(super) fn assign(&mut self, owner: &Fields, key: &'static str) {
        let assignments: Vec<_> = owner.objects(key).filter_map(|fields| self.assignment(&fields)).collect();
        if !assignments.is_empty() {
            self.out.add(Op::Assign(assignments));
        }
    }

    fn assignment(&self, fields: &Fields) -> Option<Assignment> {
        fields.ignore(&["id"]);
        let (operation, text) = (
            fields.named("operation", &OPERATIONS).unwrap_or(Operation::Set),
            fields.name("expression").unwrap_or_default(),
        );
        let signed = ASSIGNMENT_SIGNS.iter().find_map(|(sign, operator)| Some((*operator, text.strip_prefix(sign)?)));
        let (operator, text) = match (operation, signed) {
            (Operation::Toggle, _) => (None, None),
            (Operation::Set, Some((operator, rest))) => (operator, Some(rest)),
            (Operation::Set, None) => (None, Some(&*text)),
            // An editor shows `add` as `+= 20`, and may save it so.
            (Operation::By(operator), signed) => (
                Some(operator),
                Some(signed.filter(|signed| signed.0 == Some(operator)).map_or(&*text, |signed| signed.1)),
            ),
        };
        let variable = self.variable(fields)?;
        let place = fields.place_of(if self.scope.get(&variable).is_some() { "expression" } else { "variableId" });
        self.lowering.report.keep(self.scope.assignment(&variable, operator, text, &place))
    }

    /// The full name of the variable that an assignment is to.
    fn variable(&self, fields: &Fields) -> Option<String> {
        let (reach, character) = (fields.named("scope", &SCOPES), fields.name("characterId"));
        let id = fields.require("variableId").name("variableId")?;
        let character = character
            .map(|id| self.out.flow.cast.find(&id).map_or(id, |actor| self.out.flow.cast.actors()[actor].id.clone()));
        let own = character.map(|character| format!("{character}.{id}"));
        match (reach, own, self.scope.get(&id)) {
            (Some(Reach::Character), Some(own), _) | (None, Some(own), None) => return Some(own),
            (None, Some(own), _) if self.scope.get(&own).is_some() => return Some(own),
            (Some(Reach::Character), None, _) if !id.contains('.') => _ = fields.require("characterId"),
            (Some(reach), _, Some(declared)) if declared.per_episode != (reach == Reach::Episode) => {
                fields.refuse(
                    "scope",
                    &format!("is not the one that `{id}` is declared with"),
                    "remove it, or change the declaration",
                );
            }
            _ => return Some(id),
        }
        None
    }

    pub(super) fn set_stage(&mut self, node: &Fields) {
        let (template, slots) = (self.template_ids.at(node, "sceneTemplateId"), node.map("slotAssignments"));
        if let Some(background) = template.and_then(|template| self.templates[template].background.clone()) {
            self.out.add(Op::Stage(Staging::Background(Some(background))));
        }
        if template.is_some() && !slots.is_empty() {
            self.out.add(Op::Stage(Staging::Clear));
        }
        for (slot, json) in slots.into_iter().filter(|(_, json)| !json.is_null() && json.text() != Some("")) {
            let (Some(character), place) = (node.reader.read::<String>(&slot, json), node.reader.place(json)) else {
                continue;
            };
            // Without a template of its own, a node is still in the scene of an earlier one.
            let mut slots = template
                .map_or(&self.templates[..], |template| &self.templates[template..=template])
                .iter()
                .map(|template| &template.slots);
            let known = slots.clone().flatten().map(|(name, _)| name.as_str());
            let Some(position) = slots
                .find_map(|slots| named(slots, &slot).copied())
                .or(slot.parse().ok().filter(|position| (1..=5).contains(position)))
            else {
                node.add(
                    Problem::error(Code::UnknownId, format!("the scene template has no slot `{slot}`"))
                        .at(place)
                        .cure(names::suggest(&slot, known)),
                );
                continue;
            };
            if self.out.flow.cast.find(&character).is_none() {
                let cure =
                    names::suggest(&character, self.out.flow.cast.actors().iter().map(|actor| actor.id.as_str()));
                node.add(
                    Problem::warning(
                        Code::UnknownId,
                        format!("there is no character `{character}`, so a stand-in shows"),
                    )
                    .at(place)
                    .cure(cure),
                );
            }
            let actor = self.out.flow.cast.find_or_add(&character);
            self.out.add(Op::Stage(Staging::Position(actor, Some(position))));
        }
    }

    pub(super) fn events(&mut self, node: &Fields) {
        for action in node.objects("eventActions") {
            action.ignore(&["id"]);
            let params = action.raw("params");
            let Some(name) = action.require("eventType").name("eventType") else { continue };
            let op = match BadValue::named(&name, &BUILT_IN) {
                Ok(built_in) => built_in(self, &action.object("params").unwrap_or_else(|| action.emptied())),
                Err(_) => {
                    self.lowering.advise_of_slip(&name, BUILT_IN.map(|event| event.0), action.place_of("eventType"));
                    Some(Op::Signal { name, params: params.map_or(serde_json::json!({}), Json::to_plain) })
                }
            };
            op.into_iter().for_each(|op| self.out.add(op));
        }
    }

    fn sound(&mut self, params: &Fields, key: &'static str, channel: Channel) -> Option<Op> {
        let (volume, looped) = (within(params, "volume", 0.0..=10.0), params.get("loop"));
        let usual = Sound::new(self.lowering.art_of(AssetKind::Sound, params.require(key), key)?, channel);
        Some(Op::Play(Sound {
            volume: volume.unwrap_or(usual.volume),
            looped: looped.unwrap_or(usual.looped),
            ..usual
        }))
    }
}
