//! Animated PNG and WebP files.
//!
//! Each frame of one is a patch: a still picture that is painted over what the frames before it left. The patches are
//! found here and decoded by `image` one by one, since its own animations can neither tell their times without being
//! decoded, nor start in the middle, nor move to another thread.

mod file;
mod painter;
mod patch;
mod png;
mod webp;

pub(super) use file::{AnimatedFile, is_animated};
pub(super) use painter::Painter;
