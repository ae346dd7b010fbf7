//! What shows where art is missing: each stand-in has a colour of its own, and says what it stands for.

use super::{Canvas, Shape};
use crate::model::{Colour, Point, Rect, xy};

const COLOURS: [u32; 8] =
    [0xe0796aff, 0x5fa8d3ff, 0xe3b356ff, 0x6fbf8eff, 0xb58ad6ff, 0xe58fb1ff, 0x57bfc0ff, 0x9aa5e8ff];
pub(super) const INK: Colour = Colour::hex(0x1b1d2bff);

/// An actor's, by their index in the cast.
pub(super) fn colour(index: usize) -> Colour {
    Colour::hex(COLOURS[index % COLOURS.len()])
}

fn gradient(canvas: &mut Canvas, place: Rect, colours: [Colour; 2]) {
    canvas.shape(Shape { colours, ..Shape::rounded(place.snapped(), 0.0, colours[0]) });
}

/// A word on a dark pill.
pub(super) fn tag(canvas: &mut Canvas, text: &str, center: Point, pixels: f64, opacity: f64) {
    let block = canvas.typesetter.typeset(text, pixels.max(1.0), pixels * 22.0);
    let place = Rect::around(center, block.size() + xy(1.1, 0.2) * pixels).kept_inside(canvas.frame).snapped();
    canvas.shape(Shape::rounded(place, pixels * 0.75, INK.faded(0.75 * opacity)));
    canvas.centered(&block, place, Colour::WHITE.faded(opacity));
}

/// A sky over a floor that begins so far down.
pub(super) fn backdrop(canvas: &mut Canvas, place: Rect, name: &str, horizon: f64, opacity: f64) {
    let hue = colour(name.bytes().map(usize::from).sum::<usize>() + 1);
    let shade = |share: f64| INK.towards(hue, share).faded(opacity);
    let middle = place.point(xy(0.0, horizon)).y.round();
    gradient(canvas, Rect { max: xy(place.max.x, middle), ..place }, [shade(0.12), shade(0.5)]);
    gradient(canvas, Rect { min: xy(place.min.x, middle), ..place }, [shade(0.26), shade(0.08)]);
    if !name.is_empty() {
        tag(canvas, name, place.point(xy(0.5, 0.06)), 17.0 * canvas.metrics.unit, opacity);
    }
}

/// A card in place of a picture that is shown over everything.
pub(super) fn card(canvas: &mut Canvas, name: &str, opacity: f64) {
    let place = Rect::around(canvas.frame.point(xy(0.5, 0.4)), canvas.frame.size() * 0.5).snapped();
    canvas.panel(place, INK.towards(colour(name.len()), 0.35).faded(opacity));
    canvas.shape(
        Shape::rounded(place, canvas.metrics.radius, Colour::WHITE.faded(0.5 * opacity))
            .outlined(2.0 * canvas.metrics.unit),
    );
    tag(canvas, name, place.center(), 22.0 * canvas.metrics.unit, opacity);
}

/// A head and shoulders. `zoom` is screen pixels to a stage pixel.
pub(super) fn bust(canvas: &mut Canvas, actor: usize, name: &str, feet: Point, zoom: f64, light: f64, opacity: f64) {
    let at = |x: f64, y: f64| feet + xy(x, y) * zoom;
    let paint = |share: f64| INK.towards(colour(actor), share).dimmed(light).faded(opacity);
    // Its lower corners lie under the bottom edge.
    let shoulders = Rect { min: at(-112.0, -320.0), max: at(112.0, 100.0) };
    canvas.shape(Shape { colours: [paint(0.85), paint(0.3)], ..Shape::rounded(shoulders, 96.0 * zoom, paint(0.0)) });
    canvas.shape(Shape {
        colours: [paint(1.0), paint(0.85)],
        ..Shape::pill(Rect::around(at(0.0, -408.0), xy(144.0, 160.0) * zoom), paint(0.0))
    });
    for x in [-24.0, 24.0] {
        canvas.shape(Shape::pill(Rect::around(at(x, -410.0), xy(13.0, 22.0) * zoom), INK.faded(opacity)));
    }
    tag(canvas, name, at(0.0, -262.0), 20.0 * zoom, opacity);
}

/// A dark floor with a line every hundred stage pixels, to block a scene by.
pub(super) fn floor(canvas: &mut Canvas, place: Rect, name: &str, zoom: f64) {
    backdrop(canvas, place, name, 0.0, 1.0);
    let (step, line) = ((100.0 * zoom).max(12.0), Colour::WHITE.faded(0.06));
    for nth in 1..(place.size().x.max(place.size().y) / step).ceil() as u32 {
        let at = place.min + step * f64::from(nth);
        for rule in [
            Rect::at(xy(at.x, place.min.y), xy(1.0, place.size().y)),
            Rect::at(xy(place.min.x, at.y), xy(place.size().x, 1.0)),
        ] {
            rule.snapped().overlap(place).into_iter().for_each(|rule| canvas.fill(rule, line));
        }
    }
}

/// A whole figure, whose eyes and the arrow at whose feet show where it faces. Gives the top of its head.
pub(super) fn figure(canvas: &mut Canvas, actor: usize, name: &str, feet: Point, facing: f64, zoom: f64) -> Point {
    let (at, paint) = (|x: f64, y: f64| feet + xy(x, y) * zoom, |share: f64| INK.towards(colour(actor), share));
    let way = |degrees: f64| xy(degrees.to_radians().cos(), degrees.to_radians().sin());
    canvas.shape(Shape::pill(Rect::around(feet, xy(62.0, 18.0) * zoom), Colour::BLACK.faded(0.35)));
    canvas.chevron(feet + way(facing) * xy(48.0, 24.0) * zoom, way(facing) * 5.0 * zoom, paint(1.0));
    canvas.shape(Shape {
        colours: [paint(0.95), paint(0.55)],
        ..Shape::pill(Rect::standing_on(feet, xy(48.0, 92.0) * zoom), INK)
    });
    canvas.shape(Shape::pill(Rect::around(at(0.0, -114.0), xy(42.0, 42.0) * zoom), paint(1.0)));
    for eye in [way(facing - 24.0), way(facing + 24.0)].into_iter().filter(|eye| eye.y > -0.3) {
        canvas.shape(Shape::pill(Rect::around(at(eye.x * 15.0, -116.0), xy(5.0, 9.0) * zoom), INK));
    }
    tag(canvas, name, at(0.0, -52.0), 15.0 * zoom, 1.0);
    at(0.0, -138.0)
}
