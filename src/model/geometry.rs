//! Points, sizes and rectangles. `y` grows downwards.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Div, Mul, Sub};

/// A position, or the way from one position to another. Arithmetic works on each axis by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

/// A width in `x` and a height in `y`.
pub(crate) type Size = Point;

pub(crate) const fn xy(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The point that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        xy(change(self.x), change(self.y))
    }

    pub fn min(self, other: Self) -> Self {
        xy(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn max(self, other: Self) -> Self {
        xy(self.x.max(other.x), self.y.max(other.y))
    }

    /// The least factor that makes this size cover `other`.
    pub fn scale_to_cover(self, other: Size) -> f64 {
        (other.x / self.x).max(other.y / self.y)
    }

    /// The greatest factor that keeps this size within `other`.
    pub fn scale_to_fit(self, other: Size) -> f64 {
        (other.x / self.x).min(other.y / self.y)
    }
}

impl From<[u32; 2]> for Point {
    fn from([x, y]: [u32; 2]) -> Self {
        xy(x.into(), y.into())
    }
}

/// Implements operators between two points, and between a point and a number.
macro_rules! on_each_axis {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Point {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                xy(self.x.$method(other.x), self.y.$method(other.y))
            }
        }

        impl $operator<f64> for Point {
            type Output = Self;
            fn $method(self, other: f64) -> Self {
                self.$method(xy(other, other))
            }
        }
    )*};
}
on_each_axis!(Add add, Sub sub, Mul mul, Div div);

/// A rectangle with upright sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rect {
    /// The square from (0, 0) to (1, 1).
    pub const UNIT: Self = Self { min: xy(0.0, 0.0), max: xy(1.0, 1.0) };

    pub fn at(min: Point, size: Size) -> Self {
        Self { min, max: min + size }
    }

    pub fn around(center: Point, size: Size) -> Self {
        Self::at(center - size / 2.0, size)
    }

    /// The rectangle that has the middle of its bottom edge at `feet`.
    pub fn standing_on(feet: Point, size: Size) -> Self {
        Self::at(feet - size * xy(0.5, 1.0), size)
    }

    pub fn size(self) -> Size {
        self.max - self.min
    }

    /// The point so far across and down, where 1 is the whole way.
    pub fn point(self, share: Point) -> Point {
        self.min + self.size() * share
    }

    pub fn center(self) -> Point {
        self.point(xy(0.5, 0.5))
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [self.min, xy(self.max.x, self.min.y), self.max, xy(self.min.x, self.max.y)]
    }

    /// The largest rectangle of this shape that fits inside, centred.
    pub fn fitting(self, shape: Size) -> Self {
        Self::around(self.center(), shape * shape.scale_to_fit(self.size()))
    }

    pub fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// This rectangle with its edges on the nearest whole pixels.
    pub fn snapped(self) -> Self {
        Self { min: self.min.map(f64::round), max: self.max.map(f64::round) }
    }

    /// The least rectangle around this one that has its edges on whole pixels.
    pub fn snapped_outwards(self) -> Self {
        Self { min: self.min.map(f64::floor), max: self.max.map(f64::ceil) }
    }

    pub fn encloses(self, other: Self) -> bool {
        self.min.x <= other.min.x && self.min.y <= other.min.y && other.max.x <= self.max.x && other.max.y <= self.max.y
    }

    /// The area that both rectangles cover, if there is any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        let has_area = shared.min.x < shared.max.x && shared.min.y < shared.max.y;
        has_area.then_some(shared)
    }

    /// The four rectangles, which overlap at the corners, that cover what of this one is not `inner`.
    pub fn sides_around(self, inner: Self) -> [Self; 4] {
        let above = Self { max: xy(self.max.x, inner.min.y), ..self };
        let left = Self { max: xy(inner.min.x, self.max.y), ..self };
        let below = Self { min: xy(self.min.x, inner.max.y), ..self };
        let right = Self { min: xy(inner.max.x, self.min.y), ..self };
        [above, left, below, right]
    }

    /// The least rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The rectangle that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self { min: self.min.towards(other.min, share), max: self.max.towards(other.max, share) }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }

    /// This rectangle, moved as little as keeps it within `bounds`.
    pub fn kept_inside(self, bounds: Self) -> Self {
        let size = self.size();
        let furthest_corner = bounds.max - size;
        Self::at(self.min.min(furthest_corner).max(bounds.min), size)
    }
}

/// Which of the two axes something holds for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Axes {
    pub x: bool,
    pub y: bool,
}

impl Axes {
    pub const NEITHER: Self = Self { x: false, y: false };
    pub const X: Self = Self { x: true, y: false };
    pub const Y: Self = Self { x: false, y: true };
    pub const BOTH: Self = Self { x: true, y: true };

    /// The point that has `these` on these axes, and `others` on the rest.
    pub fn pick(self, these: Point, others: Point) -> Point {
        xy(if self.x { these.x } else { others.x }, if self.y { these.y } else { others.y })
    }
}

/// A part of a picture, where the whole runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct UvRect(pub Rect);

impl UvRect {
    pub const WHOLE: Self = Self(Rect::UNIT);

    /// Art faces right, and is mirrored for someone who faces left. `degrees` are clockwise from the right.
    pub fn facing(self, degrees: f64) -> Self {
        // The margin keeps rounding from mirroring someone who faces straight up or down.
        let faces_left = degrees.to_radians().cos() < -1e-9;
        if faces_left { self.mirrored() } else { self }
    }

    fn mirrored(self) -> Self {
        let Rect { min, max } = self.0;
        Self(Rect { min: xy(max.x, min.y), max: xy(min.x, max.y) })
    }

    /// The part of the picture that falls on `piece` of the screen, when this part is stretched over `whole`.
    pub fn under(self, piece: Rect, whole: Rect) -> Self {
        let in_picture = |on_screen| self.0.point((on_screen - whole.min) / whole.size());
        Self(Rect { min: in_picture(piece.min), max: in_picture(piece.max) })
    }
}
