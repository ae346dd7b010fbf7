//! Actions on actors, in sequence and side by side: what action graphs and story arcs both become.

use super::{Action, Cast, Literal, Point, Tree, World, xy};
use crate::source::Place;
use std::collections::BTreeSet;

/// Actors on a stage, and the beats that they play. Actors are indices in the cast.
pub(crate) struct Scene {
    pub cast: Cast,
    /// The actors who are on the stage.
    pub places: Vec<StartingPlace>,
    /// How many of `places`, from the first, are of actors whom the scene itself names. The rest only stand by.
    pub named: usize,
    /// The facts at the start of the scene.
    pub world: World,
    /// The beats play in turn, and the instances of one beat side by side. An action graph is one beat of one instance.
    pub beats: Vec<Vec<Instance>>,
    /// The greatest zoom that the camera is asked for.
    pub closest_zoom: f64,
}

/// An actor, and the point of the stage where they begin.
#[derive(Clone, Copy)]
pub(crate) struct StartingPlace {
    pub actor: usize,
    pub point: Point,
}

/// One of an event's roles, and the actor in it.
pub(crate) struct FilledRole {
    pub role: String,
    pub actor: usize,
}

/// An event of an arc, with its roles filled.
pub(crate) struct Instance {
    pub id: String,
    /// The name of the event.
    pub event: String,
    pub with: Vec<FilledRole>,
    /// What the actors do.
    pub tree: Tree,
    /// The instance plays only if each inner list has a literal that holds at the start of its beat.
    pub requires: Vec<Vec<Literal>>,
    /// The literals that are made to hold at the end of the beat, if the tree has succeeded.
    pub effects: Vec<Literal>,
    /// The ids of the instances that this one comes after.
    pub after: Vec<String>,
    /// The instances that are stopped when this one ends, as indices in its own beat.
    pub terminates: Vec<usize>,
    pub place: Place,
}

impl Scene {
    /// On the stage are the actors who are `mentioned`, in that order, and then those whom the cast gives a position.
    pub fn new(cast: Cast, mentioned: &[usize], world: World, beats: Vec<Vec<Instance>>) -> Self {
        let mut seen = BTreeSet::new();
        let mut on_stage: Vec<_> = mentioned.iter().copied().filter(|actor| seen.insert(*actor)).collect();
        let named = on_stage.len();

        for (index, actor) in cast.actors().iter().enumerate() {
            if actor.position != [None, None] && !seen.contains(&index) {
                on_stage.push(index);
            }
        }

        let places = starting_places(&cast, &on_stage);
        let mut scene = Self { cast, places, named, world, beats, closest_zoom: 1.0 };
        scene.closest_zoom = scene.actions().into_iter().filter_map(Action::zoom).fold(1.0, f64::max);
        scene
    }

    /// Every action of every tree, which is not in the order of playing.
    pub fn actions(&self) -> Vec<&Action> {
        let mut unvisited: Vec<_> = self.beats.iter().flatten().map(|instance| &instance.tree).collect();
        let mut actions = Vec::new();

        while let Some(tree) = unvisited.pop() {
            match tree {
                Tree::Act(action) => actions.push(action),
                Tree::Holds(_) => {}
                Tree::Sequence(children)
                | Tree::Selector(children)
                | Tree::Parallel(children)
                | Tree::Race(children) => unvisited.extend(children),
                Tree::Loop(child, _) => unvisited.push(child),
                Tree::Graph { nodes, .. } => actions.extend(nodes.iter().filter_map(|node| node.action.as_ref())),
            }
        }
        actions
    }
}

/// Actors whom the cast gives no x are spread evenly across the stage. Those with no y stand half way down it.
fn starting_places(cast: &Cast, on_stage: &[usize]) -> Vec<StartingPlace> {
    let positions = on_stage.iter().map(|actor| cast.actors()[*actor].position);
    let gaps = positions.filter(|[x, _]| x.is_none()).count() + 1;

    let mut places = Vec::with_capacity(on_stage.len());
    let mut spread_so_far = 0;
    for &actor in on_stage {
        let [x, y] = cast.actors()[actor].position;
        if x.is_none() {
            spread_so_far += 1;
        }
        let x = x.unwrap_or(cast.stage.x * f64::from(spread_so_far) / gaps as f64);
        let y = y.unwrap_or(cast.stage.y / 2.0);
        places.push(StartingPlace { actor, point: xy(x, y) });
    }
    places
}
