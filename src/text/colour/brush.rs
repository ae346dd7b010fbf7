//! The colours and gradients that a glyph's layers are filled with.

use crate::model::{Colour, Point, xy};
use harfrust::font::glyph::color::{Brush, Color, ColorStop, Extend};

/// The colours that a glyph names by their index.
#[derive(Clone, Copy)]
pub(super) struct Palette<'a> {
    pub entries: &'a [Color],
    /// What an index past the entries stands for.
    pub text_colour: Colour,
}

/// A circle of a radial gradient.
struct Circle {
    center: Point,
    radius: f64,
}

/// The colour at a point, which is in the font's units.
pub(super) fn colour_at(brush: &Brush, point: Point, palette: Palette) -> Colour {
    let (position, stops, extend) = match *brush {
        Brush::Solid { palette_index, alpha } => return from_palette(palette, palette_index, alpha),
        Brush::LinearGradient { p0, p1, color_stops, extend } => {
            let start = to_point(p0);
            let along = to_point(p1) - start;
            ((point - start).dot(along) / along.dot(along), color_stops, extend)
        }
        Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
            let first = Circle { center: to_point(c0), radius: r0.into() };
            let last = Circle { center: to_point(c1), radius: r1.into() };
            let Some(position) = position_between(&first, &last, point) else { return Colour::CLEAR };
            (position, color_stops, extend)
        }
        Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
            let way = point - to_point(c0);
            let clockwise = (-way.y).atan2(way.x).to_degrees().rem_euclid(360.0);
            ((clockwise - f64::from(start_angle)) / f64::from(end_angle - start_angle), color_stops, extend)
        }
    };
    between_stops(stops, extended(position, extend), palette)
}

fn to_point(point: read_fonts::types::Point<f32>) -> Point {
    xy(point.x.into(), point.y.into())
}

fn from_palette(palette: Palette, index: u16, alpha: f32) -> Colour {
    let to_colour = |entry: &Color| Colour::hex(u32::from_be_bytes([entry.red, entry.green, entry.blue, entry.alpha]));
    let colour = palette.entries.get(usize::from(index)).map_or(palette.text_colour, to_colour);
    colour.faded(alpha.clamp(0.0, 1.0).into())
}

/// As one circle turns into the other and goes on, the last position at which it passes through a point.
fn position_between(first: &Circle, last: &Circle, point: Point) -> Option<f64> {
    let drift = last.center - first.center;
    let growth = last.radius - first.radius;
    let way = point - first.center;

    // The positions are the roots of `a * t * t - 2 * b * t + c`.
    let a = drift.dot(drift) - growth * growth;
    let b = way.dot(drift) + first.radius * growth;
    let c = way.dot(way) - first.radius * first.radius;
    let spread = (b * b - a * c).sqrt();
    let roots = if a == 0.0 { [c / (2.0 * b); 2] } else { [(b - spread) / a, (b + spread) / a] };

    roots.into_iter().filter(|position| first.radius + position * growth >= 0.0).reduce(f64::max)
}

fn extended(position: f64, extend: Extend) -> f64 {
    match extend {
        Extend::Repeat => position.rem_euclid(1.0),
        Extend::Reflect => 1.0 - (position.rem_euclid(2.0) - 1.0).abs(),
        _ => position,
    }
}

fn between_stops(stops: &[ColorStop], position: f64, palette: Palette) -> Colour {
    let colour_of = |stop: &ColorStop| from_palette(palette, stop.palette_index, stop.alpha);
    let (passed, ahead) = stops.split_at(stops.partition_point(|stop| f64::from(stop.offset) <= position));
    match (passed.last(), ahead.first()) {
        (Some(from), Some(to)) => {
            let share = (position - f64::from(from.offset)) / f64::from(to.offset - from.offset);
            colour_of(from).towards(colour_of(to), share)
        }
        (from, to) => from.or(to).map_or(Colour::CLEAR, colour_of),
    }
}
