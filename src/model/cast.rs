//! Who can appear, and what they look like.

use super::{Millis, Size, xy};
use crate::source::{Asset, names};
use std::collections::HashMap;

#[derive(Clone)]
pub(crate) struct Cast {
    pub stage: Size,
    pub background: Option<Asset>,
    pub icons: Vec<(String, Asset)>,
    actors: Vec<Actor>,
    by_caseless_id: HashMap<String, usize>,
}

#[derive(Clone)]
pub(crate) struct Actor {
    pub id: String,
    /// As shown.
    pub name: String,
    /// The x and the y of the feet, as far as they are given.
    pub position: [Option<f64>; 2],
    /// In degrees: 0 is to the right, 90 down.
    pub facing: f64,
    /// In stage pixels a second.
    pub speed: f64,
    pub scale: f64,
    pub image: Option<Asset>,
    pub expressions: Vec<(String, Asset)>,
    pub animations: Vec<(String, Animation)>,
}

#[derive(Clone)]
pub(crate) struct Animation {
    /// Its frames lie left to right in one row.
    pub sheet: Asset,
    pub frames: u32,
    pub a_frame: Millis,
    /// Whether its last frame stays until the actor next moves or gestures.
    pub holds: bool,
}

impl Default for Cast {
    fn default() -> Self {
        Self {
            stage: xy(1280.0, 720.0),
            background: None,
            icons: Vec::new(),
            actors: Vec::new(),
            by_caseless_id: HashMap::new(),
        }
    }
}

/// What a name stands for in a list of an actor's or a cast's own.
pub(crate) fn named<'a, T>(list: &'a [(String, T)], name: &str) -> Option<&'a T> {
    list.iter()
        .find(|(known, _)| known == name)
        .or_else(|| list.iter().find(|(known, _)| names::same(known, name)))
        .map(|found| &found.1)
}

impl Cast {
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    pub fn actor_mut(&mut self, actor: usize) -> &mut Actor {
        &mut self.actors[actor]
    }

    /// Ignores case.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.by_caseless_id.get(&names::caseless(id)).copied()
    }

    /// The actor of this id, who is added without art if the cast lacks them.
    pub fn find_or_add(&mut self, id: &str) -> usize {
        *self.by_caseless_id.entry(names::caseless(id)).or_insert_with(|| {
            let (position, image, expressions, animations) = Default::default();
            let (id, name) = (id.into(), id.into());
            self.actors.push(Actor {
                id,
                name,
                position,
                facing: 0.0,
                speed: 200.0,
                scale: 1.0,
                image,
                expressions,
                animations,
            });
            self.actors.len() - 1
        })
    }
}

impl Actor {
    /// The art for an expression, or else the actor's usual picture.
    pub fn portrait(&self, expression: &str) -> Option<&Asset> {
        named(&self.expressions, expression).into_iter().chain(&self.image).find(|art| art.file.is_some())
    }
}
