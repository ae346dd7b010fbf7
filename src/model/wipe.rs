//! Fades that have a shape.

use super::Size;
use crate::source::Asset;

/// A fade that reaches some parts of a picture before others.
#[derive(Clone)]
pub(crate) struct Wipe {
    pub shape: WipeShape,
    /// The width of the soft edge, as a share of the whole way.
    pub softness: f64,
}

/// What decides which parts a wipe reaches first.
#[derive(Clone)]
pub(crate) enum WipeShape {
    Travelling(Direction),
    /// A picture, of which the reddest parts go first.
    Mask(Asset),
}

/// The way that a wipe's edge travels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
    /// From the centre to the corners.
    Iris,
}

impl Wipe {
    pub const USUAL_SOFTNESS: f64 = 0.1;
}

impl Direction {
    /// Each direction under its name in a file.
    pub const NAMES: [(&str, Self); 5] =
        [("left", Self::Left), ("right", Self::Right), ("up", Self::Up), ("down", Self::Down), ("iris", Self::Iris)];

    /// How far the edge travels over a rectangle of this size.
    pub fn way(self, size: Size) -> f64 {
        match self {
            Self::Left | Self::Right => size.x,
            Self::Up | Self::Down => size.y,
            Self::Iris => size.length() / 2.0,
        }
    }
}
