//! How far a behaviour tree has got.

use super::graph_progress::GraphProgress;
use super::stage::{SceneContext, Stage};
use crate::model::{Millis, Tree, World};
use crate::playback::action::ActionId;
use crate::source::Problem;
use serde::{Deserialize, Serialize};

/// How a tree ended.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum TreeResult {
    Success,
    Failure,
}

/// The state of one node of a `Tree`, with that of the children it has under way.
#[derive(Clone)]
pub(super) enum TreeProgress {
    NotBegun,
    /// An action is under way on the stage.
    Acting(ActionId),
    /// A sequence, a selector or a loop is running one child.
    OneAtATime {
        /// The index of the child, or of the loop's round.
        index: u64,
        /// When that child or round began.
        since: Millis,
        child: Box<TreeProgress>,
    },
    /// A parallel or a race is running all of its children.
    AllAtOnce(Vec<TreeProgress>),
    Graph(GraphProgress),
    /// An endless loop whose round takes no time does nothing more until it is stopped.
    IdleLoop,
    Done(TreeResult),
}

impl TreeProgress {
    pub fn result(&self) -> Option<TreeResult> {
        match self {
            Self::Done(result) => Some(*result),
            _ => None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.result().is_some()
    }

    /// Goes on through `tree` as far as it can in this moment.
    pub fn advance(
        &mut self,
        tree: &Tree,
        stage: &mut Stage,
        world: &World,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        if let Self::NotBegun = self {
            *self = Self::begin(tree, stage, world, context);
        }

        let result = match (&mut *self, tree) {
            (Self::Acting(id), _) if !stage.is_running(*id) => Some(TreeResult::Success),
            (Self::OneAtATime { .. }, _) => self.advance_one_at_a_time(tree, stage, world, context)?,
            (Self::AllAtOnce(children), _) => Self::advance_all_at_once(children, tree, stage, world, context)?,
            (Self::Graph(graph), Tree::Graph { nodes, .. }) => {
                graph.advance(nodes, stage, context);
                graph.is_done().then_some(TreeResult::Success)
            }
            _ => None,
        };

        if let Some(result) = result {
            self.stop(stage, context);
            *self = Self::Done(result);
        }
        Ok(())
    }

    fn begin(tree: &Tree, stage: &mut Stage, world: &World, context: &mut SceneContext) -> Self {
        match tree {
            Tree::Act(action) => match stage.begin(action, context) {
                Some(id) => Self::Acting(id),
                None => Self::Done(TreeResult::Success),
            },
            Tree::Holds(literal) if world.holds(literal) => Self::Done(TreeResult::Success),
            Tree::Holds(_) => Self::Done(TreeResult::Failure),
            Tree::Sequence(_) | Tree::Selector(_) | Tree::Loop(..) => Self::at_child(0, context.now),
            Tree::Parallel(children) | Tree::Race(children) => Self::AllAtOnce(vec![Self::NotBegun; children.len()]),
            Tree::Graph { nodes, entry } => Self::Graph(GraphProgress::new(nodes, *entry)),
        }
    }

    fn at_child(index: u64, now: Millis) -> Self {
        Self::OneAtATime { index, since: now, child: Box::new(Self::NotBegun) }
    }

    /// Advances a sequence, a selector or a loop, and gives its result once there is one.
    fn advance_one_at_a_time(
        &mut self,
        tree: &Tree,
        stage: &mut Stage,
        world: &World,
        context: &mut SceneContext,
    ) -> Result<Option<TreeResult>, Problem> {
        let goes_on_after = match tree {
            Tree::Selector(_) => TreeResult::Failure,
            _ => TreeResult::Success,
        };
        let is_endless_loop = matches!(tree, Tree::Loop(_, None));

        while let Self::OneAtATime { index, since, child } = self {
            let Some(subtree) = child_at(tree, *index) else { return Ok(Some(goes_on_after)) };
            child.advance(subtree, stage, world, context)?;
            if child.result() != Some(goes_on_after) {
                return Ok(child.result());
            }

            context.shared.count_tree_node()?;
            let took_no_time = *since == context.now;
            *self =
                if is_endless_loop && took_no_time { Self::IdleLoop } else { Self::at_child(*index + 1, context.now) };
        }
        Ok(None)
    }

    /// Advances a parallel or a race, and gives its result once there is one. The first child to end decides a race,
    /// and the first to fail decides a parallel.
    fn advance_all_at_once(
        children: &mut [Self],
        tree: &Tree,
        stage: &mut Stage,
        world: &World,
        context: &mut SceneContext,
    ) -> Result<Option<TreeResult>, Problem> {
        let (Tree::Parallel(subtrees) | Tree::Race(subtrees)) = tree else { return Ok(None) };
        let is_race = matches!(tree, Tree::Race(_));

        for (child, subtree) in children.iter_mut().zip(subtrees) {
            child.advance(subtree, stage, world, context)?;
            if let Some(result) = child.result()
                && (is_race || result == TreeResult::Failure)
            {
                return Ok(Some(result));
            }
        }
        Ok(children.iter().all(Self::is_done).then_some(TreeResult::Success))
    }

    /// Stops whatever the tree has under way. A tree that is stopped has succeeded.
    pub fn stop(&mut self, stage: &mut Stage, context: &mut SceneContext) {
        match self {
            Self::Done(_) => return,
            Self::Acting(id) => stage.stop(*id, context),
            Self::OneAtATime { child, .. } => child.stop(stage, context),
            Self::AllAtOnce(children) => {
                for child in children {
                    child.stop(stage, context);
                }
            }
            Self::Graph(graph) => graph.stop(stage, context),
            Self::NotBegun | Self::IdleLoop => {}
        }
        *self = Self::Done(TreeResult::Success);
    }
}

/// What a sequence, a selector or a loop runs at `index`. Past the last child or round there is nothing.
pub(super) fn child_at(tree: &Tree, index: u64) -> Option<&Tree> {
    match tree {
        Tree::Sequence(children) | Tree::Selector(children) => children.get(index as usize),
        Tree::Loop(body, rounds) if rounds.is_none_or(|rounds| index < rounds) => Some(body),
        _ => None,
    }
}
