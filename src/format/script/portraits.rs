//! Looking under `Characters/ACTOR/` for the pictures that a script needs and the cast does not name.

use crate::format::lowering::Lowering;
use crate::model::{Actor, Cast};
use crate::source::{Asset, AssetKind, Place, names};
use std::collections::HashSet;

/// What the picture of an actor who wears no expression may be called, besides the actor's own id.
const PLAIN_FACES: [&str; 4] = ["default", "neutral", "normal", "idle"];

/// The positions and expressions that a script gives its actors, in the order of its cues.
#[derive(Default)]
pub(super) struct PortraitRequests {
    positions: Vec<PositionRequest>,
    expressions: Vec<ExpressionRequest>,
}

/// A cue puts an actor on the stage.
struct PositionRequest {
    actor: usize,
    place: Place,
}

/// A cue has an actor wear an expression.
struct ExpressionRequest {
    actor: usize,
    expression: String,
    place: Place,
}

impl PortraitRequests {
    pub fn note_position(&mut self, actor: usize, place: &Place) {
        self.positions.push(PositionRequest { actor, place: place.clone() });
    }

    pub fn note_expression(&mut self, actor: usize, expression: &str, place: &Place) {
        self.expressions.push(ExpressionRequest { actor, expression: expression.into(), place: place.clone() });
    }

    /// Only those who are ever on the stage need pictures. A missing one is reported at the first cue that needs it.
    pub fn find_pictures(mut self, cast: &mut Cast, lowering: &mut Lowering) {
        let mut on_stage = HashSet::new();
        self.positions.retain(|request| on_stage.insert(request.actor));

        let mut seen = HashSet::new();
        for &actor in &on_stage {
            seen.extend(cast.actors()[actor].expressions.iter().map(|(name, _)| (actor, names::folded(name))));
        }

        // Expressions come first, since one of them may have to serve as the plain picture.
        for request in &self.expressions {
            if on_stage.contains(&request.actor) && seen.insert((request.actor, names::folded(&request.expression))) {
                add_expression(cast.actor_mut(request.actor), request, lowering);
            }
        }

        for request in self.positions {
            let actor = cast.actor_mut(request.actor);
            if actor.image.is_none() {
                actor.image = Some(find_plain_picture(actor, request.place, lowering));
            }
            if actor.portrait("").is_some() {
                lowering.name_uses.note_art_of(&actor.id);
            }
        }
    }
}

fn add_expression(actor: &mut Actor, request: &ExpressionRequest, lowering: &mut Lowering) {
    let path = face_path(actor, &request.expression);
    let picture = lowering.art(AssetKind::Picture, &path, &[], request.place.clone());
    if picture.file.is_none() {
        let drawn = actor.expressions.iter().filter(|(_, known)| known.file.is_some()).map(|(name, _)| name.as_str());
        if let Some(near) = lowering.hints.give(|| names::nearest(&request.expression, drawn)) {
            lowering.suggest_for_missing(&picture, near);
        }
    }
    actor.expressions.push((request.expression.clone(), picture));
}

/// A picture with a plain name, or else that of any expression, or else a missing one.
fn find_plain_picture(actor: &Actor, place: Place, lowering: &mut Lowering) -> Asset {
    let faces = PLAIN_FACES.into_iter().chain([actor.id.as_str()]);
    let plain_path =
        faces.map(|face| face_path(actor, face)).find(|path| lowering.has_art(AssetKind::Picture, path, &[], &place));
    if let Some(path) = plain_path {
        return lowering.art(AssetKind::Picture, &path, &[], place);
    }

    let mut expression_pictures = actor.expressions.iter().map(|(_, picture)| picture);
    if let Some(picture) = expression_pictures.find(|picture| picture.file.is_some()) {
        return picture.clone();
    }

    lowering.art(AssetKind::Picture, &face_path(actor, PLAIN_FACES[0]), &[], place)
}

fn face_path(actor: &Actor, face: &str) -> String {
    format!("Characters/{}/{face}", actor.id)
}
