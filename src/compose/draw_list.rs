//! One frame, as things to draw from the bottom up. Lengths are in physical pixels.

use crate::media::PictureKey;
use crate::model::{Colour, Rect, UvRect};

#[derive(Clone, PartialEq)]
pub(crate) struct DrawList {
    pub size: [u32; 2],
    pub items: Vec<Item>,
}

impl DrawList {
    pub fn pictures(&self) -> impl Iterator<Item = &PictureKey> {
        self.items.iter().filter_map(|item| if let Item::Picture(picture) = item { Some(&picture.key) } else { None })
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Item {
    Picture(PictureItem),
    Fill { place: Rect, colour: Colour },
    Shape(Shape),
    Glyph { place: Rect, in_atlas: Rect, colour: Colour },
}

#[derive(Clone, PartialEq)]
pub(crate) struct PictureItem {
    pub key: PictureKey,
    pub place: Rect,
    /// The part of the picture that fills the place. It runs backwards for a mirrored picture.
    pub part: UvRect,
    /// Filtering reads nothing outside this, such as a sheet's next frame.
    pub bounds: UvRect,
    pub tint: Colour,
    pub successor: Option<Successor>,
}

/// A picture that fades in over another, which meanwhile fades out wherever the new one does not cover it.
#[derive(Clone, PartialEq)]
pub(crate) struct Successor {
    pub key: PictureKey,
    /// The part of the new picture that lies over the whole of the old one. It may reach past the new one's edges.
    pub part: UvRect,
    pub opacity: f64,
}

impl PictureItem {
    pub(super) fn whole(key: PictureKey, place: Rect, tint: Colour) -> Self {
        Self { key, place, part: UvRect::WHOLE, bounds: UvRect::WHOLE, tint, successor: None }
    }

    pub(super) fn giving_way_to(self, new: &Self, opacity: f64) -> Self {
        let UvRect(uncropped_place) = UvRect(self.place).under(UvRect::WHOLE.0, self.part.0);
        let part = new.part.under(uncropped_place, new.place);
        Self { successor: Some(Successor { key: new.key.clone(), part, opacity }), ..self }
    }
}

/// A rounded rectangle, which also makes discs, rings and strokes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub place: Rect,
    pub radius: f64,
    /// The colours at the top and at the bottom.
    pub colours: [Colour; 2],
    /// The width of its outline; 0 fills it.
    pub outline: f64,
    /// How far it is turned clockwise about its centre, in radians.
    pub turn: f64,
    /// How much of it shows, clockwise from twelve o'clock, from 0 to 1.
    pub sweep: f64,
}

impl Shape {
    pub fn rounded(place: Rect, radius: f64, colour: Colour) -> Self {
        let radius = radius.min(place.size().x / 2.0).min(place.size().y / 2.0);
        Self { place, radius, colours: [colour; 2], outline: 0.0, turn: 0.0, sweep: 1.0 }
    }

    /// A shape that is as round as its place allows.
    pub(super) fn pill(place: Rect, colour: Colour) -> Self {
        Self::rounded(place, f64::INFINITY, colour)
    }

    pub(super) fn outlined(self, outline: f64) -> Self {
        Self { outline, ..self }
    }

    pub(super) fn shading_to(self, bottom: Colour) -> Self {
        Self { colours: [self.colours[0], bottom], ..self }
    }
}
