//! A layered cutscene's picture.

use super::{Canvas, PictureItem, SelectedLayer};
use crate::media::PictureKey;
use crate::model::{Colour, Layer, Millis, Shot, Size};
use crate::playback::ShotView;

/// A layer's picture is decoded this long before it enters.
const LOOK_AHEAD: Millis = Millis(2000.0);

pub(super) fn draw(canvas: &mut Canvas, view: &ShotView, selected: Option<&SelectedLayer>) {
    let ShotView { shot, time, .. } = *view;
    let selected = selected.filter(|selected| std::ptr::eq(&*selected.shot, shot));
    canvas.fill(canvas.screen, Colour::BLACK.faded(1.0 - view.world_brightness));

    for (index, layer) in shot.layers.iter().enumerate().filter(|(_, layer)| layer.is_active(time, shot.layers_end)) {
        let unsaved_pose = selected.filter(|selected| selected.index == index).and_then(|selected| selected.pose);
        let is_another_solo = selected.is_some_and(|selected| selected.is_solo && selected.index != index);
        if let Some(pose) = unsaved_pose {
            // It shows in full even where it has faded, since its first and last poses are set there.
            draw_layer(canvas, &Layer { from: pose, to: pose, ..layer.clone() }, time, Colour::WHITE);
        } else if is_another_solo || view.world_brightness > 0.0 {
            prepare(canvas, layer);
        } else {
            draw_layer(canvas, layer, time, Colour::WHITE.faded(layer.opacity(time)).dimmed(view.layer_brightness));
        }
    }

    if view.is_advancing {
        look_ahead(canvas, shot, time);
    }
    if view.is_fading {
        canvas.changes_in(Millis::ZERO);
    }
}

/// Prepares the layers that enter soon, and notes when the picture or that list next changes.
fn look_ahead(canvas: &mut Canvas, shot: &Shot, time: Millis) {
    let mut soon = Vec::new();
    for layer in &shot.layers {
        canvas.changes_in(layer.still_for(time));
        if layer.start > time + LOOK_AHEAD {
            canvas.changes_in(layer.start - LOOK_AHEAD - time);
        } else if layer.start > time {
            soon.push(layer);
        }
    }

    soon.sort_by(|one, other| one.start.0.total_cmp(&other.start.0));
    for layer in soon {
        prepare(canvas, layer);
    }
}

/// Prepares the first layers of a cutscene that may start soon.
pub(super) fn prepare_opening(canvas: &mut Canvas, shot: &Shot) {
    for layer in shot.layers.iter().filter(|layer| layer.start <= shot.opening.darken) {
        prepare(canvas, layer);
    }
}

fn prepare(canvas: &mut Canvas, layer: &Layer) {
    canvas.prepare(key(canvas, layer));
}

fn logical_size(canvas: &Canvas, layer: &Layer) -> Option<Size> {
    Some(layer.logical_size(canvas.pictures.size(layer.picture.file.as_ref()?)?))
}

fn key(canvas: &Canvas, layer: &Layer) -> Option<PictureKey> {
    let image = logical_size(canvas, layer)?;
    let [first, last] = [layer.from, layer.to].map(|pose| pose.shown_size(image, canvas.area.size()));
    canvas.pictures.key(layer.picture.file.as_ref()?, first.min(last), first.max(last))
}

fn draw_layer(canvas: &mut Canvas, layer: &Layer, time: Millis, tint: Colour) {
    let Some((key, image)) = key(canvas, layer).zip(logical_size(canvas, layer)) else { return };
    let part = layer.pose(time).visible_part(image, canvas.area.size());
    canvas.picture(PictureItem { part, ..PictureItem::whole(key, canvas.area, tint) });
}
