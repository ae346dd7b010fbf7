//! The colours and the scale of the artist's controls.

use crate::compose::Canvas;
use crate::model::Colour;

pub(super) const PANEL: Colour = Colour::hex(0x101219e6);
pub(super) const ERROR_PANEL: Colour = Colour::hex(0x5e1620f2);
pub(super) const INK: Colour = Colour::hex(0xe9ebf2ff);
pub(super) const FAINT: Colour = Colour::hex(0x9aa0b4ff);
pub(super) const ACCENT: Colour = Colour::hex(0xffcf87ff);

/// A pixel of the controls. They follow the window, not the picture's shape, and never get too small to read.
pub(super) fn unit(canvas: &Canvas) -> f64 {
    (canvas.screen.size().y / 720.0).max(0.85)
}
