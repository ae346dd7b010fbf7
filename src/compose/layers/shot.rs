//! A cutscene as a whole: its outermost layers, its fades and its bars.

use super::moment::{LayerInputs, ParentOnScreen};
use super::pictures::Surroundings;
use super::{layer, look_ahead};
use crate::compose::{Canvas, EditedShot, Item};
use crate::model::{Blend, Colour, Millis};
use crate::playback::ShotView;

pub(in crate::compose) fn draw(canvas: &mut Canvas, view: &ShotView, inputs: LayerInputs, edited: Option<&EditedShot>) {
    let ShotView { shot, time, .. } = *view;
    let edited = edited.filter(|edited| std::ptr::eq(&*edited.shot, shot));
    let ignores_fades = edited.is_some_and(|edited| edited.ignores_fades);
    let world_brightness = if ignores_fades { 0.0 } else { view.world_brightness };
    canvas.fill(canvas.screen, Colour::BLACK.faded(1.0 - world_brightness));

    canvas.frame.upcoming_blends.extend(&shot.blends);
    let mut surroundings = Surroundings::of_canvas(shot, canvas.area);
    if let Some(preview) = edited.and_then(|edited| edited.preview.as_ref()) {
        surroundings.parent.layers = &preview.layers;
        surroundings.parent.camera = &preview.camera;
    }

    let to_screen = shot.canvas_onto(canvas.area);
    let parent = ParentOnScreen::new(surroundings, time, to_screen, canvas.area, inputs, edited.map(|_| Vec::new()));
    let mut items = canvas.gather(|canvas| {
        // An artist takes hold of a layer at the first moment too, when the world still hides it.
        if world_brightness == 0.0 || edited.is_some() {
            layer::draw_all(canvas, &parent);
        }
    });

    if world_brightness > 0.0 {
        items.clear();
        for layer in surroundings.parent.layers.iter().filter(|layer| layer.is_active(time, shot.layers_end)) {
            look_ahead::prepare_active(canvas, layer, &surroundings, time);
        }
    }
    draw_dimmed(canvas, items, if ignores_fades { 1.0 } else { view.layer_brightness });

    if view.is_advancing {
        look_ahead::look_ahead(canvas, &surroundings, time);
    }
    if view.is_fading {
        canvas.changes_in(Millis::ZERO);
    }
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
