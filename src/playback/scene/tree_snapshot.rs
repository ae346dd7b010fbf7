//! How far a behaviour tree has got, as a flat list: a tree may be deeper than a saved state may nest.

use super::graph_progress::GraphProgress;
use super::tree_progress::{TreeProgress, TreeResult, child_at};
use crate::model::{Millis, Tree};
use crate::playback::action::ActionId;
use serde::{Deserialize, Serialize};

/// A `TreeProgress` without its children, which follow it in the list.
#[derive(Serialize, Deserialize)]
pub(super) enum NodeSnapshot {
    NotBegun,
    Acting(ActionId),
    OneAtATime { index: u64, since: Millis },
    AllAtOnce,
    Graph(GraphProgress),
    IdleLoop,
    Done(TreeResult),
}

impl TreeProgress {
    pub(super) fn add_to_snapshot(&self, nodes: &mut Vec<NodeSnapshot>) {
        let (node, children) = match self {
            Self::NotBegun => (NodeSnapshot::NotBegun, &[][..]),
            Self::Acting(id) => (NodeSnapshot::Acting(*id), &[][..]),
            Self::OneAtATime { index, since, child } => {
                (NodeSnapshot::OneAtATime { index: *index, since: *since }, std::slice::from_ref(&**child))
            }
            Self::AllAtOnce(children) => (NodeSnapshot::AllAtOnce, &children[..]),
            Self::Graph(graph) => (NodeSnapshot::Graph(graph.clone()), &[][..]),
            Self::IdleLoop => (NodeSnapshot::IdleLoop, &[][..]),
            Self::Done(result) => (NodeSnapshot::Done(*result), &[][..]),
        };

        nodes.push(node);
        for child in children {
            child.add_to_snapshot(nodes);
        }
    }

    /// Takes one tree's nodes from the front of the list. Gives nothing if they do not fit the tree.
    pub(super) fn restored(tree: &Tree, nodes: &mut std::slice::Iter<NodeSnapshot>) -> Option<Self> {
        Some(match (nodes.next()?, tree) {
            (NodeSnapshot::NotBegun, _) => Self::NotBegun,
            (NodeSnapshot::Acting(id), Tree::Act(_)) => Self::Acting(*id),
            (&NodeSnapshot::OneAtATime { index, since }, _) => {
                Self::OneAtATime { index, since, child: Box::new(Self::restored(child_at(tree, index)?, nodes)?) }
            }
            (NodeSnapshot::AllAtOnce, Tree::Parallel(children) | Tree::Race(children)) => {
                Self::AllAtOnce(children.iter().map(|child| Self::restored(child, nodes)).collect::<Option<_>>()?)
            }
            (NodeSnapshot::Graph(graph), Tree::Graph { nodes, .. }) if graph.fits(nodes) => Self::Graph(graph.clone()),
            (NodeSnapshot::IdleLoop, Tree::Loop(..)) => Self::IdleLoop,
            (NodeSnapshot::Done(result), _) => Self::Done(*result),
            _ => return None,
        })
    }
}
