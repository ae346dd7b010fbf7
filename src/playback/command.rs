//! One vocabulary for keys, Lua, the game and automatic input.

use crate::model::{Effect, Millis, Sound, SoundStop, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Something that the player is told to do.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Shows the rest of what is being typed, or else goes on from the line that has waited longest, if one waits.
    Confirm,
    /// The first half of `Confirm` alone. A replay gives the half that was meant, since words may type slower in it.
    ShowWhole,
    /// The second half alone.
    GoOn,
    /// Shows the next page of a waiting line that is too long for its box.
    TurnPage {
        /// Where in the plain text that page begins.
        first_byte: usize,
    },
    /// Takes one of the options that are shown, counting from 0.
    Choose(usize),
    /// Passes over the innermost run, up to its end or to the next choice.
    Skip(SkipSource),
    /// Finishes every run at once, with no fades and no further callbacks.
    Stop,
    /// Gives a variable a value.
    Set {
        name: String,
        value: Value,
    },
    /// Takes a variable away. One that a running story declares goes back to its default.
    Remove(String),
    Play(Arc<Sound>),
    StopSound(SoundStop),
    Effect {
        effect: Effect,
        length: Millis,
    },
    /// Tells the game something, in a `signal` event.
    Signal {
        name: String,
        params: serde_json::Value,
    },
    /// Puts a message into a `warning` event.
    Warn(String),
}

/// Who asks for a skip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum SkipSource {
    /// The person who is watching, whom `skippable: false` refuses.
    Gesture,
    /// The game, Lua or a replay, which is never refused.
    Program,
}
