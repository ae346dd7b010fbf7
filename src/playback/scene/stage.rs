//! Beginning, ending and stopping actions, and what each does to its actor.

use super::running_actions::{RunningAction, RunningActions};
use crate::model::{
    Action, AnimationLength, CameraMove, Cast, Destination, Line, Millis, Scene, Speaker, StartingPlace, named,
};
use crate::playback::action::{ActionId, ActionKind, ActionState, PlacedActor};
use crate::playback::shared_state::SharedState;
use crate::playback::{EventKind, Figure, PlayingAnimation, SpokenLine, StageCamera, StageState};
use crate::source::Sorting;
use serde_json::json;
use std::collections::BTreeMap;

/// How far short of another actor a move to them stops, in stage pixels.
const GAP_BETWEEN_ACTORS: f64 = 60.0;
/// How long one pass takes of an animation that the cast lacks.
const UNKNOWN_ANIMATION_LENGTH: Millis = Millis(1000.0);
/// How many earlier states are kept.
const MOST_EARLIER_STATES: usize = 8;
/// With more actors and lines than this no earlier state is kept, since copying it would slow every step.
const MOST_REMEMBERED_PARTS: usize = 64;

/// What every part of a scene's step needs.
pub(super) struct SceneContext<'a> {
    /// The present time on the scene's own clock.
    pub now: Millis,
    pub cast: &'a Cast,
    pub shared: &'a mut SharedState,
}

/// The actors of a scene, and what they are doing.
#[derive(Clone)]
pub(super) struct Stage {
    /// The actors on the stage, in the order of the cast.
    pub figures: Vec<Figure>,
    pub camera: StageCamera,
    /// When the latest step was.
    pub last_step: Millis,
    pub earlier_states: Vec<StageState>,
    pub running: RunningActions,
    /// Each actor's last move, by the actor's index in the cast.
    pub last_moves: BTreeMap<usize, ActionId>,
    pub last_camera_move: Option<ActionId>,
    /// The line that began last, by which a snapshot finds its place in a scene that has been edited.
    pub latest_line: Option<SpokenLine>,
    /// The actions that have ended or been stopped in the present step.
    ended: Vec<ActionId>,
    /// The id that the next action will get. It changes whenever an action begins, even one that takes no time.
    pub next_id: ActionId,
}

impl Stage {
    pub fn new(scene: &Scene) -> Self {
        let figure = |&StartingPlace { actor, point }| Figure::new(actor, point, scene.cast.actors()[actor].facing);
        let mut figures: Vec<_> = scene.places.iter().map(figure).collect();
        figures.order_by_key(|figure| figure.actor);

        Self {
            figures,
            camera: StageCamera::new(scene.cast.stage / 2.0),
            last_step: Millis::ZERO,
            earlier_states: Vec::new(),
            running: RunningActions::default(),
            last_moves: BTreeMap::new(),
            last_camera_move: None,
            latest_line: None,
            ended: Vec::new(),
            next_id: ActionId::FIRST,
        }
    }

    pub fn state(&self) -> StageState {
        StageState {
            since: self.last_step,
            figures: self.figures.clone(),
            camera: self.camera.clone(),
            lines: self.lines().cloned().collect(),
        }
    }

    /// Keeps the state that a step is about to change, so that bubbles can glide from the places that they had in it.
    pub fn remember_state(&mut self, now: Millis) {
        if now == self.last_step {
            return;
        }

        let line_count = self.lines().take(MOST_REMEMBERED_PARTS).count();
        if line_count > 0 && line_count + self.figures.len() <= MOST_REMEMBERED_PARTS {
            self.earlier_states.push(self.state());
        } else {
            self.earlier_states.clear();
        }

        let settled = self.earlier_states.partition_point(|state| state.since + StageState::REMEMBERED_FOR <= now);
        let too_many = self.earlier_states.len().saturating_sub(MOST_EARLIER_STATES);
        self.earlier_states.drain(..settled.saturating_sub(1).max(too_many));
        self.last_step = now;
    }

    /// Every actor that an action names is on the stage.
    fn figure(&mut self, actor: usize) -> &mut Figure {
        let index = self.figures.partition_point(|figure| figure.actor < actor);
        &mut self.figures[index]
    }

    /// When the next action ends.
    pub fn due(&self) -> Millis {
        self.running.earliest_end()
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn is_running(&self, id: ActionId) -> bool {
        self.running.contains(id)
    }

    pub fn lines(&self) -> impl Iterator<Item = &SpokenLine> {
        self.running.lines()
    }

    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut SpokenLine> {
        self.running.lines_mut()
    }

    /// Takes the actions that have ended or been stopped in the present step, in the order in which they began.
    pub fn take_ended(&mut self) -> Vec<ActionId> {
        self.ended.sort_unstable();
        std::mem::take(&mut self.ended)
    }

    /// Makes the line that has waited longest due to end now.
    pub fn confirm(&mut self, now: Millis) {
        self.remember_state(now);
        let Some(mut action) = self.running.remove_longest_waiting() else { return };
        action.until = now;
        if let Some(line) = &mut action.line {
            line.until = now;
        }
        self.running.insert(action);
    }

    /// Begins an action, and gives its id unless it is over already.
    pub fn begin(&mut self, action: &Action, context: &mut SceneContext) -> Option<ActionId> {
        let id = self.next_id;
        self.next_id = id.next();

        let now = context.now;
        let running = |kind, actor, length| RunningAction { id, kind, actor, until: now + length, line: None };
        let mut begun = match action {
            Action::Move { actor, to, speed } => {
                let length = self.start_move(id, *actor, *to, *speed, context);
                running(ActionKind::Move, Some(*actor), length)
            }
            Action::Turn { actor, target, speed } => {
                let aim = self.figure(*target).position(now);
                let length = self.figure(*actor).start_turn(aim, *speed, now);
                running(ActionKind::Turn, Some(*actor), length)
            }
            Action::Animate { actor, name, lasts } => {
                let length = self.start_animation(id, *actor, name, *lasts, context);
                running(ActionKind::Animation, Some(*actor), length)
            }
            Action::Say { actor, .. } => running(ActionKind::Dialogue, *actor, Millis::NEVER),
            Action::Wait(length) => running(ActionKind::Wait, None, *length),
            Action::Camera(camera_move) => {
                self.start_camera_move(id, camera_move, context);
                running(ActionKind::Camera, None, camera_move.length)
            }
            Action::Icon { actor, name } => {
                self.figure(*actor).icon.clone_from(name);
                return None;
            }
            Action::Use { actor, target, name } => {
                signal_use(*actor, *target, name, context);
                return None;
            }
        };
        self.emit(ActionState::Started, &begun, context);

        // A line is said only now, because its event follows that of the action's start.
        if let Action::Say { actor, line } = action {
            let spoken = say(*actor, line, context);
            begun.until = spoken.until;
            self.latest_line = Some(spoken.clone());
            begun.line = Some(spoken);
        }
        self.running.insert(begun);
        Some(id)
    }

    /// Stops the actor's earlier move, if that is still under way, and gives how long the new one takes.
    fn start_move(
        &mut self,
        id: ActionId,
        actor: usize,
        destination: Destination,
        speed: Option<f64>,
        context: &mut SceneContext,
    ) -> Millis {
        let earlier_move = self.last_moves.insert(actor, id);
        if let Some(earlier_move) = earlier_move {
            self.stop(earlier_move, context);
        }

        let now = context.now;
        let speed = speed.unwrap_or(context.cast.actors()[actor].speed);
        match destination {
            Destination::Point(point) => self.figure(actor).start_walk(point, 0.0, speed, now),
            Destination::Actor(target) => {
                let aim = self.figure(target).position(now);
                self.figure(actor).start_walk(aim, GAP_BETWEEN_ACTORS, speed, now)
            }
        }
    }

    /// Stops the camera's earlier move, if that is still under way.
    fn start_camera_move(&mut self, id: ActionId, camera_move: &CameraMove, context: &mut SceneContext) {
        if let Some(earlier_move) = self.last_camera_move.replace(id) {
            self.stop(earlier_move, context);
        }
        self.camera.start_move(camera_move, &self.figures, context.now);
    }

    /// Gives how long the animation's action takes.
    fn start_animation(
        &mut self,
        id: ActionId,
        actor: usize,
        name: &str,
        lasts: AnimationLength,
        context: &SceneContext,
    ) -> Millis {
        let animation = named(&context.cast.actors()[actor].animations, name);
        let is_looping = matches!(lasts, AnimationLength::Looping);
        let holds = !is_looping && animation.is_some_and(|animation| animation.holds);

        let playing = PlayingAnimation { name: name.into(), since: context.now, holds };
        self.figure(actor).start_animation(id, playing, is_looping);

        match lasts {
            AnimationLength::OnePass => animation.map_or(UNKNOWN_ANIMATION_LENGTH, |animation| animation.length()),
            AnimationLength::For(length) => length,
            AnimationLength::Looping => Millis::ZERO,
        }
    }

    /// Opens a step by ending the actions whose time is up.
    pub fn end_due_actions(&mut self, context: &mut SceneContext) {
        self.ended.clear();
        for id in self.running.due_by(context.now) {
            if let Some(action) = self.running.remove(id) {
                self.end(ActionState::Ended, &action, context);
            }
        }
    }

    /// Cuts an action short, if it is still under way, and leaves its actor or the camera where it had got to.
    pub fn stop(&mut self, id: ActionId, context: &mut SceneContext) {
        let Some(action) = self.running.remove(id) else { return };
        match (action.kind, action.actor) {
            (ActionKind::Move, Some(actor)) => self.figure(actor).stop_walk(context.now),
            (ActionKind::Turn, Some(actor)) => self.figure(actor).stop_turn(action.until, context.now),
            (ActionKind::Camera, _) => self.camera.stop(&self.figures, context.now),
            _ => {}
        }
        self.end(ActionState::Stopped, &action, context);
    }

    fn end(&mut self, state: ActionState, action: &RunningAction, context: &mut SceneContext) {
        if let Some(actor) = action.actor {
            self.figure(actor).end_animation_of(action.id);
        }
        self.ended.push(action.id);
        self.emit(state, action, context);
    }

    fn emit(&mut self, state: ActionState, action: &RunningAction, context: &mut SceneContext) {
        let actor = action.actor.map(|actor| PlacedActor {
            id: context.cast.actors()[actor].id.clone(),
            position: self.figure(actor).position(context.now),
        });
        context.shared.emit(EventKind::Action { state, kind: action.kind, actor });
    }
}

/// A line with no actor is the narrator's.
fn say(actor: Option<usize>, line: &Line, context: &mut SceneContext) -> SpokenLine {
    let speaker = Speaker::new(actor.map(|actor| &*context.cast.actors()[actor]), line);
    let spoken = context.shared.fill_and_say(line, speaker, context.now);
    SpokenLine { actor, ..spoken }
}

/// Tells the game that an actor uses another, in the way that `name` says.
fn signal_use(actor: usize, target: usize, name: &str, context: &mut SceneContext) {
    let actors = context.cast.actors();
    let params = json!({ "actor": actors[actor].id, "target": actors[target].id, "name": name });
    context.shared.emit(EventKind::Signal { name: "affordance".into(), params });
}
