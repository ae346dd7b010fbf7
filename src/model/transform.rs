//! Moving, turning and stretching.

use super::{Point, Rect, Size, xy};

/// A map from one plane to another that keeps straight lines straight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// What becomes of a step of 1 to the right.
    pub x_step: Point,
    /// What becomes of a step of 1 downwards.
    pub y_step: Point,
    /// Where the point (0, 0) lands.
    pub origin: Point,
}

impl Transform {
    pub fn moving(by: Point) -> Self {
        Self { origin: by, ..Self::scaling(xy(1.0, 1.0)) }
    }

    pub fn scaling(by: Size) -> Self {
        Self { x_step: xy(by.x, 0.0), y_step: xy(0.0, by.y), origin: xy(0.0, 0.0) }
    }

    /// Turns clockwise.
    pub fn turning(degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self { x_step: xy(cos, sin), y_step: xy(-sin, cos), origin: xy(0.0, 0.0) }
    }

    /// Stretches the square from (0, 0) to (1, 1) over a rectangle.
    pub fn onto(place: Rect) -> Self {
        Self { origin: place.min, ..Self::scaling(place.size()) }
    }

    /// This transform, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self { x_step: next.step(self.x_step), y_step: next.step(self.y_step), origin: next.point(self.origin) }
    }

    pub fn point(self, point: Point) -> Point {
        self.origin + self.step(point)
    }

    fn step(self, step: Point) -> Point {
        self.x_step * step.x + self.y_step * step.y
    }

    /// The least upright rectangle around what becomes of `rect`.
    pub fn bounds(self, rect: Rect) -> Rect {
        let size = rect.size();
        let extent = (self.x_step * size.x).map(f64::abs) + (self.y_step * size.y).map(f64::abs);
        Rect::around(self.point(rect.center()), extent)
    }

    /// How many times lengths grow along each of the first plane's axes.
    pub fn scale(self) -> Size {
        xy(self.x_step.length(), self.y_step.length())
    }

    pub fn is_upright(self) -> bool {
        self.x_step.y == 0.0 && self.y_step.x == 0.0
    }

    /// There is none for a transform that flattens everything, or is beyond what numbers hold.
    pub fn inverse(self) -> Option<Self> {
        let Self { x_step, y_step, origin } = self;
        let area = x_step.x * y_step.y - x_step.y * y_step.x;
        let unmoved = Self {
            x_step: xy(y_step.y, -x_step.y) / area,
            y_step: xy(-y_step.x, x_step.x) / area,
            origin: xy(0.0, 0.0),
        };

        let inverse = Self::moving(origin * -1.0).then(unmoved);
        let is_finite = |point: &Point| point.x.is_finite() && point.y.is_finite();
        let is_sound = area.is_normal() && [inverse.x_step, inverse.y_step, inverse.origin].iter().all(is_finite);
        is_sound.then_some(inverse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    #[test]
    fn a_quarter_turn_takes_the_right_to_below() {
        let turned = Transform::turning(90.0).then(Transform::moving(xy(10.0, 0.0))).point(xy(2.0, 0.0));
        assert!((turned - xy(10.0, 2.0)).length() < 1e-9, "{turned:?}");
    }

    #[test]
    fn the_inverse_brings_every_point_back_and_the_bounds_hold_every_corner() {
        let mut dice = Rng::with_seed(1);
        let mut any_point = || xy(dice.f64(), dice.f64()) * 20.0 - 10.0;
        for _ in 0..1000 {
            let transform = Transform { x_step: any_point(), y_step: any_point(), origin: any_point() };
            let rect = Rect::at(any_point(), any_point().map(f64::abs));
            for corner in rect.corners() {
                let moved = transform.point(corner);
                assert!((transform.inverse().unwrap().point(moved) - corner).length() < 1e-6);
                assert!(transform.bounds(rect).grown(1e-9).contains(moved));
            }
        }
    }

    #[test]
    fn what_flattens_or_overflows_has_no_inverse() {
        assert_eq!(Transform::scaling(xy(0.0, 1.0)).inverse(), None);
        assert_eq!(Transform::scaling(xy(1e200, 1e200)).inverse(), None);
    }
}
