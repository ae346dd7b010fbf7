//! What the boxes of lines, options and titles are made of.

use super::{Canvas, Shape, nine_slice};
use crate::model::{Colour, Point, Rect, Size, xy};
use crate::source::Asset;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

impl Canvas<'_> {
    /// Draws a box of the theme's colour, or else the art that takes its place.
    pub(super) fn plain_box(&mut self, place: Rect, art: Option<&Asset>, opacity: f64) {
        match art {
            Some(art) => nine_slice::draw(self, art, place, opacity),
            None => self.panel(place, self.box_colour.faded(opacity)),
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
        colour.faded((2.0 * f64::from(self.box_colour.alpha())).min(1.0))
    }

    pub(super) fn diamond(&mut self, center: Point, side: f64, colour: Colour) {
        let square = Shape::rounded(Rect::around(center, xy(side, side)), side / 8.0, colour);
        self.shape(Shape { turn: FRAC_PI_4, ..square });
    }

    /// Fills a place with a colour that changes from its left to its right.
    pub(super) fn blend_across(&mut self, place: Rect, left: Colour, right: Colour) {
        // A shape is shaded from its top down, so this one lies on its side.
        let place = place.snapped();
        if place.size().x <= 0.0 {
            return;
        }
        let upright = Rect::around(place.center(), xy(place.size().y, place.size().x));
        self.shape(Shape { turn: -FRAC_PI_2, ..Shape::rounded(upright, 0.0, left).shading_to(right) });
    }

    /// Fills a place with a colour that fades out over a share of the width at each end.
    pub(super) fn ribbon(&mut self, place: Rect, fading_share: f64, colour: Colour) {
        // The eye finds an edge where an even fade begins, so this one eases in and out.
        const STEPS: u8 = 8;
        let colour_at = |step: u8| colour.faded((FRAC_PI_2 * f64::from(step) / f64::from(STEPS)).sin().powi(2));

        let place = place.snapped();
        let inset_at = |step: u8| (place.size().x * fading_share * f64::from(step) / f64::from(STEPS)).floor();
        let between = |left, right| Rect { min: xy(left, place.min.y), max: xy(right, place.max.y) };
        for step in 0..STEPS {
            let [outer, inner] = [step, step + 1].map(inset_at);
            self.blend_across(between(place.min.x + outer, place.min.x + inner), colour_at(step), colour_at(step + 1));
            self.blend_across(between(place.max.x - inner, place.max.x - outer), colour_at(step + 1), colour_at(step));
        }
        self.fill(between(place.min.x + inset_at(STEPS), place.max.x - inset_at(STEPS)), colour);
    }
}
