//! Writing a session or an entry out, without a window.

mod captions;
mod diagram;
mod markup;
mod numbered_files;
mod png;
mod storyboard;
mod video;
mod wav;

pub(crate) use captions::CaptionFormat;
pub(crate) use diagram::Diagram;
pub(crate) use numbered_files::NumberedFiles;
pub(crate) use png::png;
pub(crate) use storyboard::{draw as storyboard, thumbnail_size};
pub(crate) use video::{Container, Encoder};
pub(crate) use wav::write as write_wav;
