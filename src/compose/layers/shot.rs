//! A cutscene as a whole: its outermost layers, its fades and its bars.

use super::layer::{self, LayerInputs, ParentOnScreen};
use super::look_ahead;
use super::pictures::Surroundings;
use crate::compose::{Canvas, Item, SelectedLayer};
use crate::model::{AnimatedNumber, Blend, Colour, Fade, Framing, Layer, Millis, Pose};
use crate::playback::ShotView;

pub(in crate::compose) fn draw(
    canvas: &mut Canvas,
    view: &ShotView,
    inputs: LayerInputs,
    selected: Option<&SelectedLayer>,
) {
    let ShotView { shot, time, .. } = *view;
    let selected = selected.filter(|selected| std::ptr::eq(&*selected.shot, shot));
    canvas.fill(canvas.screen, Colour::BLACK.faded(1.0 - view.world_brightness));

    canvas.frame.upcoming_blends.extend(&shot.blends);
    let surroundings = Surroundings::of_canvas(shot, canvas.area);
    let parent = ParentOnScreen::new(surroundings, time, shot.canvas_onto(canvas.area), canvas.area, inputs);
    let is_posing = selected.is_some_and(|selected| selected.pose.is_some());

    let items = canvas.gather(|canvas| {
        for (index, layer) in shot.layers.iter().enumerate().filter(|(_, layer)| layer.is_active(time, shot.layers_end))
        {
            let unsaved_pose = selected.filter(|selected| selected.index == index).and_then(|selected| selected.pose);
            let is_another_solo = selected.is_some_and(|selected| selected.is_solo && selected.index != index);
            if let Some(pose) = unsaved_pose {
                layer::draw(canvas, &posed(layer, pose), &parent);
            } else if is_another_solo || view.world_brightness > 0.0 {
                look_ahead::prepare_active(canvas, layer, &surroundings, time);
            } else {
                layer::draw(canvas, layer, &parent);
            }
        }
    });
    // A layer that is being posed shows in full even where it has faded, since its first and last poses are set there.
    draw_dimmed(canvas, items, if is_posing { 1.0 } else { view.layer_brightness });

    if view.is_advancing {
        look_ahead::look_ahead(canvas, &surroundings, time);
    }
    if view.is_fading {
        canvas.changes_in(Millis::ZERO);
    }
}

/// A cover layer that stands still in a pose, and does not fade.
fn posed(layer: &Layer, pose: Pose) -> Layer {
    let mut posed = Layer { fade_in: Fade::NONE, fade_out: Fade::NONE, ..layer.clone() };
    posed.opacity = AnimatedNumber::constant(1.0);
    if let Framing::Cover(cover) = &mut posed.framing {
        cover.center_x = AnimatedNumber::constant(pose.center.x);
        cover.center_y = AnimatedNumber::constant(pose.center.y);
        cover.scale = AnimatedNumber::constant(pose.scale);
    }
    posed
}

/// Draws items as one finished picture that is darkened. A `light` of 0 gives black.
fn draw_dimmed(canvas: &mut Canvas, items: Vec<Item>, light: f64) {
    // Darkening each item comes to the same where all blend normally, and saves a pass over the screen.
    let can_dim_each = items.iter().all(|item| item.blend() == Blend::Normal);
    for mut item in items {
        if can_dim_each && let Item::Layer(layer) = &mut item {
            layer.mixing.tint = layer.mixing.tint.dimmed(light);
        }
        canvas.push(item);
    }

    if !can_dim_each {
        canvas.fill(canvas.area, Colour::BLACK.faded(1.0 - light));
    }
}

pub(in crate::compose) fn draw_letterbox(canvas: &mut Canvas, view: &ShotView) {
    // While the world shows, the layers do not.
    if view.shot.letterbox.is_some() && view.world_brightness == 0.0 {
        canvas.bars(canvas.area, view.shot.between_bars(canvas.area));
    }
}
