//! What happens in a run.

use super::Bookmark;
use super::action::{ActionKind, ActionState, PlacedActor};
use super::sound_change::SoundChange;
use crate::model::{Entry, FilledText, Millis, Speaker, Value, Variables};
use crate::source::{Code, Problem};
use std::sync::Arc;

/// Something that happened, with its time and its run.
#[derive(Clone)]
pub(crate) struct Event {
    /// When the event was due, since the outermost run started.
    pub at: Millis,
    /// Whether a skip passed over the event.
    pub skipped: bool,
    /// The entry of the innermost run at the time.
    pub run: Option<Arc<Entry>>,
    pub kind: EventKind,
}

#[derive(Clone)]
pub(crate) enum EventKind {
    /// A run has started, whether it is the outermost or a nested one.
    Started,
    /// A run is open again, as a saved state had it.
    Restored,
    /// A layered cutscene's opening fades are over.
    FadeInComplete {
        /// The Lua function to call, or an empty text.
        callback: String,
    },
    /// A line begins.
    Line {
        who: Speaker,
        text: Arc<FilledText>,
        /// The Lua function to call, or an empty text.
        callback: String,
    },
    /// The time has come for a layered cutscene to call the Lua function of this name.
    TimedCall(String),
    /// A variable has been set.
    Variable {
        name: String,
        value: Value,
    },
    /// The game has taken away the variable of this name.
    VariableRemoved(String),
    /// A menu has opened, and shows these labels.
    Choices(Vec<Arc<FilledText>>),
    /// An option of the menu has been taken.
    Chosen {
        /// The option's place among those shown, from 0.
        index: usize,
        label: Arc<FilledText>,
    },
    /// A story has entered the episode with this id.
    Episode(String),
    /// An action on the stage has started, ended or been stopped.
    Action {
        state: ActionState,
        kind: ActionKind,
        /// Who acts. A wait and a narrator's line have no actor.
        actor: Option<PlacedActor>,
    },
    /// A beat of an arc begins.
    Beat {
        /// The beat's number, from 1.
        index: usize,
        /// A list with the id, the event and the roles of each of the beat's instances.
        instances: serde_json::Value,
    },
    Sound(SoundChange),
    /// The content has something to tell the game.
    Signal {
        name: String,
        params: serde_json::Value,
    },
    /// Something went wrong, and playback goes on.
    Warning(String),
    /// A run that another one started is over.
    NestedRunFinished,
    /// The whole playing is over, and has left these variables.
    OutermostRunFinished {
        variables: Variables,
    },
    /// A save could resume from this moment. Only the `--save` file hears of it.
    Checkpoint(Box<Bookmark>),
    /// A flow calls the Lua function of this name. Users do not see this event.
    Call(String),
}

/// A Lua function to call, and what it is told.
#[derive(Clone)]
pub(crate) struct Callback {
    pub function: String,
    /// The id of the run that calls the function.
    pub id: String,
    /// When the call was due, since the outermost run started.
    pub time: Millis,
    /// The speaker of the line that calls the function. Like `text`, it is empty if no line does.
    pub speaker: String,
    pub text: String,
    /// Whether a skip is passing over the call.
    pub skipped: bool,
}

impl Event {
    pub(super) fn run_id(&self) -> &str {
        self.run.as_ref().map_or("", |run| &run.id)
    }

    /// The Lua function that this event calls, if it calls one.
    pub fn callback(&self) -> Option<Callback> {
        match &self.kind {
            EventKind::FadeInComplete { callback } | EventKind::TimedCall(callback) | EventKind::Call(callback) => {
                self.call_of(callback, "", "")
            }
            // Lua gets the source's words, so that no story takes another way in another language.
            EventKind::Line { who, text, callback } if !callback.is_empty() => {
                self.call_of(callback, &who.name, &text.source().with_tags())
            }
            _ => None,
        }
    }

    fn call_of(&self, function: &str, speaker: &str, text: &str) -> Option<Callback> {
        if function.is_empty() {
            return None;
        }
        Some(Callback {
            function: function.into(),
            id: self.run_id().into(),
            time: self.at,
            speaker: speaker.into(),
            text: text.into(),
            skipped: self.skipped,
        })
    }

    /// The problem to print, if this event is a warning.
    pub fn warning(&self) -> Option<Problem> {
        match &self.kind {
            EventKind::Warning(message) => Some(Problem::warning(Code::Playback, message)),
            _ => None,
        }
    }
}
