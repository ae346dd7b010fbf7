//! Screen effects. Each passes and leaves the picture as it was.

use super::{Canvas, Item};
use crate::model::{Colour, Effect, Point, Rect, xy};
use crate::playback::ActiveEffect;

pub(super) fn draw(canvas: &mut Canvas, effects: &[ActiveEffect]) {
    for &ActiveEffect { effect, since, length } in effects {
        let progress = canvas.progress(since, length);
        let there_and_back = 1.0 - (2.0 * progress - 1.0).abs();
        match effect {
            Effect::FadeBlack => canvas.fill(canvas.frame, Colour::BLACK.faded(there_and_back)),
            Effect::FadeWhite => canvas.fill(canvas.frame, Colour::WHITE.faded(there_and_back)),
            Effect::Flash => canvas.fill(canvas.frame, Colour::WHITE.faded((1.0 - progress).powi(2))),
            Effect::Shake if progress < 1.0 => shake(canvas, (canvas.now - since).0, 1.0 - progress),
            Effect::Shake => {}
        }
    }
}

/// Jolts what has been drawn, enlarged just enough that no edge shows.
fn shake(canvas: &mut Canvas, ms: f64, strength: f64) {
    let (frame, reach) = (canvas.frame, 0.014 * strength);
    let jolt = xy((ms * 0.083).sin(), (ms * 0.061 + 1.0).sin()) * frame.size() * reach;
    let point = |point: Point| frame.center() + (point - frame.center()) * (1.0 + 2.0 * reach) + jolt;
    let rect = |place: Rect| Rect { min: point(place.min), max: point(place.max) };
    for item in std::mem::take(&mut canvas.out.list.items) {
        match item {
            Item::Picture(picture) => canvas.picture(super::PictureItem { place: rect(picture.place), ..picture }),
            Item::Shape(shape) => canvas.shape(super::Shape { place: rect(shape.place), ..shape }),
            Item::Glyph { place, in_atlas, colour } => {
                canvas.out.list.items.push(Item::Glyph {
                    place: Rect::at(point(place.min), place.size()).snapped(),
                    in_atlas,
                    colour,
                });
            }
            fill @ Item::Fill { .. } => canvas.out.list.items.push(fill),
        }
    }
}
