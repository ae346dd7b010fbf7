//! The artist's controls: a timeline under the picture, and handles on it.

mod handles;
mod panels;
mod style;
mod timeline;

pub(crate) use handles::{Handle, Handles};
pub(crate) use panels::{draw_errors, draw_help, draw_hint, draw_surround};
pub(crate) use timeline::{
    Bar, BarIndex, BarSound, Grip, Lane, Row, Timeline, TimelineLayout, TimelinePart, TimelineStatus, TimelineView,
    Timing, WrittenBar,
};
