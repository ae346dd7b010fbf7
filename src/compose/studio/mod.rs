//! The artist's controls. They keep to the edges, and leave the picture its middle.

mod panels;
mod timeline;

pub(crate) use panels::{help, messages, pose};
pub(crate) use timeline::{Bar, Lane, Status, Timeline, TimelinePlaces};

use super::Canvas;
use crate::model::Colour;

const PANEL: Colour = Colour::hex(0x101219e6);
const INK: Colour = Colour::hex(0xe9ebf2ff);
const FAINT: Colour = Colour::hex(0x9aa0b4ff);
const ACCENT: Colour = Colour::hex(0xffcf87ff);

/// A pixel of the controls. They follow the window, not the picture's shape, and never get too small to read.
fn unit(canvas: &Canvas) -> f64 {
    (canvas.screen.size().y / 720.0).max(0.85)
}
