//! One layer of a cutscene, and the parent that it lies in.

use super::{
    AnimatedNumber, Axes, Cadence, Camera, Colour, CoverFraming, Framing, LayerText, Millis, Particles, Size, Track,
    Wipe, xy,
};
use crate::source::{Asset, Place};

/// Something that shows for a time. `start` and `end` count from its parent's start, and its keys from its own.
#[derive(Clone)]
pub(crate) struct Layer {
    pub content: Content,
    pub framing: Framing,
    /// The size that is written. A side of 0 stands for the content's own.
    pub stated_size: Size,
    pub start: Millis,
    pub end: Millis,
    /// How the layer appears, from `start`.
    pub fade_in: Fade,
    /// How the layer disappears, up to `end`.
    pub fade_out: Fade,
    pub opacity: AnimatedNumber,
    pub saturation: AnimatedNumber,
    pub tint: Track<Colour>,
    pub blend: Blend,
    pub place: Place,
    /// Where its content is named. Findings point here, since a layer's first line is often a bare brace.
    pub content_place: Place,
}

/// What a layer shows.
#[derive(Clone)]
pub(crate) enum Content {
    Picture(LayerPicture),
    Colour(Colour),
    Group(Group),
    Text(Box<LayerText>),
    Particles(Particles),
}

#[derive(Clone)]
pub(crate) struct LayerPicture {
    pub asset: Asset,
    pub cadence: Cadence,
    /// Whether its pixels blend into each other when it is enlarged.
    pub is_smooth: bool,
    /// The axes along which it repeats without end.
    pub tile: Axes,
}

/// Layers that are drawn together, as one picture.
#[derive(Clone)]
pub(crate) struct Group {
    pub layers: Vec<Layer>,
    pub camera: Box<Camera>,
}

#[derive(Clone)]
pub(crate) struct Fade {
    pub length: Millis,
    /// Without one, the whole layer fades evenly.
    pub wipe: Option<Wipe>,
}

impl Fade {
    pub const NONE: Self = Self { length: Millis::ZERO, wipe: None };
}

/// How a layer's colours mix with those under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    #[default]
    Normal,
    Add,
    Screen,
    Multiply,
}

/// What layers lie in: a cutscene's canvas, or a group.
#[derive(Clone, Copy)]
pub(crate) struct Parent<'a> {
    pub layers: &'a [Layer],
    pub camera: &'a Camera,
    pub size: Size,
    pub length: Millis,
}

impl Layer {
    pub fn length(&self) -> Millis {
        self.end - self.start
    }

    /// A layer that lasts to its parent's end stays, while lines outlast it and through the closing fade.
    pub fn is_active(&self, time: Millis, parent_length: Millis) -> bool {
        let time = time.min(parent_length);
        let is_over = self.end.is_due(time) && self.end != parent_length;
        self.start.is_due(time) && !is_over
    }

    /// The layer's size, given its content's own.
    pub fn size(&self, own: Size) -> Size {
        sized(self.stated_size, own)
    }

    /// Whether both sides are written.
    pub fn has_stated_size(&self) -> bool {
        self.stated_size.x > 0.0 && self.stated_size.y > 0.0
    }

    /// Whether what is inside the layer ends at its rectangle.
    pub fn is_cut(&self) -> bool {
        let confines_particles = matches!(self.content, Content::Particles(_)) && self.stated_size != Size::default();
        self.has_stated_size() || confines_particles || self.mask().is_some()
    }

    pub fn mask(&self) -> Option<&Asset> {
        if let Framing::Placed(placement) = &self.framing { placement.mask.as_ref() } else { None }
    }

    /// The picture and its framing, if this is a cover layer.
    pub fn as_cover(&self) -> Option<(&LayerPicture, &CoverFraming)> {
        match (&self.content, &self.framing) {
            (Content::Picture(picture), Framing::Cover(cover)) => Some((picture, cover)),
            _ => None,
        }
    }

    /// This layer as the parent of others, if it is a group.
    pub fn as_parent(&self, own_parent: &Parent) -> Option<Parent<'_>> {
        let Content::Group(Group { layers, camera }) = &self.content else { return None };
        Some(Parent { layers, camera, size: self.size(own_parent.size), length: self.length() })
    }

    /// How far the layer has come in, from 0 to 1, at a time since its start.
    pub fn entered(&self, age: Millis) -> f64 {
        age.share_of(self.fade_in.length)
    }

    /// How much of the layer's fade-out is still to come, from 1 to 0, at a time since its start.
    pub fn remaining(&self, age: Millis) -> f64 {
        (self.length() - age).share_of(self.fade_out.length)
    }

    /// The layer's opacity at a time since its start, with those of its fades that have no shape.
    pub fn opacity(&self, age: Millis) -> f64 {
        let even = |fade: &Fade, share: f64| if fade.wipe.is_none() { share } else { 1.0 };
        let faded = even(&self.fade_in, self.entered(age)).min(even(&self.fade_out, self.remaining(age)));
        faded * self.opacity.at(age).clamp(0.0, 1.0)
    }

    /// How long the layer's own values stay as they are at a time since its start. Its content may change sooner.
    pub fn still_for(&self, age: Millis) -> Millis {
        let until_fade = if age >= self.length() {
            Millis::NEVER
        } else if age < self.fade_in.length {
            Millis::ZERO
        } else {
            (self.length() - self.fade_out.length - age).max(Millis::ZERO)
        };

        let of_values = [self.opacity.still_for(age), self.saturation.still_for(age), self.tint.still_for(age)];
        of_values.into_iter().fold(until_fade, Millis::min).min(self.framing.still_for(age))
    }

    /// What the layer is called in a timeline or a message.
    pub fn name(&self) -> &str {
        match &self.content {
            Content::Picture(picture) => &picture.asset.written,
            Content::Colour(_) => "color",
            Content::Group(_) => "group",
            Content::Text(text) => text.words.written(),
            Content::Particles(particles) => particles.preset.name,
        }
    }
}

/// A size that is `stated`, where a side of 0 stands for the content's `own`.
pub(crate) fn sized(stated: Size, own: Size) -> Size {
    let side = |stated: f64, own: f64| if stated > 0.0 { stated } else { own };
    xy(side(stated.x, own.x), side(stated.y, own.y))
}
