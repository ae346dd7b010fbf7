//! The actions that are under way, and what each does to its actor.

use super::figure::{Figure, Glide, PlayingAnimation};
use crate::model::{Action, Cast, Destination, Lasts, Millis, Point, Scene, named};
use crate::playback::shared::Shared;
use crate::playback::{EventKind, SpokenLine};
use std::collections::{BTreeMap, BTreeSet};

/// How far short of another actor a move to them stops.
const PERSONAL_SPACE: f64 = 60.0;
/// Of an animation that the cast lacks.
const USUAL_LENGTH: Millis = Millis(1000.0);

/// The present moment, on the scene's own clock.
pub(super) struct Now<'a> {
    pub time: Millis,
    pub cast: &'a Cast,
    pub shared: &'a mut Shared,
}

#[derive(Clone, Copy, PartialEq)]
enum ActionKind {
    Move,
    Turn,
    Animation,
    Dialogue,
    Wait,
}

#[derive(Clone)]
struct Doing {
    serial: u64,
    kind: ActionKind,
    actor: Option<usize>,
    until: Millis,
    line: Option<SpokenLine>,
}

impl Doing {
    /// The bits of numbers that are not negative sort as the numbers do.
    fn by_end(&self) -> (u64, u64) {
        (self.until.0.max(0.0).abs().to_bits(), self.serial)
    }
}

#[derive(Clone)]
pub(super) struct Stage {
    /// In the order of the cast.
    pub figures: Vec<Figure>,
    /// By serial, and so in order of start.
    doing: BTreeMap<u64, Doing>,
    /// So that no step looks at every action: their serials by end, those of the lines, and each actor's last move.
    by_end: BTreeSet<(u64, u64)>,
    speaking: BTreeSet<u64>,
    moves: BTreeMap<usize, u64>,
    /// The serials of those that have ended or been stopped in this step.
    ended: Vec<u64>,
    serial: u64,
}

fn bearing(way: Point) -> Option<f64> {
    (way.length() > 1e-9).then(|| way.y.atan2(way.x).to_degrees())
}

impl Stage {
    pub fn new(scene: &Scene) -> Self {
        let figure = |&(actor, place): &(usize, Point)| {
            let (walk, facing) =
                (Glide::resting(place, Millis::ZERO), Glide::resting(scene.cast.actors()[actor].facing, Millis::ZERO));
            Figure { actor, icon: None, walk, facing, gesture: None, lasting: None }
        };
        let mut figures: Vec<_> = scene.places.iter().map(figure).collect();
        figures.sort_by_key(|figure| figure.actor);
        let (doing, by_end, speaking, moves, ended) = Default::default();
        Self { figures, doing, by_end, speaking, moves, ended, serial: 0 }
    }

    /// Every actor that an action names is on the stage.
    fn figure(&mut self, actor: usize) -> &mut Figure {
        let index = self.figures.partition_point(|figure| figure.actor < actor);
        &mut self.figures[index]
    }

    fn add(&mut self, doing: Doing) {
        self.by_end.insert(doing.by_end());
        self.speaking.extend(doing.line.is_some().then_some(doing.serial));
        self.doing.insert(doing.serial, doing);
    }

    fn remove(&mut self, serial: u64) -> Option<Doing> {
        self.speaking.remove(&serial);
        self.doing.remove(&serial).inspect(|doing| _ = self.by_end.remove(&doing.by_end()))
    }

    fn in_order_of_end(&self) -> impl Iterator<Item = &Doing> {
        self.by_end.iter().filter_map(|(_, serial)| self.doing.get(serial))
    }

    /// In order of start.
    pub fn take_ended(&mut self) -> Vec<u64> {
        self.ended.sort_unstable();
        std::mem::take(&mut self.ended)
    }

    pub fn due(&self) -> Millis {
        self.in_order_of_end().next().map_or(Millis::NEVER, |doing| doing.until)
    }

    pub fn is_idle(&self) -> bool {
        self.doing.is_empty()
    }

    pub fn is_doing(&self, serial: u64) -> bool {
        self.doing.contains_key(&serial)
    }

    /// Of the action that began last.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn lines(&self) -> impl Iterator<Item = &SpokenLine> {
        self.speaking.iter().filter_map(|serial| self.doing.get(serial)?.line.as_ref())
    }

    pub fn confirm(&mut self, time: Millis) {
        let waiting = self.by_end.range((Millis::NEVER.0.to_bits(), 0)..).next().map(|(_, serial)| *serial);
        if let Some(doing) = waiting.and_then(|serial| self.remove(serial)) {
            self.add(Doing { until: time, line: doing.line.map(|line| SpokenLine { until: time, ..line }), ..doing });
        }
    }

    /// Gives the action's serial, unless it is over already.
    pub fn begin(&mut self, action: &Action, now: &mut Now) -> Option<u64> {
        self.serial += 1;
        let (kind, actor, length) = match action {
            Action::Move { actor, to, speed } => (
                ActionKind::Move,
                Some(*actor),
                self.walk(*actor, *to, speed.unwrap_or(now.cast.actors()[*actor].speed), now),
            ),
            Action::Turn { actor, target, speed } => {
                (ActionKind::Turn, Some(*actor), self.turn(*actor, *target, *speed, now.time))
            }
            Action::Animate { actor, name, lasts } => {
                (ActionKind::Animation, Some(*actor), self.animate(*actor, name, *lasts, now))
            }
            Action::Say { actor, .. } => (ActionKind::Dialogue, *actor, Millis::NEVER),
            Action::Wait(length) => (ActionKind::Wait, None, *length),
            Action::Icon { actor, name } => {
                self.figure(*actor).icon.clone_from(name);
                return None;
            }
            Action::Use { actor, target, name } => {
                let params = serde_json::json!({ "actor": now.cast.actors()[*actor].id, "target": now.cast.actors()[*target].id, "name": name });
                now.shared.emit(EventKind::Signal { name: "affordance".into(), params });
                return None;
            }
        };
        let mut doing = Doing { serial: self.serial, kind, actor, until: now.time + length, line: None };
        self.tell("start", &doing, now);
        if let Action::Say { line, .. } = action {
            let speaker = actor.map_or("", |actor| &now.cast.actors()[actor].name);
            let line = SpokenLine { actor, ..now.shared.say(line, speaker, line.text.clone(), now.time) };
            (doing.until, doing.line) = (line.until, Some(line));
        }
        self.add(doing);
        Some(self.serial)
    }

    fn walk(&mut self, actor: usize, to: Destination, speed: f64, now: &mut Now) -> Millis {
        if let Some(earlier) = self.moves.insert(actor, self.serial) {
            self.stop(earlier, now);
        }
        let from = self.figure(actor).position(now.time);
        let (aim, short) = match to {
            Destination::Point(point) => (point, 0.0),
            Destination::Actor(target) => (self.figure(target).position(now.time), PERSONAL_SPACE),
        };
        let distance = ((aim - from).length() - short).max(0.0);
        let to = if short == 0.0 { aim } else { from.towards(aim, distance / (distance + short)) };
        let (length, figure) = (Millis(distance / speed * 1000.0), self.figure(actor));
        figure.walk = Glide { from, to, since: now.time, until: now.time + length };
        figure.facing = bearing(aim - from).map_or(figure.facing, |bearing| Glide::resting(bearing, now.time));
        figure.lasting.take_if(|lasting| lasting.holds);
        length
    }

    fn turn(&mut self, actor: usize, target: usize, speed: f64, time: Millis) -> Millis {
        let (aim, figure) = (self.figure(target).position(time), self.figure(actor));
        let from = figure.facing(time);
        let shorter =
            bearing(aim - figure.position(time)).map_or(0.0, |to| 180.0 - (180.0 - (to - from)).rem_euclid(360.0));
        let length = Millis(shorter.to_radians().abs() / speed * 1000.0);
        figure.facing = Glide { from, to: from + shorter, since: time, until: time + length };
        length
    }

    fn animate(&mut self, actor: usize, name: &str, lasts: Lasts, now: &Now) -> Millis {
        let animation = named(&now.cast.actors()[actor].animations, name);
        let is_looping = matches!(lasts, Lasts::Looping);
        let holds = animation.is_some_and(|animation| animation.holds) && !is_looping;
        let (showing, figure) =
            (PlayingAnimation { name: name.into(), since: now.time, holds, serial: self.serial }, self.figure(actor));
        (figure.lasting, figure.gesture) = ((is_looping || holds).then(|| showing.clone()), Some(showing));
        match lasts {
            Lasts::OnePass => {
                animation.map_or(USUAL_LENGTH, |animation| animation.a_frame * f64::from(animation.frames))
            }
            Lasts::For(length) => length,
            Lasts::Looping => Millis::ZERO,
        }
    }

    pub fn end_what_is_due(&mut self, now: &mut Now) {
        let due = self.in_order_of_end().take_while(|doing| doing.until.is_due(now.time));
        let due: BTreeSet<_> = due.map(|doing| doing.serial).collect();
        self.ended.clear();
        for doing in due.into_iter().filter_map(|serial| self.remove(serial)).collect::<Vec<_>>() {
            self.end("end", &doing, now);
        }
    }

    /// Leaves its actor where the action had got to.
    pub fn stop(&mut self, serial: u64, now: &mut Now) {
        let Some(doing) = self.remove(serial) else { return };
        match (doing.kind, doing.actor.map(|actor| self.figure(actor))) {
            (ActionKind::Move, Some(figure)) => figure.walk = Glide::resting(figure.position(now.time), now.time),
            (ActionKind::Turn, Some(figure)) if figure.facing.until == doing.until => {
                figure.facing = Glide::resting(figure.facing(now.time), now.time)
            }
            _ => {}
        }
        self.end("stopped", &doing, now);
    }

    fn end(&mut self, state: &'static str, doing: &Doing, now: &mut Now) {
        if let Some(actor) = doing.actor {
            self.figure(actor).gesture.take_if(|gesture| gesture.serial == doing.serial);
        }
        self.ended.push(doing.serial);
        self.tell(state, doing, now);
    }

    fn tell(&mut self, state: &'static str, doing: &Doing, now: &mut Now) {
        let kind = match doing.kind {
            ActionKind::Move => "move",
            ActionKind::Turn => "turn",
            ActionKind::Animation => "animation",
            ActionKind::Dialogue => "dialogue",
            ActionKind::Wait => "wait",
        };
        let actor =
            doing.actor.map(|actor| (now.cast.actors()[actor].id.clone(), self.figure(actor).position(now.time)));
        now.shared.emit(EventKind::Action { state, kind, actor });
    }
}
