//! One frame, as things to draw from the bottom up. Lengths are in physical pixels.

use super::Mixing;
use crate::media::PictureKey;
use crate::model::{Axes, Blend, Colour, Rect, Transform, UvRect};

#[derive(Clone, PartialEq)]
pub(crate) struct DrawList {
    pub size: [u32; 2],
    pub items: Vec<Item>,
}

impl DrawList {
    pub fn pictures(&self) -> impl Iterator<Item = &PictureKey> {
        Item::pictures_in(&self.items).into_iter()
    }

    /// How many groups the innermost item is inside.
    pub fn depth(&self) -> usize {
        depth_of(&self.items)
    }
}

fn depth_of(items: &[Item]) -> usize {
    let groups = items.iter().map(Item::inner_items).filter(|inner| !inner.is_empty());
    groups.map(|inner| 1 + depth_of(inner)).max().unwrap_or(0)
}

#[derive(Clone, PartialEq)]
pub(crate) enum Item {
    Picture(PictureItem),
    Fill { place: Rect, colour: Colour },
    Shape(Shape),
    Glyph { place: Rect, in_atlas: Rect, colour: Colour },
    Layer(Box<LayerItem>),
}

impl Item {
    /// The pictures that some items are drawn from. Items in a row that share one name it once.
    pub(super) fn pictures_in(items: &[Self]) -> Vec<&PictureKey> {
        let mut keys = Vec::new();
        for item in items {
            match item {
                Self::Picture(picture) => keys.push(&picture.key),
                Self::Layer(layer) => keys.extend(layer.pictures().chain(Self::pictures_in(item.inner_items()))),
                Self::Fill { .. } | Self::Shape(_) | Self::Glyph { .. } => {}
            }
        }
        keys.dedup();
        keys
    }

    pub fn blend(&self) -> Blend {
        if let Self::Layer(layer) = self { layer.mixing.blend } else { Blend::Normal }
    }

    fn inner_items(&self) -> &[Self] {
        match self {
            Self::Layer(layer) if let Source::Group(items) = &layer.source => items,
            _ => &[],
        }
    }
}

impl From<LayerItem> for Item {
    fn from(layer: LayerItem) -> Self {
        Self::Layer(Box::new(layer))
    }
}

/// A rectangle with smooth edges that lies anywhere on the screen, and what fills it.
#[derive(Clone, PartialEq)]
pub(crate) struct LayerItem {
    pub source: Source,
    /// From the square between (0, 0) and (1, 1), which stands for the rectangle, to the screen.
    pub transform: Transform,
    /// The axes along which the source goes on past the rectangle. A picture repeats there.
    pub endless: Axes,
    /// Nothing is drawn outside this part of the screen.
    pub clip: Rect,
    pub mixing: Mixing,
}

/// What fills a `LayerItem`.
#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    Picture {
        key: PictureKey,
        /// The part of the picture that fills the rectangle.
        part: UvRect,
        /// Whether its pixels blend into each other when it is enlarged.
        is_smooth: bool,
    },
    Colour(Colour),
    /// A round spot that fades out towards its rim.
    Speck(Colour),
    /// A glyph that has an empty pixel all round it in the atlas.
    Glyph {
        in_atlas: Rect,
        colour: Colour,
    },
    /// Items that are drawn together first. Their places are on the screen already.
    Group(Vec<Item>),
}

impl LayerItem {
    /// A group that is not cut to any rectangle but `clip`.
    pub(super) fn group(items: Vec<Item>, clip: Rect, mixing: Mixing) -> Self {
        Self { source: Source::Group(items), transform: Transform::onto(clip), endless: Axes::BOTH, clip, mixing }
    }

    /// The pictures that this item itself is drawn from.
    fn pictures(&self) -> impl Iterator<Item = &PictureKey> {
        let shown = if let Source::Picture { key, .. } = &self.source { Some(key) } else { None };
        shown.into_iter().chain(self.mixing.stencil.as_ref().and_then(|stencil| stencil.pattern.picture()))
    }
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
