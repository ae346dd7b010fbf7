//! How an item mixes with what lies under it.

use crate::media::PictureKey;
use crate::model::{Blend, Colour, Direction, Size, Transform};

/// What is done to an item's colours on their way to the screen, in this order.
#[derive(Clone, PartialEq)]
pub(crate) struct Mixing {
    pub saturation: f64,
    /// The colour that multiplies the item, with its opacity.
    pub tint: Colour,
    pub stencil: Option<Stencil>,
    pub blend: Blend,
}

/// An opacity that differs from place to place.
#[derive(Clone, PartialEq)]
pub(crate) struct Stencil {
    pub pattern: Pattern,
    /// From the square between (0, 0) and (1, 1), which the pattern is stretched over, to the screen.
    pub transform: Transform,
    /// The opacity is `pattern * gain + offset`, kept within 0 and 1.
    pub gain: f64,
    pub offset: f64,
}

/// A number from 0 to 1 for each point of a square.
#[derive(Clone, PartialEq)]
pub(crate) enum Pattern {
    AlphaOf(PictureKey),
    RedOf(PictureKey),
    /// 1 where a wipe's edge sets out, and 0 where it arrives. An iris is round when the square has this size.
    Travelling(Direction, Size),
}

impl Mixing {
    pub const PLAIN: Self = Self { saturation: 1.0, tint: Colour::WHITE, stencil: None, blend: Blend::Normal };
}

impl Pattern {
    pub fn picture(&self) -> Option<&PictureKey> {
        match self {
            Self::AlphaOf(key) | Self::RedOf(key) => Some(key),
            Self::Travelling(..) => None,
        }
    }
}
