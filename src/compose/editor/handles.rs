//! The handles of the selected layer or camera.

use super::style::{ACCENT, PANEL, unit};
use crate::compose::{Canvas, PlaceKind, Shape, SubjectPlace};
use crate::model::{Point, Rect, Transform, xy};

/// These are in units of the controls.
const HANDLE_SIDE: f64 = 9.0;
const REACH: f64 = 9.0;
const STALK: f64 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Handle {
    Corner,
    Knob,
    Pivot,
}

pub(crate) struct Handles {
    /// From the unit square to the box that they stand on.
    frame: Transform,
    /// What the subject is scaled and turned about.
    pub pivot: Point,
    /// A cover layer has none, since it can only pan and zoom.
    points: Vec<(Handle, Point)>,
    /// The part of the window that is not the timeline.
    room: Rect,
    unit: f64,
}

impl Handles {
    pub fn of(place: &SubjectPlace, screen: Rect, room: Rect) -> Self {
        let frame = place.painted_box;
        let pivot = if let PlaceKind::Placed { anchor, .. } = place.kind { anchor } else { xy(0.5, 0.5) };
        let mut handles =
            Self { frame, pivot: place.rectangle.point(pivot), points: Vec::new(), room, unit: unit(screen) };
        if matches!(place.kind, PlaceKind::Cover { .. }) {
            return handles;
        }

        let upwards = frame.y_step / -frame.y_step.length().max(f64::MIN_POSITIVE);
        handles.add(Handle::Knob, handles.top() + upwards * STALK * handles.unit);
        for corner in Rect::UNIT.corners() {
            handles.add(Handle::Corner, frame.point(corner));
        }
        handles.add(Handle::Pivot, handles.pivot);
        handles
    }

    fn top(&self) -> Point {
        self.frame.point(xy(0.5, 0.0))
    }

    /// A handle stays within reach, however far its layer has gone out of the window.
    fn add(&mut self, handle: Handle, point: Point) {
        let reachable = self.room.grown(-HANDLE_SIDE * self.unit);
        self.points.push((handle, point.min(reachable.max).max(reachable.min)));
    }

    /// Of handles that lie on each other the later counts, so that a layer out of the window can be pulled back.
    pub fn at(&self, point: Point) -> Option<Handle> {
        let distances = self.points.iter().rev().map(|(handle, place)| (*handle, (*place - point).length()));
        let (nearest, distance) = distances.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (distance <= REACH * self.unit).then_some(nearest)
    }

    pub fn enclose(&self, point: Point) -> bool {
        self.frame.inverse().is_some_and(|inverse| Rect::UNIT.contains(inverse.point(point)))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let corners = Rect::UNIT.corners().map(|corner| self.frame.point(corner));
        for (index, corner) in corners.iter().enumerate() {
            self.draw_line(canvas, *corner, corners[(index + 1) % corners.len()]);
        }

        for &(handle, point) in &self.points {
            if handle == Handle::Knob {
                self.draw_line(canvas, self.top(), point);
            }
            let place = Rect::around(point, xy(HANDLE_SIDE, HANDLE_SIDE) * self.unit).snapped();
            let radius = if handle == Handle::Corner { 0.0 } else { f64::INFINITY };
            canvas.shape(Shape::rounded(place.grown(self.unit), radius, PANEL));
            canvas.shape(Shape::rounded(place, radius, ACCENT));
        }
    }

    /// A slanted line is drawn in pieces, since the software GPU shades all of the upright box around each.
    fn draw_line(&self, canvas: &mut Canvas, from: Point, to: Point) {
        const PIECES: u32 = 16;

        for piece in 0..PIECES {
            let [start, end] = [piece, piece + 1].map(|index| from.towards(to, f64::from(index) / f64::from(PIECES)));
            if (Rect { min: start.min(end), max: start.max(end) }).grown(1.0).overlap(self.room).is_some() {
                canvas.stroke(start, end, 1.5 * self.unit, ACCENT);
            }
        }
    }
}
