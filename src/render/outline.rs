//! Where a layer's rectangle lies on the screen, and which pieces of the screen its edges cross.

use crate::model::{Axes, Point, Rect, Size, Transform, xy};

/// A piece that reaches no further than this past an edge, in pixels, does so only by rounding.
const ROUNDING: f64 = 1e-4;
/// A smooth edge fades out over this many pixels to either side.
const HALF_PIXEL: f64 = 0.5;
/// How many pixels inside an edge that is not there every point counts as lying.
const FAR_INSIDE: f64 = 8.0;

/// A rectangle that is turned and stretched. Its own coordinates run from 0 to 1.
pub(super) struct Outline {
    to_screen: Transform,
    pub from_screen: Transform,
    /// The axes along which it has no edges.
    endless: Axes,
    /// How many pixels lie between its opposite edges.
    breadth: Size,
}

/// How a piece of the screen lies to an outline.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Inside,
    Across,
    Outside,
}

impl Outline {
    /// There is none for a rectangle without area.
    pub fn new(to_screen: Transform, endless: Axes) -> Option<Self> {
        let from_screen = to_screen.inverse()?;
        let Transform { x_step, y_step, .. } = from_screen;
        let breadth = xy(1.0 / x_step.x.hypot(y_step.x), 1.0 / x_step.y.hypot(y_step.y));
        Some(Self { to_screen, from_screen, endless, breadth })
    }

    /// The pixels of `clip` that the rectangle may touch, if there are any.
    pub fn pixels_in(&self, clip: Rect) -> Option<Rect> {
        let under_clip = self.from_screen.bounds(clip);
        let min = self.endless.pick(under_clip.min, Rect::UNIT.min);
        let max = self.endless.pick(under_clip.max, Rect::UNIT.max);
        self.to_screen.bounds(Rect { min, max }).grown(-ROUNDING).snapped_outwards().overlap(clip)
    }

    /// `under` is the piece's bounds in the rectangle's own coordinates.
    pub fn side_of(&self, under: Rect) -> Side {
        let [left, _, top, _] = self.depths(under.min);
        let [_, right, _, bottom] = self.depths(under.max);
        if left.min(right).min(top).min(bottom) >= -ROUNDING {
            return Side::Inside;
        }

        // The piece's outermost pixels have their centres half a pixel inside it, where the smooth edge ends.
        let [left, _, top, _] = self.depths(under.max);
        let [_, right, _, bottom] = self.depths(under.min);
        if left.min(right).min(top).min(bottom) <= -HALF_PIXEL { Side::Outside } else { Side::Across }
    }

    /// How many pixels inside the left, right, top and bottom edges a point of its own coordinates lies.
    pub fn depths(&self, point: Point) -> [f64; 4] {
        let far = xy(FAR_INSIDE, FAR_INSIDE);
        let past_first = self.endless.pick(far, point * self.breadth);
        let before_last = self.endless.pick(far, (Rect::UNIT.max - point) * self.breadth);
        [past_first.x, before_last.x, past_first.y, before_last.y]
    }
}
