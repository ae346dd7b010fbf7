//! What the boxes of lines, options and titles are made of.

use super::{Canvas, Shape, nine_slice};
use crate::model::{Colour, Point, Rect, Size, xy};
use crate::source::Asset;
use std::f64::consts::FRAC_PI_4;

impl Canvas<'_> {
    /// Draws a box of the theme's colour, or else the art that takes its place.
    pub(super) fn plain_box(&mut self, place: Rect, art: Option<&Asset>, opacity: f64) {
        match art {
            Some(art) => nine_slice::draw(self, art, place, opacity),
            None => self.panel(place, self.theme.box_colour.faded(opacity)),
        }
    }

    /// Padding that also keeps text off the border of a box's art, if it has any.
    pub(super) fn clear_of(&self, art: Option<&Asset>, padding: Size) -> Size {
        let border = art.map_or(0.0, |_| self.theme.art.slice * self.metrics.unit);
        // A row has blank space above and below its letters, but none beside them.
        padding.max(xy(border * 1.25, border * 0.75))
    }

    /// A colour for the trimmings of a box, which vanish with a box that is clear.
    pub(super) fn trimming(&self, colour: Colour) -> Colour {
        colour.faded((2.0 * f64::from(self.theme.box_colour.alpha())).min(1.0))
    }

    /// Draws a soft shadow around a box. None lies under it, where it would change the box's colour.
    pub(super) fn shadow(&mut self, place: Rect, radius: f64) {
        let colour = self.trimming(Colour::BLACK.faded(0.07));
        for reach in [1.5, 3.5, 6.0].map(|reach| (reach * self.metrics.unit).ceil()) {
            self.shape(Shape::rounded(place.grown(reach), radius + reach, colour).outlined(reach));
        }
    }

    pub(super) fn diamond(&mut self, center: Point, side: f64, colour: Colour) {
        let square = Shape::rounded(Rect::around(center, xy(side, side)), side / 8.0, colour);
        self.shape(Shape { turn: FRAC_PI_4, ..square });
    }

    /// Fills a place with a colour that changes from its left to its right.
    pub(super) fn blend_across(&mut self, place: Rect, left: Colour, right: Colour) {
        // A shape is shaded from its top down, so this one lies on its side.
        let place = place.snapped();
        let upright = Rect::around(place.center(), xy(place.size().y, place.size().x));
        self.shape(Shape { turn: -2.0 * FRAC_PI_4, ..Shape::rounded(upright, 0.0, left).shading_to(right) });
    }

    /// Fills a place with a colour that fades out over a share of the width at each end.
    pub(super) fn ribbon(&mut self, place: Rect, fading_share: f64, colour: Colour) {
        let place = place.snapped();
        let end = xy((place.size().x * fading_share).floor(), 0.0);
        let middle = Rect { min: place.min + end, max: place.max - end };

        self.blend_across(Rect { max: xy(middle.min.x, place.max.y), ..place }, Colour::CLEAR, colour);
        self.fill(middle, colour);
        self.blend_across(Rect { min: xy(middle.max.x, place.min.y), ..place }, colour, Colour::CLEAR);
    }
}
