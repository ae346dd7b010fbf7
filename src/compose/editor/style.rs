//! The colours and the scale of the artist's controls.

use crate::model::{Colour, Rect};

pub(super) const PANEL: Colour = Colour::hex(0x14161eff);
/// What lies around the picture.
pub(super) const SURROUND: Colour = Colour::hex(0x23262fff);
pub(super) const RULE: Colour = Colour::hex(0x2c3040ff);
pub(super) const ERROR_PANEL: Colour = Colour::hex(0x5e1620ff);
pub(super) const INK: Colour = Colour::hex(0xe9ebf2ff);
pub(super) const FAINT: Colour = Colour::hex(0x9aa0b4ff);
pub(super) const ACCENT: Colour = Colour::hex(0xffcf87ff);

/// The height of the row along the bottom, for a hint or advice, in units.
pub(super) const HINT_HEIGHT: f64 = 20.0;

/// A pixel of the controls. They follow the window, not the picture's shape, and never get too small to read.
pub(super) fn unit(screen: Rect) -> f64 {
    (screen.size().y / 720.0).max(0.85)
}
