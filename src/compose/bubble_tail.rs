//! The tail of a bubble: a triangle in its colour, on the side that faces its speaker.

use super::bubble_layout::SeenStage;
use super::bubble_spots::Side;
use super::{Canvas, Shape};
use crate::model::{Colour, Point, Rect, xy};
use crate::playback::SpokenLine;
use std::f64::consts::TAU;
use std::ops::Range;

// These are in ems.
const WIDTH: f64 = 0.65;
const LONGEST: f64 = 2.5;
/// What a tail leaves between its tip and whatever it points at.
const GAP: f64 = 0.15;

/// `bubbles` are the places of all the bubbles. A narrator's has no tail.
pub(super) fn draw(canvas: &mut Canvas, stage: &SeenStage, line: &SpokenLine, place: Rect, bubbles: &[Rect], em: f64) {
    let Some(speaker) = stage.speaker(canvas, line) else { return };
    let head = speaker.head();
    let side = side_of(head, place);
    let outwards = side.outwards();
    let along = side.along();

    // The tail's straight side runs from its root to its tip. Its base keeps clear of the bubble's round corners.
    let width = WIDTH * em;
    let edge = extent(place, along);
    let corner = canvas.metrics.radius.min((edge.end - edge.start - width) / 2.0);
    let offset = speaker.face.center().dot(along).min(edge.end - corner - width).max(edge.start + corner);
    let root = along * offset.round() + outwards * extent(place, outwards).start;

    let mut in_the_way = bubbles.to_vec();
    for figure in stage.neighbours(line) {
        in_the_way.push(stage.parts(canvas, figure).head());
    }
    let room = free_length(root, width, side, &in_the_way).min(gap(head, place, side));
    let length = (room - GAP * em).min(LONGEST * em).round();
    if length >= 1.0 {
        canvas.shape(triangle(root - outwards * length, side, width, length, canvas.box_colour));
    }
}

/// What a rectangle spans along a direction that is level or upright.
fn extent(place: Rect, direction: Point) -> Range<f64> {
    let one = place.min.dot(direction);
    let other = place.max.dot(direction);
    one.min(other)..one.max(other)
}

/// How far a bubble lies beyond one side of a head.
fn gap(head: Rect, place: Rect, side: Side) -> f64 {
    extent(place, side.outwards()).start - extent(head, side.outwards()).end
}

fn side_of(head: Rect, place: Rect) -> Side {
    let by_gap = |one: &Side, other: &Side| gap(head, place, *one).total_cmp(&gap(head, place, *other));
    Side::ALL.into_iter().max_by(by_gap).unwrap_or(Side::Above)
}

/// How far a tail can reach before it meets one of these.
fn free_length(root: Point, width: f64, side: Side, in_the_way: &[Rect]) -> f64 {
    let offset = root.dot(side.along());
    let is_in_line = |place: &&Rect| {
        let span = extent(**place, side.along());
        span.start < offset + width && offset < span.end
    };
    let distance = |place: &Rect| root.dot(side.outwards()) - extent(*place, side.outwards()).end;

    let distances = in_the_way.iter().filter(is_in_line).map(distance);
    distances.filter(|distance| *distance >= 0.0).fold(f64::INFINITY, f64::min)
}

/// A slice of a rectangle round the tip, from twelve o'clock to its corner, turned to face the bubble.
fn triangle(tip: Point, side: Side, width: f64, length: f64, colour: Colour) -> Shape {
    let whole = Shape::rounded(Rect::around(tip, xy(width, length) * 2.0), 0.0, colour);
    let along = side.along();
    Shape { turn: along.y.atan2(along.x), sweep: width.atan2(length) / TAU, ..whole }
}
