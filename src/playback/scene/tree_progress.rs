//! How far a tree has got.

use super::stage::{Now, Stage};
use crate::model::{GraphNode, Millis, Tree, World};
use crate::source::Problem;
use std::collections::{BTreeMap, VecDeque};

#[derive(Clone)]
pub(super) enum Task {
    Fresh,
    /// An action, by its serial.
    Doing(u64),
    /// One child at a time: which, or which round of a loop, and when that began.
    InTurn {
        nth: u64,
        since: Millis,
        child: Box<Task>,
    },
    Together(Vec<Task>),
    /// For each node, how many it still waits for; and the nodes whose actions are under way, by serial.
    Graph {
        waits_for: Vec<usize>,
        running: BTreeMap<u64, usize>,
    },
    /// An endless loop whose round takes no time: it rests until it is stopped.
    Parked,
    /// Whether it succeeded.
    Done(bool),
}

impl Task {
    pub fn result(&self) -> Option<bool> {
        if let Self::Done(succeeded) = self { Some(*succeeded) } else { None }
    }

    /// Goes on as far as it can in this moment.
    pub fn tick(&mut self, tree: &Tree, stage: &mut Stage, world: &World, now: &mut Now) -> Result<(), Problem> {
        if let Self::Fresh = self {
            *self = Self::begin(tree, stage, world, now);
        }
        let result = match (&mut *self, tree) {
            (Self::Doing(serial), _) => (!stage.is_doing(*serial)).then_some(true),
            (Self::InTurn { .. }, _) => self.take_turns(tree, stage, world, now)?,
            (Self::Together(tasks), Tree::Parallel(children) | Tree::Race(children)) => {
                let mut decided = None;
                for (task, child) in tasks.iter_mut().zip(children) {
                    task.tick(child, stage, world, now)?;
                    decided = task.result().filter(|succeeded| !succeeded || matches!(tree, Tree::Race(_)));
                    if decided.is_some() {
                        break;
                    }
                }
                decided.or(tasks.iter().all(|task| task.result().is_some()).then_some(true))
            }
            (Self::Graph { waits_for, running }, Tree::Graph { nodes, .. }) => {
                advance_graph(nodes, waits_for, running, stage, now);
                running.is_empty().then_some(true)
            }
            _ => None,
        };
        if let Some(succeeded) = result {
            self.stop(stage, now);
            *self = Self::Done(succeeded);
        }
        Ok(())
    }

    fn begin(tree: &Tree, stage: &mut Stage, world: &World, now: &mut Now) -> Self {
        match tree {
            Tree::Act(action) => stage.begin(action, now).map_or(Self::Done(true), Self::Doing),
            Tree::Holds(literal) => Self::Done(world.holds(literal)),
            Tree::Sequence(_) | Tree::Selector(_) | Tree::Loop(..) => {
                Self::InTurn { nth: 0, since: now.time, child: Box::new(Self::Fresh) }
            }
            Tree::Parallel(children) | Tree::Race(children) => Self::Together(vec![Self::Fresh; children.len()]),
            // The entry has no action, and no action has the serial 0.
            Tree::Graph { nodes, entry } => {
                Self::Graph { waits_for: nodes.iter().map(|node| node.inputs).collect(), running: [(0, *entry)].into() }
            }
        }
    }

    /// Gives the result, once there is one.
    fn take_turns(
        &mut self,
        tree: &Tree,
        stage: &mut Stage,
        world: &World,
        now: &mut Now,
    ) -> Result<Option<bool>, Problem> {
        // A selector goes on after a failure, and the others after a success.
        let goes_on_after = !matches!(tree, Tree::Selector(_));
        while let Self::InTurn { nth, since, child } = self {
            let subtree = match tree {
                Tree::Sequence(children) | Tree::Selector(children) => children.get(*nth as usize),
                Tree::Loop(subtree, times) => times.is_none_or(|times| *nth < times).then_some(&**subtree),
                _ => None,
            };
            let Some(subtree) = subtree else { return Ok(Some(goes_on_after)) };
            child.tick(subtree, stage, world, now)?;
            if child.result() != Some(goes_on_after) {
                return Ok(child.result());
            }
            now.shared.pass_round()?;
            *self = match tree {
                Tree::Loop(_, None) if *since == now.time => Self::Parked,
                _ => Self::InTurn { nth: *nth + 1, since: now.time, child: Box::new(Self::Fresh) },
            };
        }
        Ok(None)
    }

    /// Stops whatever it has under way. That is no failure.
    pub fn stop(&mut self, stage: &mut Stage, now: &mut Now) {
        match self {
            Self::Done(_) => return,
            Self::Doing(serial) => stage.stop(*serial, now),
            Self::InTurn { child, .. } => child.stop(stage, now),
            Self::Together(tasks) => tasks.iter_mut().for_each(|task| task.stop(stage, now)),
            Self::Graph { running, .. } => running.keys().for_each(|serial| stage.stop(*serial, now)),
            Self::Fresh | Self::Parked => {}
        }
        *self = Self::Done(true);
    }
}

fn advance_graph(
    nodes: &[GraphNode],
    waits_for: &mut [usize],
    running: &mut BTreeMap<u64, usize>,
    stage: &mut Stage,
    now: &mut Now,
) {
    // A graph is alone on its stage, so whatever has ended is its own.
    let mut ended: VecDeque<_> =
        [0].into_iter().chain(stage.take_ended()).filter_map(|serial| running.remove(&serial)).collect();
    while let Some(node) = ended.pop_front() {
        for &next in &nodes[node].next {
            waits_for[next] -= 1;
            match (waits_for[next] == 0)
                .then(|| nodes[next].action.as_ref().and_then(|action| stage.begin(action, now)))
            {
                Some(Some(serial)) => _ = running.insert(serial, next),
                Some(None) => ended.push_back(next),
                None => {}
            }
        }
    }
}
