//! An actor on the stage. Where they are is a function of the time, so it is the same at any frame rate.

use super::action::ActionId;
use super::tween::Tween;
use crate::model::{Millis, Point};
use serde::{Deserialize, Serialize};

/// Two points that are closer than this have no direction between them.
const SHORTEST_WAY: f64 = 1e-9;

/// An actor on a scene's stage. Times are on the scene's own clock.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Figure {
    /// The actor's index in the cast.
    pub actor: usize,
    /// The name of the icon that is shown with the actor.
    pub icon: Option<String>,
    position: Tween<Point>,
    /// The direction that the actor faces, in degrees clockwise from the right.
    facing: Tween<f64>,
    /// The animation of an action that is under way.
    action_animation: Option<ActionAnimation>,
    /// An animation that outlasts its action, because it loops or holds its last frame.
    lasting_animation: Option<PlayingAnimation>,
}

/// An animation that is under way.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PlayingAnimation {
    pub name: String,
    /// When the animation began.
    pub since: Millis,
    /// Whether the animation stays on its last frame, rather than starting again.
    pub holds: bool,
}

/// An animation, and the action that it ends with.
#[derive(Clone, Serialize, Deserialize)]
struct ActionAnimation {
    action: ActionId,
    animation: PlayingAnimation,
}

/// The direction from one point to another, in degrees clockwise from the right.
fn bearing(from: Point, to: Point) -> Option<f64> {
    let way = to - from;
    (way.length() > SHORTEST_WAY).then(|| way.y.atan2(way.x).to_degrees())
}

impl Figure {
    pub(super) fn new(actor: usize, position: Point, facing: f64) -> Self {
        Self {
            actor,
            icon: None,
            position: Tween::constant(position, Millis::ZERO),
            facing: Tween::constant(facing, Millis::ZERO),
            action_animation: None,
            lasting_animation: None,
        }
    }

    /// Where the actor's feet are, in stage pixels.
    pub fn position(&self, time: Millis) -> Point {
        self.position.value_at(time)
    }

    /// The direction that the actor faces, in degrees clockwise from the right.
    pub fn facing(&self, time: Millis) -> f64 {
        self.facing.value_at(time)
    }

    /// When the actor's latest walk ends, or ended.
    pub fn arrival(&self) -> Millis {
        self.position.until
    }

    /// Whether the actor is walking or turning.
    pub fn is_moving(&self, time: Millis) -> bool {
        let still_from = self.position.until.max(self.facing.until);
        !still_from.is_due(time)
    }

    /// The animation that an action has asked for.
    pub fn requested_animation(&self) -> Option<&PlayingAnimation> {
        self.animation_of_action().or(self.lasting_animation.as_ref())
    }

    fn animation_of_action(&self) -> Option<&PlayingAnimation> {
        self.action_animation.as_ref().map(|playing| &playing.animation)
    }

    /// The animations that suit this moment, the best first.
    pub fn animations(&self, time: Millis) -> impl Iterator<Item = PlayingAnimation> {
        let looping = |name: &str, since| PlayingAnimation { name: name.into(), since, holds: false };
        let is_walking = !self.position.until.is_due(time);

        let best_first = [
            self.animation_of_action().cloned(),
            is_walking.then(|| looping("walk", self.position.since)),
            self.lasting_animation.clone(),
            Some(looping("idle", Millis::ZERO)),
        ];
        best_first.into_iter().flatten()
    }

    /// Sets off towards `aim`, to stop `gap` short of it, and gives how long that takes. `speed` is in pixels a second.
    pub(super) fn start_walk(&mut self, aim: Point, gap: f64, speed: f64, now: Millis) -> Millis {
        let from = self.position(now);
        let distance = ((aim - from).length() - gap).max(0.0);
        let to = if gap == 0.0 { aim } else { from.towards(aim, distance / (distance + gap)) };
        let length = Millis(distance / speed * 1000.0);
        self.position = Tween { from, to, since: now, until: now + length };

        if let Some(direction) = bearing(from, aim) {
            self.facing = Tween::constant(direction, now);
        }
        if self.lasting_animation.as_ref().is_some_and(|animation| animation.holds) {
            self.lasting_animation = None;
        }
        length
    }

    pub(super) fn stop_walk(&mut self, now: Millis) {
        self.position.stop_at(now);
    }

    /// Turns the shorter way round to face `aim`, and gives how long that takes. `speed` is in radians a second.
    pub(super) fn start_turn(&mut self, aim: Point, speed: f64, now: Millis) -> Millis {
        let from = self.facing(now);
        let degrees = match bearing(self.position(now), aim) {
            Some(to) => 180.0 - (180.0 - (to - from)).rem_euclid(360.0),
            None => 0.0,
        };

        let length = Millis(degrees.to_radians().abs() / speed * 1000.0);
        self.facing = Tween { from, to: from + degrees, since: now, until: now + length };
        length
    }

    /// Stops the turn that was to end at `planned_end`, unless a later turn or walk has taken its place.
    pub(super) fn stop_turn(&mut self, planned_end: Millis, now: Millis) {
        if self.facing.until == planned_end {
            self.facing.stop_at(now);
        }
    }

    /// The animation takes the place of any other. It outlasts its action if it loops or holds its last frame.
    pub(super) fn start_animation(&mut self, action: ActionId, animation: PlayingAnimation, is_looping: bool) {
        let outlasts_action = is_looping || animation.holds;
        self.lasting_animation = outlasts_action.then(|| animation.clone());
        self.action_animation = Some(ActionAnimation { action, animation });
    }

    /// Ends the animation that this action began, unless a later one has taken its place.
    pub(super) fn end_animation_of(&mut self, action: ActionId) {
        if self.action_animation.as_ref().is_some_and(|playing| playing.action == action) {
            self.action_animation = None;
        }
    }
}
