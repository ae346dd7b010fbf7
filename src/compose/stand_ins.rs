//! What shows where art is missing: each stand-in has a colour of its own, and says what it stands for.

use super::{Canvas, Shape};
use crate::model::{Colour, Point, Rect, Size, xy};

const HUES: [u32; 8] = [0xe0796aff, 0x5fa8d3ff, 0xe3b356ff, 0x6fbf8eff, 0xb58ad6ff, 0xe58fb1ff, 0x57bfc0ff, 0x9aa5e8ff];
const INK: Colour = Colour::hex(0x1b1d2bff);
/// The width of a bust's shoulders, in stage pixels.
pub(super) const BUST_WIDTH: f64 = 224.0;
/// The size of a whole figure, in stage pixels.
pub(super) const FIGURE_SIZE: Size = xy(48.0, 138.0);

/// One of a few hues, such as for an actor's index in the cast, at a strength from 0 (ink) to 1.
fn shade(hue: usize, strength: f64) -> Colour {
    INK.towards(Colour::hex(HUES[hue % HUES.len()]), strength)
}

/// Draws a word on a dark pill.
pub(super) fn tag(canvas: &mut Canvas, text: &str, center: Point, pixels: f64, opacity: f64) {
    let place = tag_place(canvas, text, center, pixels).kept_inside(canvas.area);
    tag_at(canvas, text, place, pixels, opacity);
}

/// Where a word's pill is, unless it has to be moved into view.
pub(super) fn tag_place(canvas: &mut Canvas, text: &str, center: Point, pixels: f64) -> Rect {
    let block = canvas.typesetter.typeset(text, pixels.max(1.0), pixels * 22.0);
    Rect::around(center, block.size() + xy(1.1, 0.2) * pixels)
}

pub(super) fn tag_at(canvas: &mut Canvas, text: &str, place: Rect, pixels: f64, opacity: f64) {
    let block = canvas.typesetter.typeset(text, pixels.max(1.0), pixels * 22.0);
    let place = place.snapped();
    canvas.shape(Shape::rounded(place, pixels * 0.75, INK.faded(0.75 * opacity)));
    canvas.centered(&block, place, Colour::WHITE.faded(opacity));
}

/// Draws a sky over a ground. The `horizon` is the share of the way down at which they meet.
pub(super) fn backdrop(canvas: &mut Canvas, place: Rect, name: &str, horizon: f64, opacity: f64) {
    let hue = name.bytes().map(usize::from).sum::<usize>() + 1;
    let paint = |strength| shade(hue, strength).faded(opacity);
    let middle = place.point(xy(0.0, horizon)).y.round();
    let sky = Rect { max: xy(place.max.x, middle), ..place };
    let ground = Rect { min: xy(place.min.x, middle), ..place };

    canvas.shape(Shape::rounded(sky.snapped(), 0.0, paint(0.12)).shading_to(paint(0.5)));
    canvas.shape(Shape::rounded(ground.snapped(), 0.0, paint(0.26)).shading_to(paint(0.08)));
    if !name.is_empty() {
        tag(canvas, name, place.point(xy(0.5, 0.06)), 17.0 * canvas.metrics.unit, opacity);
    }
}

/// Draws a card in place of a picture that is shown over everything.
pub(super) fn card(canvas: &mut Canvas, name: &str, opacity: f64) {
    let unit = canvas.metrics.unit;
    let place = Rect::around(canvas.area.point(xy(0.5, 0.4)), canvas.area.size() * 0.5).snapped();
    let edge = Shape::rounded(place, canvas.metrics.radius, Colour::WHITE.faded(0.5 * opacity));

    canvas.panel(place, shade(name.len(), 0.35).faded(opacity));
    canvas.shape(edge.outlined(2.0 * unit));
    tag(canvas, name, place.center(), 22.0 * unit, opacity);
}

/// Draws a head and shoulders. `zoom` is screen pixels to a stage pixel.
pub(super) fn bust(canvas: &mut Canvas, actor: usize, name: &str, feet: Point, zoom: f64, light: f64, opacity: f64) {
    let at = |x, y| feet + xy(x, y) * zoom;
    let paint = |strength| shade(actor, strength).dimmed(light).faded(opacity);

    // The lower corners of the shoulders lie under the bottom edge.
    let shoulders = Rect { min: at(-BUST_WIDTH / 2.0, -320.0), max: at(BUST_WIDTH / 2.0, 100.0) };
    let head = Rect::around(at(0.0, -408.0), xy(144.0, 160.0) * zoom);
    canvas.shape(Shape::rounded(shoulders, 96.0 * zoom, paint(0.85)).shading_to(paint(0.3)));
    canvas.shape(Shape::pill(head, paint(1.0)).shading_to(paint(0.85)));

    for x in [-24.0, 24.0] {
        let eye = Rect::around(at(x, -410.0), xy(13.0, 22.0) * zoom);
        canvas.shape(Shape::pill(eye, INK.faded(opacity)));
    }
    tag(canvas, name, at(0.0, -262.0), 20.0 * zoom, opacity);
}

/// Draws a dark floor with a line every hundred stage pixels, to block a scene by.
pub(super) fn floor(canvas: &mut Canvas, place: Rect, name: &str, zoom: f64) {
    backdrop(canvas, place, name, 0.0, 1.0);

    let size = place.size();
    let spacing = (100.0 * zoom).max(12.0);
    for nth in 1..(size.x.max(size.y) / spacing).ceil() as u32 {
        let at = place.min + spacing * f64::from(nth);
        let upright = Rect::at(xy(at.x, place.min.y), xy(1.0, size.y));
        let level = Rect::at(xy(place.min.x, at.y), xy(size.x, 1.0));
        for line in [upright, level].into_iter().filter_map(|line| line.snapped().overlap(place)) {
            canvas.fill(line, Colour::WHITE.faded(0.06));
        }
    }
}

/// Draws a whole figure, whose eyes and the arrow at whose feet show where it faces. Its name stays in `room`.
pub(super) fn figure(canvas: &mut Canvas, actor: usize, name: &str, feet: Point, facing: f64, zoom: f64, room: Rect) {
    let at = |x, y| feet + xy(x, y) * zoom;
    let paint = |strength| shade(actor, strength);
    let way = |degrees: f64| xy(degrees.to_radians().cos(), degrees.to_radians().sin());

    let shadow = Rect::around(feet, xy(62.0, 18.0) * zoom);
    canvas.shape(Shape::pill(shadow, Colour::BLACK.faded(0.35)));
    canvas.chevron(feet + way(facing) * xy(48.0, 24.0) * zoom, way(facing) * 5.0 * zoom, paint(1.0));

    let body = Rect::standing_on(feet, xy(48.0, 92.0) * zoom);
    let head = Rect::around(at(0.0, -114.0), xy(42.0, 42.0) * zoom);
    canvas.shape(Shape::pill(body, paint(0.95)).shading_to(paint(0.55)));
    canvas.shape(Shape::pill(head, paint(1.0)));

    // An eye that looks upstage is on the far side of the head.
    for gaze in [way(facing - 24.0), way(facing + 24.0)].into_iter().filter(|gaze| gaze.y > -0.3) {
        let eye = Rect::around(at(gaze.x * 15.0, -116.0), xy(5.0, 9.0) * zoom);
        canvas.shape(Shape::pill(eye, INK));
    }

    let name_place = tag_place(canvas, name, at(0.0, -52.0), 15.0 * zoom).kept_inside(room);
    tag_at(canvas, name, name_place, 15.0 * zoom, 1.0);
}
