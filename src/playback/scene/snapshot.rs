//! The run of a scene in a snapshot.

use super::stage_snapshot::StageSnapshot;
use super::tree_progress::TreeProgress;
use super::tree_snapshot::NodeSnapshot;
use super::{SceneRun, checksum};
use crate::model::{Millis, World};
use crate::playback::playable::{Playable, StepOutcome};
use crate::playback::shared_state::SharedState;
use crate::playback::snapshot::{ContentIndex, LineSnapshot, Restoring};
use serde::{Deserialize, Serialize};

/// How many steps of a scene that has been edited are played in search of the saved line.
const MOST_STEPS_SEARCHED: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub(in crate::playback) struct SceneSnapshot {
    /// The scene's checksum.
    outline: u32,
    beat: usize,
    beat_start: Millis,
    trees: Vec<NodeSnapshot>,
    world: World,
    stage: StageSnapshot,
}

impl SceneRun {
    /// `now` is on the run's own clock.
    pub fn snapshot(&self, now: Millis, index: &ContentIndex) -> SceneSnapshot {
        let mut trees = Vec::new();
        for tree in self.trees.iter().flatten() {
            tree.add_to_snapshot(&mut trees);
        }
        SceneSnapshot {
            outline: checksum::of(&self.scene),
            beat: self.beat,
            beat_start: self.beat_start,
            trees,
            world: self.world.clone(),
            stage: StageSnapshot::of(&self.stage, now, index),
        }
    }

    /// Brings a run that has just started to where a snapshot has it, and gives the time on its own clock there.
    /// If that place is gone, the run stays at its start.
    pub fn restore_snapshot(&mut self, saved: &SceneSnapshot, restoring: &Restoring) -> Option<Millis> {
        let (run, own_time) = match self.as_it_was(saved, restoring) {
            Some(run) => (run, restoring.own_time),
            None => UnseenScene::new(self.clone(), restoring.shared).played_to(saved, restoring.own_time)?,
        };
        *self = run;
        Some(own_time)
    }

    /// There is none for a scene that has been edited.
    fn as_it_was(&self, saved: &SceneSnapshot, restoring: &Restoring) -> Option<Self> {
        if checksum::of(&self.scene) != saved.outline {
            return None;
        }

        let mut nodes = saved.trees.iter();
        let instances = self.scene.beats.get(saved.beat)?;
        let trees = instances.iter().map(|instance| TreeProgress::restored(&instance.tree, &mut nodes));

        let mut run = self.clone();
        run.trees = Some(trees.collect::<Option<_>>()?);
        run.stage = saved.stage.restore(&self.scene, restoring)?;
        run.beat = saved.beat;
        run.beat_start = saved.beat_start;
        run.world = saved.world.clone();
        Some(run)
    }
}

/// A scene that is played with no event and no callback. That is the only way to know where its actors are at a line.
struct UnseenScene {
    run: SceneRun,
    shared: SharedState,
    steps_left: usize,
}

impl UnseenScene {
    fn new(run: SceneRun, shared: &SharedState) -> Self {
        let shared = SharedState { now: Millis::ZERO, line_lengths: None, ..shared.clone() };
        Self { run, shared, steps_left: MOST_STEPS_SEARCHED }
    }

    /// The run and its time, as long after the last line's start as they were saved, or after the scene's own.
    fn played_to(mut self, saved: &SceneSnapshot, saved_time: Millis) -> Option<(SceneRun, Millis)> {
        let mut time = saved_time;
        let on_screen = saved.stage.lines().last();
        if let Some(line) = on_screen.or(saved.stage.latest_line.as_ref()) {
            self.play_to_line(line)?;
            time = self.shared.now + (saved_time - line.since).max(Millis::ZERO);
            if on_screen.is_none() {
                self.run.confirm(self.shared.now);
            }
        }

        while self.run.due().is_due(time) && self.step().is_some() {}
        Some((self.run, time))
    }

    fn play_to_line(&mut self, line: &LineSnapshot) -> Option<()> {
        while !self.run.lines().iter().any(|said| said.text.source().markup.written() == line.written()) {
            if self.run.lines().iter().any(|said| said.waits()) {
                self.run.confirm(self.shared.now);
            }
            self.step()?;
        }
        Some(())
    }

    /// Gives nothing once the scene cannot go on.
    fn step(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        self.shared.now = self.run.due().finite()?;
        self.shared.pending_events.clear();
        matches!(self.run.step(self.shared.now, &mut self.shared), Ok(StepOutcome::Continue)).then_some(())
    }
}
