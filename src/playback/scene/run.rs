//! Playing a scene, beat by beat.

use super::stage::{SceneContext, Stage};
use super::tree_progress::{TreeProgress, TreeResult};
use crate::model::{Cast, EntryKind, Instance, Millis, Scene, World};
use crate::playback::playable::{Playable, StepOutcome};
use crate::playback::shared_state::SharedState;
use crate::playback::{EventKind, RunView, SceneView, SkipSource, SpokenLine};
use crate::source::{Code, Problem};
use serde_json::json;
use std::sync::Arc;

/// An action graph or an arc that is being played.
#[derive(Clone)]
pub(in crate::playback) struct SceneRun {
    pub(super) scene: Arc<Scene>,
    /// Whether each beat begins with an event, as only an arc's do.
    tells_beats: bool,
    /// The index of the present beat.
    pub(super) beat: usize,
    /// When the present beat begins, or began.
    pub(super) beat_start: Millis,
    /// How far each instance of the present beat has got, once the beat has begun.
    pub(super) trees: Option<Vec<TreeProgress>>,
    /// The facts as they were at the start of the present beat.
    pub(super) world: World,
    pub(super) stage: Stage,
}

impl SceneRun {
    pub fn new(scene: Arc<Scene>, kind: EntryKind) -> Self {
        Self {
            tells_beats: kind == EntryKind::Arc,
            beat: 0,
            beat_start: Millis::ZERO,
            trees: None,
            world: scene.world.clone(),
            stage: Stage::new(&scene),
            scene,
        }
    }

    fn begin_beat(&self, instances: &[Instance], shared: &mut SharedState) -> Vec<TreeProgress> {
        if self.tells_beats {
            let described = instances.iter().map(|instance| describe(instance, &self.scene.cast));
            shared.emit(EventKind::Beat { index: self.beat + 1, instances: described.collect() });
        }

        // The arc was planned as if every tree succeeds, so one that failed may have left a precondition false.
        let mut trees = Vec::with_capacity(instances.len());
        for instance in instances {
            if self.is_possible(instance) {
                trees.push(TreeProgress::NotBegun);
            } else {
                let id = &instance.id;
                shared.warn(format!("`{id}` is left out: after an earlier failure, what it requires does not hold"));
                trees.push(TreeProgress::Done(TreeResult::Failure));
            }
        }
        trees
    }

    fn is_possible(&self, instance: &Instance) -> bool {
        instance.requires.iter().all(|clause| clause.iter().any(|literal| self.world.holds(literal)))
    }

    /// Moves each instance's tree on, once, as far as it goes in this moment.
    fn advance_trees(
        &mut self,
        trees: &mut [TreeProgress],
        instances: &[Instance],
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        for (progress, instance) in trees.iter_mut().zip(instances) {
            if progress.is_done() {
                continue;
            }

            let advanced = progress.advance(&instance.tree, &mut self.stage, &self.world, context);
            advanced.map_err(|problem| problem.at(instance.place.clone()))?;
            if progress.result() == Some(TreeResult::Failure) {
                context.shared.warn(format!("the tree of `{}` failed, so its effects do not apply", instance.id));
            }
        }
        Ok(())
    }

    /// Stops the instances that those which have ended terminate, and then the ones that these terminate in turn.
    fn stop_terminated(&mut self, trees: &mut [TreeProgress], instances: &[Instance], context: &mut SceneContext) {
        let mut ended: Vec<_> = (0..trees.len()).filter(|index| trees[*index].is_done()).collect();
        while let Some(index) = ended.pop() {
            for &target in &instances[index].terminates {
                if !trees[target].is_done() {
                    trees[target].stop(&mut self.stage, context);
                    ended.push(target);
                }
            }
        }
    }

    fn finish_beat(&mut self, trees: &[TreeProgress], instances: &[Instance], now: Millis) {
        for (progress, instance) in trees.iter().zip(instances) {
            if progress.result() == Some(TreeResult::Success) {
                self.world.apply(&instance.effects);
            }
        }
        self.beat += 1;
        self.beat_start = now;
    }
}

impl Playable for SceneRun {
    fn due(&self) -> Millis {
        if self.trees.is_some() { self.stage.due() } else { self.beat_start }
    }

    fn step(&mut self, now: Millis, shared: &mut SharedState) -> Result<StepOutcome, Problem> {
        let scene = self.scene.clone();
        let Some(instances) = scene.beats.get(self.beat) else { return Ok(StepOutcome::Finish) };
        let mut trees = match self.trees.take() {
            Some(trees) => trees,
            None => self.begin_beat(instances, shared),
        };

        let mut context = SceneContext { now, cast: &scene.cast, shared };
        self.stage.remember_state(now);
        self.stage.end_due_actions(&mut context);

        // A new move may stop one whose tree has been advanced already, so this goes on until nothing more begins.
        loop {
            let next_id_before = self.stage.next_id;
            self.advance_trees(&mut trees, instances, &mut context)?;
            self.stop_terminated(&mut trees, instances, &mut context);
            if self.stage.next_id == next_id_before {
                break;
            }
        }

        match trees.iter().position(|progress| !progress.is_done()) {
            Some(unfinished) if self.stage.is_idle() => return Err(endless_loop(&instances[unfinished])),
            Some(_) => self.trees = Some(trees),
            None => self.finish_beat(&trees, instances, now),
        }
        Ok(StepOutcome::Continue)
    }

    fn lines(&self) -> Vec<&SpokenLine> {
        self.stage.lines().collect()
    }

    fn lines_mut(&mut self) -> Vec<&mut SpokenLine> {
        self.stage.lines_mut().collect()
    }

    fn confirm(&mut self, now: Millis) {
        self.stage.confirm(now);
    }

    fn can_skip(&self, _source: SkipSource) -> bool {
        true
    }

    fn view(&self, now: Millis) -> RunView<'_> {
        let earlier = &self.stage.earlier_states;
        RunView::Scene(SceneView { scene: &self.scene, time: now, present: self.stage.state(), earlier })
    }
}

/// An instance as a `beat` event lists it.
fn describe(instance: &Instance, cast: &Cast) -> serde_json::Value {
    let roles = instance.with.iter().map(|filled| (filled.role.as_str(), cast.actors()[filled.actor].id.as_str()));
    json!({ "id": instance.id, "event": instance.event, "with": serde_json::Value::from_iter(roles) })
}

fn endless_loop(instance: &Instance) -> Problem {
    let message = format!("`{}` loops for ever, with no time going by", instance.id);
    let problem = Problem::error(Code::EndlessLoop, message).at(instance.place.clone());
    problem.cure("give its loop a count, or something that takes time")
}
