//! Telling whether a scene is still the one that a snapshot's indices count in.

use crate::model::{Action, Scene, Tree};
use crc32fast::Hasher;

/// It changes with the scene's actors, the shape of its trees and its words, and with no time, place or language.
pub(super) fn of(scene: &Scene) -> u32 {
    let mut checksum = Checksum(Hasher::new());
    for place in &scene.places {
        checksum.add(&scene.cast.actors()[place.actor].id, place.actor);
    }
    for beat in &scene.beats {
        checksum.add("beat", beat.len());
        for instance in beat {
            checksum.add_tree(&instance.tree);
        }
    }
    checksum.0.finalize()
}

struct Checksum(Hasher);

impl Checksum {
    fn add(&mut self, word: &str, number: usize) {
        self.0.update(word.as_bytes());
        self.0.update(&(number as u64).to_le_bytes());
    }

    fn add_tree(&mut self, tree: &Tree) {
        match tree {
            Tree::Act(action) => self.add_action(action),
            Tree::Holds(_) => self.add("holds", 0),
            Tree::Sequence(children) => self.add_children("sequence", children),
            Tree::Selector(children) => self.add_children("selector", children),
            Tree::Parallel(children) => self.add_children("parallel", children),
            Tree::Race(children) => self.add_children("race", children),
            Tree::Loop(child, _) => self.add_children("loop", std::slice::from_ref(child)),
            Tree::Graph { nodes, .. } => {
                for node in nodes {
                    self.add(&node.id, node.inputs);
                    for next in &node.next {
                        self.add("next", *next);
                    }
                    if let Some(action) = &node.action {
                        self.add_action(action);
                    }
                }
            }
        }
    }

    fn add_children(&mut self, kind: &str, children: &[Tree]) {
        self.add(kind, children.len());
        for child in children {
            self.add_tree(child);
        }
    }

    fn add_action(&mut self, action: &Action) {
        match action {
            Action::Move { actor, .. } => self.add("move", *actor),
            Action::Turn { actor, .. } => self.add("turn", *actor),
            Action::Say { line, .. } => self.add(line.text.source().written(), 0),
            Action::Animate { actor, .. } => self.add("animate", *actor),
            Action::Wait(_) => self.add("wait", 0),
            Action::Camera(_) => self.add("camera", 0),
            Action::Icon { actor, .. } => self.add("icon", *actor),
            Action::Use { actor, .. } => self.add("use", *actor),
        }
    }
}
