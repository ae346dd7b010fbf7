//! A layered layout: cards in rows, so that links run downwards and cross little.
//!
//! The diagram is cut into horizontal bands. Every other band holds a row of cards, and those between hold the labels
//! of links. A link keeps a slot free in every band that it passes.

mod placement;
mod rows;
mod slots;

pub(super) use placement::{Band, CardToPlace, DiagramLayout, LinkPath};
