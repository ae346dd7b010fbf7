//! Events as users see them: one JSON object each.

use super::action::{ActionKind, ActionState, PlacedActor};
use super::sound_change::SoundChange;
use super::{Event, EventKind};
use crate::model::{FilledText, Millis, Speaker};
use crate::source::Json;
use serde_json::json;

impl Event {
    /// Gives nothing for an event that only the player's own parts hear of.
    pub fn to_json(&self) -> Option<serde_json::Value> {
        let (name, fields) = self.name_and_fields()?;

        let mut object = serde_json::Map::new();
        object.insert("event".into(), name.into());
        object.insert("t".into(), self.at.whole().into());
        if let serde_json::Value::Object(fields) = fields {
            object.extend(fields);
        }
        if self.skipped {
            object.insert("skipped".into(), true.into());
        }
        Some(object.into())
    }

    /// The event's name, and an object with the fields that are particular to its kind.
    fn name_and_fields(&self) -> Option<(&'static str, serde_json::Value)> {
        let id = self.run_id();
        Some(match &self.kind {
            EventKind::Started => ("started", json!({ "id": id, "kind": self.run.as_ref()?.kind.name() })),
            EventKind::Restored => {
                ("started", json!({ "id": id, "kind": self.run.as_ref()?.kind.name(), "restored": true }))
            }
            EventKind::FadeInComplete { callback } => ("fade_in_complete", json!({ "id": id, "callback": callback })),
            EventKind::Line { who, text, callback } => ("line", line_fields(who, text, callback)),
            EventKind::TimedCall(callback) => ("call", json!({ "callback": callback })),
            EventKind::Variable { name, value } => ("variable", json!({ "name": name, "value": value.to_json() })),
            EventKind::VariableRemoved(name) => ("variable", json!({ "name": name, "value": null })),
            EventKind::Choices(options) => {
                let options: Vec<_> = options.iter().map(|label| label.with_tags()).collect();
                ("choices", json!({ "options": options }))
            }
            EventKind::Chosen { index, label } => ("chosen", json!({ "index": index, "label": label.with_tags() })),
            EventKind::Episode(episode) => ("episode", json!({ "id": episode })),
            EventKind::Action { state, kind, actor } => ("action", action_fields(*state, *kind, actor.as_ref())),
            EventKind::Beat { index, instances } => ("beat", json!({ "index": index, "instances": instances })),
            EventKind::Sound(change) => ("audio", audio_fields(change)?),
            EventKind::Signal { name, params } => ("signal", json!({ "name": name, "params": params })),
            EventKind::Warning(message) => ("warning", json!({ "message": message })),
            EventKind::NestedRunFinished => ("finished", json!({ "id": id, "skipped": self.skipped })),
            EventKind::OutermostRunFinished { variables } => {
                ("finished", json!({ "id": id, "skipped": self.skipped, "variables": variables.to_json() }))
            }
            EventKind::Checkpoint(_) | EventKind::Call(_) => return None,
        })
    }
}

fn line_fields(who: &Speaker, text: &FilledText, callback: &str) -> serde_json::Value {
    json!({ "speaker": *who.shown_name, "text": text.with_tags(), "callback": callback, "plain": text.plain() })
}

fn action_fields(state: ActionState, kind: ActionKind, actor: Option<&PlacedActor>) -> serde_json::Value {
    let mut fields = json!({ "state": state.name(), "kind": kind.name() });
    if let Some(actor) = actor {
        fields["actor"] = actor.id.as_str().into();
        fields["x"] = to_three_decimals(actor.position.x);
        fields["y"] = to_three_decimals(actor.position.y);
    }
    fields
}

fn to_three_decimals(number: f64) -> serde_json::Value {
    Json::number((number * 1000.0).round() / 1000.0)
}

fn audio_fields(change: &SoundChange) -> Option<serde_json::Value> {
    let (action, sound, fade) = match change {
        SoundChange::Start { sound, fade, .. } | SoundChange::PlayOn { sound, fade, .. } => ("play", sound, fade),
        SoundChange::Stop { sound, fade, .. } => ("stop", sound, fade),
        SoundChange::GiveWay { .. } | SoundChange::WindKeys { .. } | SoundChange::Silence(_) => return None,
    };
    Some(json!({
        "action": action,
        "channel": sound.channel.name(),
        "path": *sound.clip.written,
        "volume": Json::number(sound.volume.at(Millis::ZERO)),
        "loop": sound.looping.is_some(),
        "fadeMs": fade.whole(),
    }))
}
