//! Playing a scene, beat by beat.

mod figure;
mod stage;
mod task;

pub(crate) use figure::{Figure, PlayingAnimation};

use super::run::{Next, Playable};
use super::shared::Shared;
use super::{EventKind, RunView, SceneView, SpokenLine};
use crate::model::{Instance, Millis, Scene, World};
use crate::source::{Code, Problem};
use stage::{Now, Stage};
use std::sync::Arc;
use task::Task;

#[derive(Clone)]
pub(super) struct SceneRun {
    scene: Arc<Scene>,
    /// Only an arc tells of its beats.
    tells_beats: bool,
    beat: usize,
    /// One for each instance of the beat, once that has begun.
    tasks: Option<Vec<Task>>,
    /// As it was at the beat's start.
    world: World,
    stage: Stage,
    /// When the next beat begins.
    ready_at: Millis,
}

impl SceneRun {
    pub fn new(scene: Arc<Scene>, tells_beats: bool) -> Self {
        let (world, stage) = (scene.world.clone(), Stage::new(&scene));
        Self { scene, tells_beats, beat: 0, tasks: None, world, stage, ready_at: Millis::ZERO }
    }

    fn begin_beat(&self, instances: &[Instance], shared: &mut Shared) -> Vec<Task> {
        let describe = |instance: &Instance| {
            let with =
                instance.with.iter().map(|(role, actor)| (role.as_str(), self.scene.cast.actors()[*actor].id.as_str()));
            serde_json::json!({ "id": instance.id, "event": instance.event, "with": serde_json::Value::from_iter(with) })
        };
        if self.tells_beats {
            shared.emit(EventKind::Beat { index: self.beat + 1, instances: instances.iter().map(describe).collect() });
        }
        // The arc was planned as if every tree succeeds, so one that failed may have left a precondition false.
        let is_possible = |instance: &Instance| {
            instance.requires.iter().all(|clause| clause.iter().any(|literal| self.world.holds(literal)))
        };
        let task = |instance: &Instance| {
            if !is_possible(instance) {
                shared.emit(EventKind::Warning(format!(
                    "`{}` is left out: after an earlier failure, what it requires does not hold",
                    instance.id
                )));
            }
            if is_possible(instance) { Task::Fresh } else { Task::Done(false) }
        };
        instances.iter().map(task).collect()
    }

    /// Moves every instance on as far as it goes in this moment.
    fn tick(&mut self, tasks: &mut [Task], instances: &[Instance], now: &mut Now) -> Result<(), Problem> {
        for (task, instance) in tasks.iter_mut().zip(instances).filter(|(task, _)| task.result().is_none()) {
            task.tick(&instance.tree, &mut self.stage, &self.world, now)
                .map_err(|problem| problem.at(instance.place.clone()))?;
            if task.result() == Some(false) {
                now.shared.emit(EventKind::Warning(format!(
                    "the tree of `{}` failed, so its effects do not apply",
                    instance.id
                )));
            }
        }
        let mut ended: Vec<_> = (0..tasks.len()).filter(|index| tasks[*index].result().is_some()).collect();
        while let Some(index) = ended.pop() {
            for &target in &instances[index].terminates {
                ended.extend(tasks[target].result().is_none().then_some(target));
                tasks[target].stop(&mut self.stage, now);
            }
        }
        Ok(())
    }
}

impl Playable for SceneRun {
    fn due(&self) -> Millis {
        if self.tasks.is_some() { self.stage.due() } else { self.ready_at }
    }

    fn step(&mut self, time: Millis, shared: &mut Shared) -> Result<Next, Problem> {
        let scene = self.scene.clone();
        let Some(instances) = scene.beats.get(self.beat) else { return Ok(Next::Finish) };
        let mut tasks = self.tasks.take().unwrap_or_else(|| self.begin_beat(instances, shared));
        let mut now = Now { time, cast: &scene.cast, shared };
        self.stage.end_what_is_due(&mut now);
        // A new move may stop one that a tree has already been ticked for, so it goes on until nothing more begins.
        let mut begun = None;
        while begun.replace(self.stage.serial()) != begun {
            self.tick(&mut tasks, instances, &mut now)?;
        }
        match tasks.iter().position(|task| task.result().is_none()) {
            Some(stuck) if self.stage.is_idle() => {
                let problem = Problem::error(
                    Code::EndlessLoop,
                    format!("`{}` loops for ever, with no time going by", instances[stuck].id),
                );
                return Err(problem
                    .at(instances[stuck].place.clone())
                    .cure("give its loop a count, or something that takes time"));
            }
            Some(_) => self.tasks = Some(tasks),
            None => {
                instances
                    .iter()
                    .zip(tasks)
                    .filter(|(_, task)| task.result() == Some(true))
                    .for_each(|(instance, _)| self.world.apply(&instance.effects));
                (self.beat, self.ready_at) = (self.beat + 1, time);
            }
        }
        Ok(Next::Stay)
    }

    fn lines(&self) -> Vec<&SpokenLine> {
        self.stage.lines().collect()
    }

    fn confirm(&mut self, now: Millis) {
        self.stage.confirm(now);
    }

    fn can_skip(&self, _gesture: bool) -> bool {
        true
    }

    fn view(&self, time: Millis) -> RunView<'_> {
        RunView::Scene(SceneView { scene: &self.scene, time, figures: &self.stage.figures })
    }
}
