//! How actions are put together: in behaviour trees, and in action graphs.

use super::{Action, Literal};

/// A behaviour tree. Playing one ends in success or in failure.
pub(crate) enum Tree {
    /// Does the action, and succeeds.
    Act(Action),
    /// Succeeds at once if the literal held at the start of the beat, and otherwise fails.
    Holds(Literal),
    /// Plays the children in turn, and fails as soon as one does.
    Sequence(Vec<Tree>),
    /// Plays the children in turn, and succeeds as soon as one does.
    Selector(Vec<Tree>),
    /// Plays the children side by side until all have succeeded, or one has failed.
    Parallel(Vec<Tree>),
    /// Plays the children side by side, and ends as the first of them to end does.
    Race(Vec<Tree>),
    /// Plays the child so many times, or for ever if there is no count. It fails as soon as the child does.
    Loop(Box<Tree>, Option<u64>),
    /// Plays an action graph, in which each node starts when all that lead to it have ended.
    Graph {
        nodes: Vec<GraphNode>,
        /// The index of the node that the graph starts from.
        entry: usize,
    },
}

/// A node of an action graph.
pub(crate) struct GraphNode {
    pub id: String,
    pub kind: GraphNodeKind,
    /// What the node does. A node with no action ends as soon as it starts.
    pub action: Option<Action>,
    /// The indices of the nodes that this one leads to.
    pub next: Vec<usize>,
    /// How many connections come to this node from nodes that can be reached.
    pub inputs: usize,
}

/// The `type` of an action graph's node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GraphNodeKind {
    Entry,
    Exit,
    Parallel,
    Wait,
    Move,
    Turn,
    Animation,
    Dialogue,
    Camera,
}

impl GraphNodeKind {
    /// Each kind under its name in a file. `name` relies on their being in the order of the variants.
    pub const NAMES: [(&str, Self); 9] = [
        ("entry", Self::Entry),
        ("exit", Self::Exit),
        ("parallel", Self::Parallel),
        ("wait", Self::Wait),
        ("move", Self::Move),
        ("turn", Self::Turn),
        ("animation", Self::Animation),
        ("dialogue", Self::Dialogue),
        ("camera", Self::Camera),
    ];

    pub fn name(self) -> &'static str {
        let (name, _) = Self::NAMES[self as usize];
        name
    }
}
