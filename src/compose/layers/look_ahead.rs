//! What a cutscene will need soon, and when its picture next changes.

use super::frames::Timetable;
use super::pictures::Surroundings;
use crate::compose::Canvas;
use crate::media::PictureKey;
use crate::model::{Content, Layer, Millis, Shot};
use crate::source::Sorting;

/// A layer's picture is decoded this long before it enters.
const LOOK_AHEAD: Millis = Millis(2000.0);

/// A picture, and how soon it is needed.
struct Upcoming {
    wait: Millis,
    key: PictureKey,
}

/// Prepares the layers that enter soon, and notes when the picture or that list next changes.
pub(super) fn look_ahead(canvas: &mut Canvas, surroundings: &Surroundings, time: Millis) {
    let mut upcoming = Vec::new();
    gather(canvas, surroundings, time, &mut upcoming);

    upcoming.order_by_number(|picture| picture.wait.0);
    for Upcoming { key, .. } in upcoming {
        canvas.prepare(Some(key));
    }
}

/// `time` is the parent's own, and is below 0 for a group that has not started.
fn gather(canvas: &mut Canvas, surroundings: &Surroundings, time: Millis, upcoming: &mut Vec<Upcoming>) {
    let parent = surroundings.parent;
    if time >= Millis::ZERO {
        canvas.changes_in(parent.camera.still_for(time));
    }

    for layer in parent.layers.iter().filter(|layer| layer.start <= parent.length) {
        let wait = layer.start - time;
        if wait > LOOK_AHEAD {
            canvas.changes_in(wait - LOOK_AHEAD);
            continue;
        }

        if layer.is_active(time, parent.length) {
            canvas.changes_in(still_for(canvas, layer, time - layer.start));
        } else if wait > Millis::ZERO {
            canvas.changes_in(wait);
        } else {
            continue;
        }

        // An active layer has its content, but may be about to need the mask that it leaves by.
        if wait > Millis::ZERO || layer.fade_out.wipe.is_some() {
            let keys = surroundings.pictures_of(canvas, layer, time - layer.start);
            upcoming.extend(keys.into_iter().map(|key| Upcoming { wait, key }));
        }
        if let Some(inside) = surroundings.inside(layer) {
            gather(canvas, &inside, time - layer.start, upcoming);
        }
    }
}

fn still_for(canvas: &Canvas, layer: &Layer, age: Millis) -> Millis {
    match &layer.content {
        Content::Particles(particles) if particles.speed > 0.0 => Millis::ZERO,
        Content::Picture(picture) if let Some(timetable) = Timetable::of(picture, canvas.pictures) => {
            timetable.still_for(age).min(layer.still_for(age))
        }
        _ => layer.still_for(age),
    }
}

/// Prepares the first layers of a cutscene that may start soon.
pub(in crate::compose) fn prepare_opening(canvas: &mut Canvas, shot: &Shot) {
    let surroundings = Surroundings::of_canvas(shot, canvas.area);
    for layer in shot.layers.iter().filter(|layer| layer.start <= shot.opening.darken) {
        prepare_active(canvas, layer, &surroundings, shot.opening.darken);
    }
}

/// Prepares a layer that would be drawn at `time` of its parent, were it not hidden.
pub(super) fn prepare_active(canvas: &mut Canvas, layer: &Layer, surroundings: &Surroundings, time: Millis) {
    let age = time - layer.start;
    for key in surroundings.pictures_of(canvas, layer, age) {
        canvas.prepare(Some(key));
    }

    let Some(inside) = surroundings.inside(layer) else { return };
    for inner in inside.parent.layers.iter().filter(|inner| inner.is_active(age, inside.parent.length)) {
        prepare_active(canvas, inner, &inside, age);
    }
}
