//! Writing a run out, without a window.

mod frames;
mod span;
mod wav;

pub(crate) use frames::{Film, png};
pub(crate) use span::Span;
pub(crate) use wav::write as write_wav;
