//! What dragging on the picture, and the wheel over it, do to a layer's or a camera's values.

use crate::compose::editor::Handle;
use crate::compose::{PlaceKind, SubjectPlace};
use crate::format::Numbers;
use crate::model::{Point, Property, Rect, Transform, xy};
use std::ops::RangeInclusive;

/// How far a scale or a zoom goes by hand.
const SCALES: RangeInclusive<f64> = 0.01..=50.0;
const DEGREES_A_STEP: f64 = 15.0;

const POSITION: [Property; 2] = [Property::X, Property::Y];
const CENTER: [Property; 2] = [Property::CenterX, Property::CenterY];
const ANCHOR: [Property; 2] = [Property::AnchorX, Property::AnchorY];

/// Some properties, each with a value that is rounded as it would be written.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Values(Vec<(Property, f64)>);

impl FromIterator<(Property, f64)> for Values {
    fn from_iter<T: IntoIterator<Item = (Property, f64)>>(values: T) -> Self {
        Self(values.into_iter().map(|(property, value)| (property, property.rounded(value))).collect())
    }
}

impl Values {
    pub fn iter(&self) -> impl Iterator<Item = (Property, f64)> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, property: Property) -> Option<f64> {
        self.iter().find(|(other, _)| *other == property).map(|(_, value)| value)
    }

    pub fn with(&self, changes: &Self) -> Self {
        self.iter().map(|(property, value)| (property, changes.get(property).unwrap_or(value))).collect()
    }

    pub fn differing_from(&self, others: &Self) -> Self {
        self.iter().filter(|(property, value)| others.get(*property) != Some(*value)).collect()
    }

    /// An anchor is seldom animated, so it is left out of a whole pose unless it has been moved.
    pub fn pose_with(&self, changes: &Self) -> Self {
        let counts = |property| !ANCHOR.contains(&property) || changes.get(property).is_some();
        self.with(changes).iter().filter(|(property, _)| counts(*property)).collect()
    }

    pub fn members(&self) -> Numbers {
        self.iter().map(|(property, value)| (property.name(), value)).collect()
    }

    fn point(&self, [x, y]: [Property; 2]) -> Point {
        xy(self.get(x).unwrap_or_default(), self.get(y).unwrap_or_default())
    }

    fn with_point(&self, [x, y]: [Property; 2], point: Point) -> Self {
        self.with(&Self(vec![(x, point.x), (y, point.y)]))
    }

    fn changed(&self, property: Property, change: impl FnOnce(f64) -> f64) -> Self {
        self.with(&self.get(property).map(|value| (property, change(value))).into_iter().collect())
    }

    /// The values of something that is enlarged so many times.
    pub fn enlarged(&self, times: f64, kind: PlaceKind) -> Self {
        // A scale below 0 mirrors, and goes on doing so.
        let enlarge = |scale: f64| (scale.abs() * times).clamp(*SCALES.start(), *SCALES.end()).copysign(scale);
        match kind {
            PlaceKind::Placed { .. } => self.changed(Property::Scale, enlarge),
            PlaceKind::Camera { .. } => self.changed(Property::Zoom, enlarge),
            PlaceKind::Cover { widest_view } => {
                let enlarged = self.changed(Property::Scale, |scale| enlarge(scale.max(1.0)).max(1.0));
                enlarged.viewing(enlarged.view(widest_view))
            }
        }
    }

    /// The part of its picture that a cover layer shows.
    fn view(&self, widest_view: Point) -> Rect {
        let size = widest_view / self.get(Property::Scale).unwrap_or(1.0).max(1.0);
        Rect::around(self.point(CENTER), size).kept_inside(Rect::UNIT)
    }

    fn viewing(&self, view: Rect) -> Self {
        self.with_point(CENTER, view.kept_inside(Rect::UNIT).center())
    }
}

/// A drag on the picture.
pub(super) struct PoseDrag {
    /// There is none for a drag by the subject itself.
    handle: Option<Handle>,
    /// These are as of the press.
    place: SubjectPlace,
    values: Values,
    pivot: Point,
    pressed_at: Point,
    last_point: Point,
    /// How far the pointer has gone round the pivot, clockwise. It may be more than once.
    degrees: f64,
}

impl PoseDrag {
    pub fn new(handle: Option<Handle>, place: SubjectPlace, values: Values, pivot: Point, pressed_at: Point) -> Self {
        Self { handle, place, values, pivot, pressed_at, last_point: pressed_at, degrees: 0.0 }
    }

    /// The values with the pointer at a point. There are none for a subject that has been scaled to nothing.
    pub fn move_to(&mut self, point: Point, has_shift: bool) -> Option<Values> {
        let last_point = std::mem::replace(&mut self.last_point, point);
        match self.handle {
            Some(Handle::Corner) => {
                let times = (point - self.pivot).length() / (self.pressed_at - self.pivot).length().max(1.0);
                Some(self.values.enlarged(times, self.place.kind))
            }
            Some(Handle::Knob) => self.turned(last_point, point, has_shift),
            Some(Handle::Pivot) if has_shift && matches!(self.place.kind, PlaceKind::Placed { .. }) => {
                self.anchor_moved(point - self.pressed_at)
            }
            _ if has_shift => self.moved(along_one_axis(point - self.pressed_at)),
            _ => self.moved(point - self.pressed_at),
        }
    }

    /// The picture follows the hand, so a camera and a cover layer's view go the other way.
    fn moved(&self, pixels: Point) -> Option<Values> {
        let values = &self.values;
        Some(match self.place.kind {
            PlaceKind::Placed { from_position, .. } => {
                values.with_point(POSITION, values.point(POSITION) + way_before(from_position, pixels)?)
            }
            PlaceKind::Camera { from_position } => {
                values.with_point(POSITION, values.point(POSITION) - way_before(from_position, pixels)?)
            }
            PlaceKind::Cover { widest_view } => {
                let view = values.view(widest_view);
                values.viewing(view.moved(way_before(self.place.rectangle, pixels)? * view.size() * -1.0))
            }
        })
    }

    /// The layer stays where it is.
    fn anchor_moved(&self, pixels: Point) -> Option<Values> {
        let anchor = self.values.point(ANCHOR) + way_before(self.place.rectangle, pixels)?;
        Some(self.moved(pixels)?.with_point(ANCHOR, anchor))
    }

    fn turned(&mut self, from: Point, to: Point, in_steps: bool) -> Option<Values> {
        let (from_position, sign) = match self.place.kind {
            PlaceKind::Placed { from_position, .. } => (from_position, 1.0),
            PlaceKind::Camera { from_position } => (from_position, -1.0),
            PlaceKind::Cover { .. } => return None,
        };
        let from = way_before(from_position, from - self.pivot)?;
        let to = way_before(from_position, to - self.pivot)?;
        self.degrees += (from.x * to.y - from.y * to.x).atan2(from.dot(to)).to_degrees();

        Some(self.values.changed(Property::Rotation, |rotation| {
            let turned = rotation + self.degrees * sign;
            if in_steps { (turned / DEGREES_A_STEP).round() * DEGREES_A_STEP } else { turned }
        }))
    }
}

/// The way that a transform turns into `way`.
fn way_before(transform: Transform, way: Point) -> Option<Point> {
    Some(Transform { origin: xy(0.0, 0.0), ..transform }.inverse()?.point(way))
}

fn along_one_axis(way: Point) -> Point {
    if way.x.abs() >= way.y.abs() { xy(way.x, 0.0) } else { xy(0.0, way.y) }
}
