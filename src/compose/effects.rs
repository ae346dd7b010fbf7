//! Screen effects. Each passes and leaves the picture as it was.

use super::{Canvas, Item, PictureItem, Shape, Source};
use crate::model::{Effect, EffectSettings, Millis, Rect, Transform, xy};
use crate::playback::ActiveEffect;

pub(super) fn draw(canvas: &mut Canvas, effects: &[ActiveEffect]) {
    for &ActiveEffect { settings, since } in effects {
        let EffectSettings { effect, length, strength, colour } = settings;
        if canvas.look.settings.is_calm && matches!(effect, Effect::Flash | Effect::Shake) {
            continue;
        }

        let progress = canvas.progress(since, length);
        let there_and_back = 1.0 - (2.0 * progress - 1.0).abs();
        let veil = |opacity: f64| colour.faded((opacity * strength).min(1.0));

        match effect {
            Effect::FadeBlack | Effect::FadeWhite => canvas.fill(canvas.area, veil(there_and_back)),
            Effect::Flash => canvas.fill(canvas.area, veil((1.0 - progress).powi(2))),
            Effect::Shake if progress < 1.0 => shake(canvas, canvas.now - since, (1.0 - progress) * strength),
            Effect::Shake => {}
        }
    }
}

/// Jolts what has been drawn, enlarged just enough that no edge shows.
fn shake(canvas: &mut Canvas, Millis(age): Millis, strength: f64) {
    let area = canvas.area;
    let reach = 0.014 * strength;
    let jolt = xy((age * 0.083).sin(), (age * 0.061 + 1.0).sin()) * area.size() * reach;
    let zoom = 1.0 + 2.0 * reach;
    let shaken = Transform::moving(area.center() * -1.0)
        .then(Transform::scaling(xy(zoom, zoom)))
        .then(Transform::moving(area.center() + jolt));

    let items = std::mem::take(&mut canvas.frame.list.items);
    draw_shaken(canvas, items, shaken);
}

/// `shaken` is upright.
fn draw_shaken(canvas: &mut Canvas, items: Vec<Item>, shaken: Transform) {
    for item in items {
        match item {
            Item::Picture(picture) => canvas.picture(PictureItem { place: shaken.bounds(picture.place), ..picture }),
            Item::Shape(shape) => canvas.shape(Shape { place: shaken.bounds(shape.place), ..shape }),
            Item::Glyph { place, in_atlas, colour } => {
                let place = Rect::at(shaken.point(place.min), place.size()).snapped();
                canvas.push(Item::Glyph { place, in_atlas, colour });
            }
            Item::Fill { .. } => canvas.push(item),
            Item::Layer(mut layer) => {
                layer.transform = layer.transform.then(shaken);
                layer.clip = shaken.bounds(layer.clip).overlap(canvas.area).unwrap_or_default();
                if let Some(stencil) = &mut layer.mixing.stencil {
                    stencil.transform = stencil.transform.then(shaken);
                }
                if let Source::Group(inner) = &mut layer.source {
                    *inner = canvas.gather(|canvas| draw_shaken(canvas, std::mem::take(inner), shaken));
                }
                canvas.push(Item::Layer(layer));
            }
        }
    }
}
