//! Art that fills a box of any size: its corners keep their shape, and its edges and its middle stretch.

use super::canvas::Sprite;
use super::{Canvas, PictureItem};
use crate::model::{Colour, Point, Rect, Size, UvRect, xy};
use crate::source::Asset;

/// Has the theme's art decoded before the first line or menu.
pub(super) fn prepare(canvas: &mut Canvas) {
    for art in canvas.theme.art.all() {
        let key = at_own_size(canvas, art).map(|sprite| sprite.key);
        canvas.prepare(key);
    }
}

/// The art is never reduced, since then a texel would belong to two slices and be stretched along with one.
fn at_own_size(canvas: &Canvas, art: &Asset) -> Option<Sprite> {
    canvas.sprite(art, 1.0)
}

pub(super) fn draw(canvas: &mut Canvas, art: &Asset, place: Rect, opacity: f64) {
    let Some(Sprite { key, size: own_size }) = at_own_size(canvas, art) else { return };
    let place = place.snapped();
    let opacity = opacity * canvas.look.settings.box_opacity.unwrap_or(1.0);

    // At least one pixel of the art is left to stretch, and in a small box the corners shrink until they meet.
    let slice = own_size.map(|side| canvas.theme.art.slice.min(((side - 1.0) / 2.0).floor()));
    let zoom = canvas.metrics.unit.min((slice * 2.0).scale_to_fit(place.size()));
    let border = (slice * zoom).map(f64::round).min((place.size() / 2.0).map(f64::floor));

    // The pieces meet on whole pixels, and none is filtered with its neighbour, so no seam shows.
    for (piece, part) in ninths(place, border).into_iter().zip(ninths(Rect::UNIT, slice / own_size)) {
        let whole = PictureItem::whole(key.clone(), piece, Colour::WHITE.faded(opacity));
        canvas.picture(PictureItem { part: UvRect(part), bounds: UvRect(part), ..whole });
    }
}

/// A rectangle cut `border` inside each edge, row by row.
fn ninths(whole: Rect, border: Size) -> [Rect; 9] {
    let cuts: [Point; 4] = [whole.min, whole.min + border, whole.max - border, whole.max];
    std::array::from_fn(|index| {
        let column = index % 3;
        let row = index / 3;
        Rect { min: xy(cuts[column].x, cuts[row].y), max: xy(cuts[column + 1].x, cuts[row + 1].y) }
    })
}
