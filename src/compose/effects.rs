//! Screen effects. Each passes and leaves the picture as it was.

use super::{Canvas, Item, PictureItem, Shape};
use crate::model::{Colour, Effect, Millis, Point, Rect, xy};
use crate::playback::ActiveEffect;

pub(super) fn draw(canvas: &mut Canvas, effects: &[ActiveEffect]) {
    for &ActiveEffect { effect, since, length } in effects {
        let progress = canvas.progress(since, length);
        let there_and_back = 1.0 - (2.0 * progress - 1.0).abs();
        match effect {
            Effect::FadeBlack => canvas.fill(canvas.area, Colour::BLACK.faded(there_and_back)),
            Effect::FadeWhite => canvas.fill(canvas.area, Colour::WHITE.faded(there_and_back)),
            Effect::Flash => canvas.fill(canvas.area, Colour::WHITE.faded((1.0 - progress).powi(2))),
            Effect::Shake if progress < 1.0 => shake(canvas, canvas.now - since, 1.0 - progress),
            Effect::Shake => {}
        }
    }
}

/// Jolts what has been drawn, enlarged just enough that no edge shows.
fn shake(canvas: &mut Canvas, Millis(age): Millis, strength: f64) {
    let area = canvas.area;
    let reach = 0.014 * strength;
    let jolt = xy((age * 0.083).sin(), (age * 0.061 + 1.0).sin()) * area.size() * reach;
    let point = |point: Point| area.center() + (point - area.center()) * (1.0 + 2.0 * reach) + jolt;
    let rect = |place: Rect| Rect { min: point(place.min), max: point(place.max) };

    for item in std::mem::take(&mut canvas.frame.list.items) {
        match item {
            Item::Picture(picture) => canvas.picture(PictureItem { place: rect(picture.place), ..picture }),
            Item::Shape(shape) => canvas.shape(Shape { place: rect(shape.place), ..shape }),
            Item::Glyph { place, in_atlas, colour } => {
                let place = Rect::at(point(place.min), place.size()).snapped();
                canvas.push(Item::Glyph { place, in_atlas, colour });
            }
            Item::Fill { .. } => canvas.push(item),
        }
    }
}
