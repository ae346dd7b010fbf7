//! Actions on actors, in sequence and side by side: what action graphs and story arcs both become.

use super::{Cast, Line, Millis, Point, xy};
use crate::source::Place;
use std::collections::BTreeSet;

pub(crate) struct Scene {
    /// Actors are indices in it.
    pub cast: Cast,
    /// Who is on the stage, and where they begin.
    pub places: Vec<(usize, Point)>,
    /// How many of them, from the first, the scene itself names. The rest only stand by.
    pub named: usize,
    pub world: World,
    /// An action graph is one beat of one instance.
    pub beats: Vec<Vec<Instance>>,
}

/// An event with its roles filled.
pub(crate) struct Instance {
    pub id: String,
    pub event: String,
    /// Each role, and the actor in it.
    pub with: Vec<(String, usize)>,
    pub tree: Tree,
    /// Every inner list needs one literal that holds.
    pub requires: Vec<Vec<Literal>>,
    pub effects: Vec<Literal>,
    /// The ids of the instances that it comes after.
    pub after: Vec<String>,
    /// Indices in its own beat.
    pub terminates: Vec<usize>,
    pub place: Place,
}

/// The facts that are true.
#[derive(Clone, Default)]
pub(crate) struct World(pub BTreeSet<String>);

#[derive(Clone)]
pub(crate) struct Literal {
    /// Written like `allied(ann, bob)`.
    pub fact: String,
    pub is_true: bool,
}

pub(crate) enum Tree {
    Act(Action),
    Holds(Literal),
    Sequence(Vec<Tree>),
    Selector(Vec<Tree>),
    Parallel(Vec<Tree>),
    Race(Vec<Tree>),
    /// So many times, or for ever.
    Loop(Box<Tree>, Option<u64>),
    /// Each node starts when all that lead to it have ended.
    Graph {
        nodes: Vec<GraphNode>,
        entry: usize,
    },
}

pub(crate) struct GraphNode {
    pub id: String,
    pub kind: GraphNodeKind,
    pub action: Option<Action>,
    pub next: Vec<usize>,
    /// How many connections come to it from nodes that can be reached.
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
}

impl GraphNodeKind {
    pub const NAMES: [(&str, Self); 8] = [
        ("entry", Self::Entry),
        ("exit", Self::Exit),
        ("parallel", Self::Parallel),
        ("wait", Self::Wait),
        ("move", Self::Move),
        ("turn", Self::Turn),
        ("animation", Self::Animation),
        ("dialogue", Self::Dialogue),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

pub(crate) enum Action {
    /// In stage pixels a second; by default, the actor's own speed.
    Move {
        actor: usize,
        to: Destination,
        speed: Option<f64>,
    },
    /// In radians a second.
    Turn {
        actor: usize,
        target: usize,
        speed: f64,
    },
    Say {
        actor: Option<usize>,
        line: Box<Line>,
    },
    Animate {
        actor: usize,
        name: String,
        lasts: Lasts,
    },
    Wait(Millis),
    Icon {
        actor: usize,
        name: Option<String>,
    },
    /// Tells the game that an actor uses another.
    Use {
        actor: usize,
        target: usize,
        name: String,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Destination {
    Point(Point),
    Actor(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Lasts {
    OnePass,
    For(Millis),
    /// It takes no time, and goes on until the actor's next animation.
    Looping,
}

impl Action {
    pub const USUAL_TURN_SPEED: f64 = 2.0;
}

impl World {
    pub fn holds(&self, literal: &Literal) -> bool {
        self.0.contains(&literal.fact) == literal.is_true
    }

    pub fn apply(&mut self, effects: &[Literal]) {
        for Literal { fact, is_true } in effects {
            if *is_true {
                self.0.insert(fact.clone())
            } else {
                self.0.remove(fact)
            };
        }
    }
}

impl std::fmt::Display for Literal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}{}", if self.is_true { "" } else { "!" }, self.fact)
    }
}

impl Scene {
    /// On the stage are the actors that are `mentioned`, in that order, and those whom the cast gives a place.
    pub fn new(cast: Cast, mentioned: &[usize], world: World, beats: Vec<Vec<Instance>>) -> Self {
        let position = |actor: usize| cast.actors()[actor].position;
        let (extras, mut seen) =
            ((0..cast.actors().len()).filter(|actor| position(*actor) != [None; 2]), BTreeSet::new());
        let actors: Vec<_> = mentioned.iter().copied().chain(extras).filter(|actor| seen.insert(*actor)).collect();
        let (unplaced, mut nth) = (actors.iter().filter(|actor| position(**actor)[0].is_none()).count(), 0);
        let mut next_free = || {
            nth += 1;
            cast.stage.x * f64::from(nth) / (unplaced + 1) as f64
        };
        let place = |actor| {
            (
                actor,
                xy(position(actor)[0].unwrap_or_else(&mut next_free), position(actor)[1].unwrap_or(cast.stage.y / 2.0)),
            )
        };
        let named = mentioned.iter().collect::<BTreeSet<_>>().len();
        Self { places: actors.into_iter().map(place).collect(), named, cast, world, beats }
    }

    pub fn actions(&self) -> Vec<&Action> {
        let (mut trees, mut actions): (Vec<_>, _) =
            (self.beats.iter().flatten().map(|instance| &instance.tree).collect(), Vec::new());
        while let Some(tree) = trees.pop() {
            match tree {
                Tree::Act(action) => actions.push(action),
                Tree::Holds(_) => {}
                Tree::Sequence(children)
                | Tree::Selector(children)
                | Tree::Parallel(children)
                | Tree::Race(children) => trees.extend(children),
                Tree::Loop(child, _) => trees.push(child),
                Tree::Graph { nodes, .. } => actions.extend(nodes.iter().flat_map(|node| &node.action)),
            }
        }
        actions
    }
}
