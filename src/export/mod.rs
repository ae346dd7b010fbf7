//! Writing a run out, without a window.

mod captions;
mod diagram;
mod frames;
mod markup;
mod span;
mod storyboard;
mod video;
mod wav;

pub(crate) use captions::Captions;
pub(crate) use diagram::Diagram;
pub(crate) use frames::{Film, png};
pub(crate) use span::Span;
pub(crate) use storyboard::{draw as storyboard, thumbnail_size};
pub(crate) use video::{Container, Encoder};
pub(crate) use wav::write as write_wav;
