//! What can be done on a scene's stage.

use super::{Line, Millis, Point};
use serde::{Deserialize, Serialize};

/// One thing that is done on the stage. Actors and targets are indices in the cast.
pub(crate) enum Action {
    /// The actor walks in a straight line.
    Move {
        actor: usize,
        to: Destination,
        /// The speed in stage pixels a second. Without one, the actor's own is used.
        speed: Option<f64>,
    },
    /// The actor turns to face the target.
    Turn {
        actor: usize,
        target: usize,
        /// The speed in radians a second.
        speed: f64,
    },
    /// The actor says a line. With no actor, the narrator does.
    Say {
        actor: Option<usize>,
        line: Box<Line>,
    },
    /// The actor plays their animation of this name.
    Animate {
        actor: usize,
        name: String,
        lasts: AnimationLength,
    },
    Wait(Millis),
    Camera(CameraMove),
    /// The cast's icon of this name is shown with the actor. With no name, the actor's icon is removed.
    Icon {
        actor: usize,
        name: Option<String>,
    },
    /// The game is told that the actor uses the target, in the way that `name` says.
    Use {
        actor: usize,
        target: usize,
        name: String,
    },
}

impl Action {
    /// The speed of a turn that gives none, in radians a second.
    pub const USUAL_TURN_SPEED: f64 = 2.0;

    /// The zoom that the action asks of the camera.
    pub fn zoom(&self) -> Option<f64> {
        match self {
            Self::Camera(camera_move) => camera_move.zoom,
            _ => None,
        }
    }
}

/// Where a move leads.
#[derive(Clone, Copy)]
pub(crate) enum Destination {
    /// The move ends at this point, in stage pixels.
    Point(Point),
    /// The move ends a little short of where this actor stood when it began.
    Actor(usize),
}

/// A move of the stage's camera. What it leaves out is as the move before it asked.
#[derive(Clone, Copy)]
pub(crate) struct CameraMove {
    pub target: Option<CameraTarget>,
    /// At 1 the view holds the whole stage.
    pub zoom: Option<f64>,
    pub length: Millis,
}

/// What the stage's camera keeps in the middle, as far as the stage's edges allow.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum CameraTarget {
    /// A point in stage pixels.
    Point(Point),
    /// This actor, wherever they go.
    Actor(usize),
}

/// How long the action of an animation takes.
#[derive(Clone, Copy)]
pub(crate) enum AnimationLength {
    /// The action takes one pass through the animation's frames.
    OnePass,
    For(Millis),
    /// The action takes no time, and the animation goes on until the actor's next one.
    Looping,
}
