//! Making a node's action from its `parameters`.
//!
//! Each reader looks at all of its keys before it gives up, so that every fault is reported at once.

use crate::format::ranges;
use crate::format::units::LONGEST_WAIT;
use crate::format::values::{seconds_at, within};
use crate::model::{
    Action, AnimationLength, CameraMove, CameraTarget, Cast, Destination, GraphNodeKind, Line, Millis, Pace, xy,
};
use crate::source::{Fields, Place};

/// A graph's cast, and the actors that its nodes mention.
pub(super) struct MentionedCast {
    pub cast: Cast,
    /// The index in the cast of each actor that is mentioned, in the order of the mentions.
    pub mentioned: Vec<usize>,
    /// Where each of those mentions is.
    pub places: Vec<Place>,
}

impl MentionedCast {
    pub fn new(cast: Cast) -> Self {
        Self { cast, mentioned: Vec::new(), places: Vec::new() }
    }

    /// An editor names an actor by a path: the cast is searched for all of it, and then for its last part.
    fn actor_at(&mut self, fields: &Fields, key: &'static str) -> Option<usize> {
        let path = fields.name(key)?;
        let last_part = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(&path);
        let actor = self.cast.find(&path).unwrap_or_else(|| self.cast.find_or_add(last_part));
        self.mentioned.push(actor);
        self.places.push(fields.place_of(key));
        Some(actor)
    }

    fn required_actor_at(&mut self, fields: &Fields, key: &'static str) -> Option<usize> {
        self.actor_at(fields.require(key), key)
    }
}

/// A node has no action if its kind only joins other nodes, or if its parameters are wrong.
pub(super) fn read_action(kind: GraphNodeKind, parameters: &Fields, cast: &mut MentionedCast) -> Option<Action> {
    match kind {
        GraphNodeKind::Entry | GraphNodeKind::Exit | GraphNodeKind::Parallel => None,
        GraphNodeKind::Wait => seconds_at(parameters.require("duration"), "duration", LONGEST_WAIT).map(Action::Wait),
        GraphNodeKind::Move => read_move(parameters, cast),
        GraphNodeKind::Turn => read_turn(parameters, cast),
        GraphNodeKind::Animation => read_animation(parameters, cast),
        GraphNodeKind::Dialogue => Some(read_dialogue(parameters, cast)),
        GraphNodeKind::Camera => Some(read_camera(parameters, cast)),
    }
}

fn read_move(parameters: &Fields, cast: &mut MentionedCast) -> Option<Action> {
    let coordinate = |key| within(parameters.require(key), key, ranges::STAGE_COORDINATE);
    let x = coordinate("target_x");
    let y = coordinate("target_y");
    let speed = within(parameters, "speed", ranges::ACTION_SPEED);
    let actor = cast.required_actor_at(parameters, "character");

    Some(Action::Move { actor: actor?, to: Destination::Point(xy(x?, y?)), speed })
}

fn read_camera(parameters: &Fields, cast: &mut MentionedCast) -> Action {
    Action::Camera(CameraMove {
        target: read_camera_target(parameters, cast),
        zoom: within(parameters, "zoom", ranges::STAGE_ZOOM),
        length: seconds_at(parameters, "duration", LONGEST_WAIT).unwrap_or_default(),
    })
}

/// An editor saves every field of a node, so the point is passed over when there is a character.
fn read_camera_target(parameters: &Fields, cast: &mut MentionedCast) -> Option<CameraTarget> {
    let x = within(parameters, "target_x", ranges::STAGE_COORDINATE);
    let y = within(parameters, "target_y", ranges::STAGE_COORDINATE);
    if let Some(actor) = cast.actor_at(parameters, "character") {
        return Some(CameraTarget::Actor(actor));
    }

    if x.is_some() || y.is_some() {
        parameters.require("target_x").require("target_y");
    }
    Some(CameraTarget::Point(xy(x?, y?)))
}

fn read_turn(parameters: &Fields, cast: &mut MentionedCast) -> Option<Action> {
    let actor = cast.required_actor_at(parameters, "character");
    let target = cast.required_actor_at(parameters, "target");
    let speed = within(parameters, "turn_speed", ranges::ACTION_SPEED).unwrap_or(Action::USUAL_TURN_SPEED);

    Some(Action::Turn { actor: actor?, target: target?, speed })
}

fn read_animation(parameters: &Fields, cast: &mut MentionedCast) -> Option<Action> {
    let name = parameters.require("animation_name").name("animation_name");
    let lasts = if parameters.or_default("loop") { AnimationLength::Looping } else { AnimationLength::OnePass };
    let actor = cast.required_actor_at(parameters, "character");

    Some(Action::Animate { actor: actor?, name: name?, lasts })
}

fn read_dialogue(parameters: &Fields, cast: &mut MentionedCast) -> Action {
    let pace = match seconds_at(parameters, "duration", LONGEST_WAIT) {
        Some(duration) if duration > Millis::ZERO => Pace::Timed(duration),
        _ => Pace::Confirm,
    };
    let actor = cast.actor_at(parameters, "character");
    let line = Line::plain(parameters.or_default("text"), pace, parameters.place_of("text"));

    Action::Say { actor, line: Box::new(line) }
}
