//! What happens in a run.

use super::Bookmark;
use crate::model::{Entry, Millis, Point, Sound, Value, Variables};
use crate::source::{Code, Json, Problem};
use serde_json::json;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Event {
    /// When it was due, since the outermost run started.
    pub at: Millis,
    /// Whether a skip passed over it.
    pub skipped: bool,
    /// The innermost run at the time.
    pub run: Option<Arc<Entry>>,
    pub kind: EventKind,
}

#[derive(Clone)]
pub(crate) enum EventKind {
    Started,
    FadeInComplete {
        callback: String,
    },
    Line {
        speaker: String,
        text: String,
        callback: String,
    },
    Variable {
        name: String,
        value: Value,
    },
    Choices(Vec<String>),
    Chosen {
        index: usize,
        label: String,
    },
    Episode(String),
    /// With its actor's id and place, if it has one.
    Action {
        state: &'static str,
        kind: &'static str,
        actor: Option<(String, Point)>,
    },
    Beat {
        index: usize,
        instances: serde_json::Value,
    },
    Play(Sound),
    StopMusic {
        sound: Sound,
        fade: Millis,
    },
    Signal {
        name: String,
        params: serde_json::Value,
    },
    Warning(String),
    /// A run that another one started is over.
    NestedRunFinished,
    /// The whole playing is over, and has left these variables.
    OutermostRunFinished {
        variables: Variables,
    },
    /// A moment that a save can resume from. Only the `--save` file hears of it.
    Checkpoint(Box<Bookmark>),
    /// For Lua alone.
    Call(String),
    /// The voice stops, and with `sounds` so do they. For the mixer alone.
    Silence {
        sounds: bool,
    },
}

/// A Lua function to call, and what it is told.
#[derive(Clone)]
pub(crate) struct Callback {
    pub function: String,
    pub id: String,
    pub time: Millis,
    pub speaker: String,
    pub text: String,
    pub skipped: bool,
}

impl Event {
    fn id(&self) -> &str {
        self.run.as_ref().map_or("", |run| &run.id)
    }

    pub fn callback(&self) -> Option<Callback> {
        let (function, speaker, text) = match &self.kind {
            EventKind::FadeInComplete { callback } => (callback, "", ""),
            EventKind::Call(function) => (function, "", ""),
            EventKind::Line { speaker, text, callback } => (callback, speaker.as_str(), text.as_str()),
            _ => return None,
        };
        (!function.is_empty()).then(|| Callback {
            function: function.clone(),
            id: self.id().into(),
            time: self.at,
            speaker: speaker.into(),
            text: text.into(),
            skipped: self.skipped,
        })
    }

    pub fn warning(&self) -> Option<Problem> {
        if let EventKind::Warning(message) = &self.kind {
            Some(Problem::warning(Code::Playback, message))
        } else {
            None
        }
    }

    /// As users see it; nothing for what only the player's own parts hear of.
    pub fn to_json(&self) -> Option<serde_json::Value> {
        let audio = |action, sound: &Sound| json!({ "action": action, "channel": sound.channel.name(), "path": *sound.clip.written });
        let (name, fields) = match &self.kind {
            EventKind::Started => ("started", json!({ "id": self.id(), "kind": self.run.as_ref()?.kind.name() })),
            EventKind::FadeInComplete { callback } => {
                ("fade_in_complete", json!({ "id": self.id(), "callback": callback }))
            }
            EventKind::Line { speaker, text, callback } => {
                ("line", json!({ "speaker": speaker, "text": text, "callback": callback }))
            }
            EventKind::Variable { name, value } => ("variable", json!({ "name": name, "value": value.to_json() })),
            EventKind::Choices(options) => ("choices", json!({ "options": options })),
            EventKind::Chosen { index, label } => ("chosen", json!({ "index": index, "label": label })),
            EventKind::Episode(id) => ("episode", json!({ "id": id })),
            EventKind::Action { state, kind, actor: None } => ("action", json!({ "state": state, "kind": kind })),
            EventKind::Action { state, kind, actor: Some((actor, place)) } => {
                let [x, y] = [place.x, place.y].map(|pixels| Json::number((pixels * 1000.0).round() / 1000.0));
                ("action", json!({ "state": state, "kind": kind, "actor": actor, "x": x, "y": y }))
            }
            EventKind::Beat { index, instances } => ("beat", json!({ "index": index, "instances": instances })),
            EventKind::Play(sound) => ("audio", audio("play", sound)),
            EventKind::StopMusic { sound, .. } => ("audio", audio("stop", sound)),
            EventKind::Signal { name, params } => ("signal", json!({ "name": name, "params": params })),
            EventKind::Warning(message) => ("warning", json!({ "message": message })),
            EventKind::NestedRunFinished => ("finished", json!({ "id": self.id(), "skipped": self.skipped })),
            EventKind::OutermostRunFinished { variables } => {
                ("finished", json!({ "id": self.id(), "skipped": self.skipped, "variables": variables.to_json() }))
            }
            EventKind::Checkpoint(_) | EventKind::Call(_) | EventKind::Silence { .. } => return None,
        };
        let mut event = json!({ "event": name, "t": self.at.whole() });
        if let (Some(event), serde_json::Value::Object(fields)) = (event.as_object_mut(), fields) {
            event.extend(fields);
        }
        if self.skipped {
            event["skipped"] = true.into();
        }
        Some(event)
    }
}
