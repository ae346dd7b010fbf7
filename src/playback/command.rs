//! One vocabulary for keys, Lua, the game and the stand-in.

use crate::model::{Effect, Millis, Sound, Value};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Confirm,
    /// Among the options shown, from 0.
    Choose(usize),
    /// A `gesture` is the player's own, which `skippable: false` refuses.
    Skip {
        gesture: bool,
    },
    /// Finishes every run at once, with no fades and no further callbacks.
    Stop,
    Set {
        name: String,
        value: Value,
    },
    Play(Sound),
    StopMusic {
        fade: Millis,
    },
    Effect {
        effect: Effect,
        length: Millis,
    },
    Signal {
        name: String,
        params: serde_json::Value,
    },
    Warn(String),
}
