//! A layered cutscene's picture.

use super::{Canvas, PictureItem};
use crate::media::PictureKey;
use crate::model::{Colour, Layer, Millis, Shot, UvRect};
use crate::playback::ShotView;

/// A layer's picture is decoded this long before it enters.
const LOOK_AHEAD: Millis = Millis(2000.0);

pub(super) fn draw(canvas: &mut Canvas, view: &ShotView) {
    let ShotView { shot, time, .. } = *view;
    canvas.fill(canvas.screen, Colour::BLACK.faded(1.0 - view.world));
    for layer in shot.layers.iter().filter(|layer| layer.is_active(time, shot.content)) {
        match view.light > 0.0 && layer.opacity(time) > 0.0 {
            true => drop(draw_layer(canvas, layer, time, Colour::WHITE.faded(layer.opacity(time)).dimmed(view.light))),
            false => prepare(canvas, layer),
        }
    }
    if view.advancing {
        look_ahead(canvas, shot, time);
        shot.layers.iter().for_each(|layer| canvas.changes_in(layer.still_for(time)));
    }
    if view.fading {
        canvas.changes_in(Millis::ZERO);
    }
}

fn look_ahead(canvas: &mut Canvas, shot: &Shot, time: Millis) {
    let (mut soon, later): (Vec<_>, Vec<_>) =
        shot.layers.iter().filter(|layer| layer.start > time).partition(|layer| layer.start <= time + LOOK_AHEAD);
    soon.sort_by(|one, other| one.start.0.total_cmp(&other.start.0));
    soon.into_iter().for_each(|layer| prepare(canvas, layer));
    later.into_iter().for_each(|layer| canvas.changes_in(layer.start - LOOK_AHEAD - time));
}

fn prepare(canvas: &mut Canvas, layer: &Layer) {
    let key = key(canvas, layer);
    canvas.out.upcoming.extend(key);
}

fn key(canvas: &mut Canvas, layer: &Layer) -> Option<PictureKey> {
    let file = layer.picture.file.as_ref()?;
    let image = layer.logical_size(canvas.pictures.size(file)?);
    let [first, last] = [layer.from, layer.to].map(|pose| pose.shown_size(image, canvas.frame.size()));
    canvas.pictures.key(file, first.min(last), first.max(last))
}

fn draw_layer(canvas: &mut Canvas, layer: &Layer, time: Millis, tint: Colour) -> Option<()> {
    let image = layer.logical_size(canvas.pictures.size(layer.picture.file.as_ref()?)?);
    let (key, part) = (key(canvas, layer)?, layer.pose(time).visible_part(image, canvas.frame.size()));
    canvas.picture(PictureItem { key, place: canvas.frame, part, bounds: UvRect::WHOLE, tint });
    Some(())
}
