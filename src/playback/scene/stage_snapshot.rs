//! A scene's stage in a snapshot. Actors are indices in the cast, so it fits only the scene that it was taken of.

use super::running_actions::RunningAction;
use super::stage::Stage;
use crate::model::{Millis, Scene};
use crate::playback::action::{ActionId, ActionKind};
use crate::playback::snapshot::{ContentIndex, LineSnapshot, Restoring};
use crate::playback::{Figure, StageCamera, StageState};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
pub(super) struct StageSnapshot {
    figures: Vec<Figure>,
    camera: StageCamera,
    last_step: Millis,
    earlier_states: Vec<StateSnapshot>,
    running: Vec<ActionSnapshot>,
    last_moves: BTreeMap<usize, ActionId>,
    last_camera_move: Option<ActionId>,
    next_id: ActionId,
    pub latest_line: Option<LineSnapshot>,
}

#[derive(Serialize, Deserialize)]
struct StateSnapshot {
    since: Millis,
    figures: Vec<Figure>,
    camera: StageCamera,
    lines: Vec<LineSnapshot>,
}

#[derive(Serialize, Deserialize)]
struct ActionSnapshot {
    id: ActionId,
    kind: ActionKind,
    actor: Option<usize>,
    until: Option<Millis>,
    line: Option<LineSnapshot>,
}

impl StageSnapshot {
    /// `now` is on the scene's own clock.
    pub fn of(stage: &Stage, now: Millis, index: &ContentIndex) -> Self {
        let of_line = |line| LineSnapshot::of(line, now, index);
        let earlier_states = stage.earlier_states.iter().map(|state| StateSnapshot {
            since: state.since,
            figures: state.figures.clone(),
            camera: state.camera.clone(),
            lines: state.lines.iter().map(of_line).collect(),
        });
        let running = stage.running.iter().map(|action| ActionSnapshot {
            id: action.id,
            kind: action.kind,
            actor: action.actor,
            until: action.until.finite(),
            line: action.line.as_ref().map(of_line),
        });

        Self {
            figures: stage.figures.clone(),
            camera: stage.camera.clone(),
            last_step: stage.last_step,
            earlier_states: earlier_states.collect(),
            running: running.collect(),
            last_moves: stage.last_moves.clone(),
            last_camera_move: stage.last_camera_move,
            next_id: stage.next_id,
            latest_line: stage.latest_line.as_ref().map(of_line),
        }
    }

    /// The lines that are being said.
    pub fn lines(&self) -> impl Iterator<Item = &LineSnapshot> {
        self.running.iter().filter_map(|action| action.line.as_ref())
    }

    /// Gives nothing if it does not fit the scene.
    pub fn restore(&self, scene: &Scene, restoring: &Restoring) -> Option<Stage> {
        let mut stage = Stage::new(scene);
        if !self.fits(&stage) {
            return None;
        }

        stage.figures.clone_from(&self.figures);
        stage.camera = self.camera.clone();
        stage.last_step = self.last_step;
        stage.last_moves.clone_from(&self.last_moves);
        stage.last_camera_move = self.last_camera_move;
        stage.next_id = self.next_id;
        stage.latest_line = self.latest_line.as_ref().map(|line| line.restore(restoring));

        for StateSnapshot { since, figures, camera, lines } in &self.earlier_states {
            let lines = lines.iter().map(|line| line.restore_on_stage(restoring)).collect();
            stage.earlier_states.push(StageState {
                since: *since,
                figures: figures.clone(),
                camera: camera.clone(),
                lines,
            });
        }
        for &ActionSnapshot { id, kind, actor, until, ref line } in &self.running {
            let line = line.as_ref().map(|line| line.restore_on_stage(restoring));
            stage.running.insert(RunningAction { id, kind, actor, until: until.unwrap_or(Millis::NEVER), line });
        }
        Some(stage)
    }

    /// Whether it has the actors of this stage and names no others, and gives no id to two actions.
    fn fits(&self, stage: &Stage) -> bool {
        let actors_of = |figures: &[Figure]| -> Vec<_> { figures.iter().map(|figure| figure.actor).collect() };
        let on_stage = actors_of(&stage.figures);
        let earlier = &self.earlier_states;
        let mut all_figures = earlier.iter().map(|state| &state.figures).chain([&self.figures]);

        let cameras = earlier.iter().map(|state| &state.camera).chain([&self.camera]);
        let lines = earlier.iter().flat_map(|state| &state.lines).chain(self.lines());
        let mut named = (cameras.flat_map(StageCamera::actors))
            .chain(lines.filter_map(|line| line.actor))
            .chain(self.running.iter().filter_map(|action| action.actor));

        let ids = self.running.iter().map(|action| action.id).chain([self.next_id]);
        all_figures.all(|figures| actors_of(figures) == on_stage)
            && named.all(|actor| on_stage.binary_search(&actor).is_ok())
            && ids.is_sorted_by(|one, next| one < next)
    }
}
