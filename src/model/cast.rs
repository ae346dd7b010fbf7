//! Who can appear, and what they look like.

use super::{Millis, Size, xy};
use crate::source::{Asset, names};
use std::collections::HashMap;
use std::sync::Arc;

const DEFAULT_STAGE: Size = xy(1280.0, 720.0);
/// How fast an actor walks unless the cast says otherwise, in stage pixels a second.
const DEFAULT_SPEED: f64 = 200.0;

/// The actors of a flow or a scene, and the stage that they stand on. Copies share their actors.
#[derive(Clone)]
pub(crate) struct Cast {
    /// The size of the stage, in the pixels that positions and speeds are given in.
    pub stage: Size,
    pub background: Option<Asset>,
    /// The icons that can be shown with an actor, each under its name.
    pub icons: Arc<[(String, Asset)]>,
    actors: Vec<Arc<Actor>>,
    /// Each actor's index in `actors`.
    by_caseless_id: HashMap<Arc<str>, usize>,
}

/// Someone or something that can appear.
#[derive(Clone)]
pub(crate) struct Actor {
    pub id: String,
    /// The name that goes with the actor's lines, as it is written.
    pub name: String,
    pub translated_name: Option<String>,
    /// The x and the y of the actor's feet at the start of a scene, as far as the cast gives them.
    pub position: [Option<f64>; 2],
    /// The direction that the actor faces at the start of a scene, in degrees: 0 is to the right, and 90 is down.
    pub facing: f64,
    /// How fast the actor walks, in stage pixels a second.
    pub speed: f64,
    /// The factor by which the actor's art is enlarged.
    pub scale: f64,
    /// The actor's usual picture.
    pub image: Option<Asset>,
    /// The actor's portraits, each under the name of its expression.
    pub expressions: Vec<(String, Asset)>,
    /// The actor's animations, each under its name.
    pub animations: Vec<(String, Animation)>,
}

/// Pictures of an actor that are shown one after another.
#[derive(Clone)]
pub(crate) struct Animation {
    /// The picture in which the frames lie, left to right in one row.
    pub sheet: Asset,
    /// How many frames the sheet has.
    pub frames: u32,
    /// How long one frame is shown.
    pub frame_length: Millis,
    /// Whether the last frame stays until the actor next moves or gestures.
    pub holds: bool,
}

/// Looks up an expression, an animation or an icon. An exact match wins over one that differs in case.
pub(crate) fn named<'a, T>(list: &'a [(String, T)], name: &str) -> Option<&'a T> {
    let exact = list.iter().find(|(known, _)| known == name);
    let (_, found) = exact.or_else(|| list.iter().find(|(known, _)| names::same(known, name)))?;
    Some(found)
}

impl Default for Cast {
    fn default() -> Self {
        Self {
            stage: DEFAULT_STAGE,
            background: None,
            icons: Arc::default(),
            actors: Vec::new(),
            by_caseless_id: HashMap::new(),
        }
    }
}

impl Cast {
    pub fn actors(&self) -> &[Arc<Actor>] {
        &self.actors
    }

    pub fn actor_mut(&mut self, actor: usize) -> &mut Actor {
        Arc::make_mut(&mut self.actors[actor])
    }

    /// The index of the actor with this id, whatever its case.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.by_caseless_id.get(names::caseless(id).as_str()).copied()
    }

    /// The index of the actor with this id, who is added without art if the cast lacks them.
    pub fn find_or_add(&mut self, id: &str) -> usize {
        let caseless_id = names::caseless(id);
        if let Some(index) = self.by_caseless_id.get(caseless_id.as_str()) {
            return *index;
        }

        let index = self.actors.len();
        self.actors.push(Actor::without_art(id).into());
        self.by_caseless_id.insert(caseless_id.into(), index);
        index
    }
}

impl Actor {
    fn without_art(id: &str) -> Self {
        Self {
            id: id.into(),
            name: id.into(),
            translated_name: None,
            position: [None, None],
            facing: 0.0,
            speed: DEFAULT_SPEED,
            scale: 1.0,
            image: None,
            expressions: Vec::new(),
            animations: Vec::new(),
        }
    }

    pub fn shown_name(&self) -> &str {
        self.translated_name.as_deref().unwrap_or(&self.name)
    }

    /// The art for an expression, or else the actor's usual picture. Art whose file is missing is passed over.
    pub fn portrait(&self, expression: &str) -> Option<&Asset> {
        let best_first = [named(&self.expressions, expression), self.image.as_ref()];
        best_first.into_iter().flatten().find(|art| art.file.is_some())
    }
}

impl Animation {
    /// How long one pass through the frames takes.
    pub fn length(&self) -> Millis {
        self.frame_length * f64::from(self.frames)
    }
}
