//! A behaviour tree as a script built it, out of Lua but not yet checked against an arc.

use crate::model::{Millis, Point};

/// A tree made with the functions of `trees.lua`. Its actors are the ids of objects.
pub(crate) enum LuaTree {
    Sequence(Vec<LuaTree>),
    Selector(Vec<LuaTree>),
    Parallel(Vec<LuaTree>),
    Race(Vec<LuaTree>),
    /// Without `times`, the child repeats until it is stopped.
    Loop {
        child: Box<LuaTree>,
        times: Option<u64>,
    },
    /// The literal is as the script wrote it, such as `!awake(guard)`.
    Holds {
        literal: String,
    },
    /// An actor uses another, and plays the gesture of that name.
    Use {
        actor: String,
        target: String,
        name: String,
    },
    Act(LuaAction),
    /// A table of an unknown kind, or one that lacks something that its kind needs.
    Malformed {
        kind: String,
    },
    /// A table with an actor, a target or children that `node` has no use for. They never play, but must be valid.
    Altered {
        node: Box<LuaTree>,
        actor_ids: Vec<String>,
        unused_children: Vec<LuaTree>,
    },
}

/// A leaf of a `LuaTree` that is one action on the stage.
pub(crate) enum LuaAction {
    Wait(Millis),
    GoToActor {
        actor: String,
        target: String,
    },
    GoToPoint {
        actor: String,
        point: Point,
    },
    TurnTo {
        actor: String,
        target: String,
    },
    Say {
        actor: Option<String>,
        text: String,
        length: Option<Millis>,
    },
    Gesture {
        actor: String,
        name: String,
        length: Option<Millis>,
    },
    /// Without a `name`, the actor's icon is taken away.
    Icon {
        actor: String,
        name: Option<String>,
    },
    Camera {
        target: Option<LuaCameraTarget>,
        zoom: Option<f64>,
        length: Millis,
    },
}

/// What a script points the camera at.
pub(crate) enum LuaCameraTarget {
    Point(Point),
    Actor(String),
}
