//! A layered cutscene's picture.

use super::{Canvas, PictureItem, SelectedLayer};
use crate::media::PictureKey;
use crate::model::{Body, Colour, Layer, Millis, Shot, UvRect};
use crate::playback::ShotView;

/// A layer's picture is decoded this long before it enters.
const LOOK_AHEAD: Millis = Millis(2000.0);

pub(super) fn draw(canvas: &mut Canvas, view: &ShotView, spotlight: Option<&SelectedLayer>) {
    let ShotView { shot, time, .. } = *view;
    let spotlight =
        spotlight.filter(|spotlight| matches!(&spotlight.shot, Body::Shot(lit) if std::ptr::eq(&**lit, shot)));
    canvas.fill(canvas.screen, Colour::BLACK.faded(1.0 - view.world));
    for (index, layer) in shot.layers.iter().enumerate().filter(|(_, layer)| layer.is_active(time, shot.content)) {
        let tint = Colour::WHITE.faded(layer.opacity(time)).dimmed(view.light);
        match spotlight.map(|spotlight| (spotlight.layer == index, spotlight.solo, spotlight.pose)) {
            // A layer in hand shows in full even where it has faded, since its first and last poses are set there.
            Some((true, _, Some(pose))) => {
                _ = draw_layer(canvas, &Layer { from: pose, to: pose, ..layer.clone() }, time, Colour::WHITE)
            }
            Some((false, true, _)) => prepare(canvas, layer),
            _ if view.world > 0.0 => prepare(canvas, layer),
            _ => _ = draw_layer(canvas, layer, time, tint),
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

/// For a cutscene that may start soon.
pub(super) fn prepare_opening(canvas: &mut Canvas, shot: &Shot) {
    shot.layers.iter().filter(|layer| layer.start <= shot.opening.darken).for_each(|layer| prepare(canvas, layer));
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
