//! The artist's controls. They keep to the edges, and leave the picture its middle.

mod panels;
mod style;
mod timeline;

pub(crate) use panels::{draw_help, draw_pose, draw_problems};
pub(crate) use timeline::{Bar, Lane, Timeline, TimelinePlaces, TimelineStatus};
