//! A rectangle as it lies on the screen.

use crate::model::{Point, Rect, Transform};

/// The share of an outline that has to be covered. What is left at its edges is less than a pixel.
const SHARE_THAT_COUNTS: f64 = 0.999;

/// A rectangle in some layer's units, and the way from those to the screen.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub rect: Rect,
    pub onto_screen: Transform,
}

impl Outline {
    /// A part of the screen itself.
    pub fn upright(place: Rect) -> Self {
        Self { rect: place, onto_screen: Transform::moving(Point::default()) }
    }

    pub fn bounds(self) -> Rect {
        self.onto_screen.bounds(self.rect)
    }

    /// This outline without its very edges.
    pub fn inner(self) -> Self {
        Self { rect: Rect::around(self.rect.center(), self.rect.size() * SHARE_THAT_COUNTS), ..self }
    }

    /// A test of whether a point of the screen is inside.
    pub fn tester(self) -> impl Fn(Point) -> bool {
        let from_screen = self.onto_screen.inverse();
        move |point| from_screen.is_some_and(|from_screen| self.rect.contains(from_screen.point(point)))
    }

    pub fn holds(self, other: Self) -> bool {
        other.inner().rect.corners().into_iter().map(|corner| other.onto_screen.point(corner)).all(self.tester())
    }
}
