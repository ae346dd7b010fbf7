//! How one background gives way to the next.

use super::{Direction, Millis, Wipe, WipeShape};
use crate::source::{Asset, names};

/// The way that a flow's backgrounds come in.
#[derive(Clone)]
pub(crate) struct Transition {
    pub style: TransitionStyle,
    pub length: Millis,
}

#[derive(Clone)]
pub(crate) enum TransitionStyle {
    Dissolve,
    /// The old background goes to black, and the new one comes out of it.
    Fade,
    Cut,
    Wipe(Wipe),
}

impl Transition {
    /// The length of a transition that gives none.
    const USUAL_LENGTH: Millis = Millis(500.0);

    /// A cut takes no time, whatever length it is given.
    pub fn new(style: TransitionStyle, length: Option<Millis>) -> Self {
        let length = match style {
            TransitionStyle::Cut => Millis::ZERO,
            _ => length.unwrap_or(Self::USUAL_LENGTH),
        };
        Self { style, length }
    }

    pub fn mask(&self) -> Option<&Asset> {
        match &self.style {
            TransitionStyle::Wipe(Wipe { shape: WipeShape::Mask(mask), .. }) => Some(mask),
            _ => None,
        }
    }
}

impl TransitionStyle {
    /// Each style that needs no mask, under its name in a file.
    pub fn with_names() -> impl Iterator<Item = (&'static str, Self)> {
        let plain = [("dissolve", Self::Dissolve), ("fade", Self::Fade), ("cut", Self::Cut)];
        let wipes = Direction::NAMES.map(|(name, direction)| (name, Self::wipe(WipeShape::Travelling(direction))));
        plain.into_iter().chain(wipes)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::with_names().find(|(known, _)| names::same(known, name)).map(|(_, style)| style)
    }

    pub fn masked(mask: Asset) -> Self {
        Self::wipe(WipeShape::Mask(mask))
    }

    fn wipe(shape: WipeShape) -> Self {
        Self::Wipe(Wipe { shape, softness: Wipe::USUAL_SOFTNESS })
    }

    /// The style's name in a file, or its mask's path.
    pub fn name(&self) -> &str {
        match self {
            Self::Dissolve => "dissolve",
            Self::Fade => "fade",
            Self::Cut => "cut",
            Self::Wipe(Wipe { shape: WipeShape::Mask(mask), .. }) => &mask.written,
            Self::Wipe(Wipe { shape: WipeShape::Travelling(direction), .. }) => {
                Direction::NAMES.iter().find(|(_, named)| named == direction).map_or("", |(name, _)| name)
            }
        }
    }
}
