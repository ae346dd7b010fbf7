//! How the player refers to an action on the stage, and what its events tell of one.

use crate::model::Point;
use serde::{Deserialize, Serialize};

/// Tells one action of a scene from the others. An action that begins later has a greater id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct ActionId(pub u64);

impl ActionId {
    pub const FIRST: Self = Self(0);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// The kinds of action that can take time, and so have events for their start and their end.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum ActionKind {
    Move,
    Turn,
    Animation,
    Dialogue,
    Wait,
    Camera,
}

impl ActionKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Turn => "turn",
            Self::Animation => "animation",
            Self::Dialogue => "dialogue",
            Self::Wait => "wait",
            Self::Camera => "camera",
        }
    }
}

/// What has just become of an action.
#[derive(Clone, Copy)]
pub(crate) enum ActionState {
    Started,
    /// The action ran to its end.
    Ended,
    /// The action was cut short.
    Stopped,
}

impl ActionState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Started => "start",
            Self::Ended => "end",
            Self::Stopped => "stopped",
        }
    }
}

/// An actor, and where they stand at the moment of an event.
#[derive(Clone)]
pub(crate) struct PlacedActor {
    pub id: String,
    /// Where the actor's feet are, in stage pixels.
    pub position: Point,
}
