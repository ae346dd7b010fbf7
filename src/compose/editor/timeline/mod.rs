//! The timeline under the picture.

mod bars;
mod drawing;
mod layout;
mod rows;
mod view;

pub(crate) use drawing::TimelineStatus;
pub(crate) use layout::{TimelineLayout, TimelinePart};
pub(crate) use rows::{Bar, BarIndex, BarSound, Grip, Lane, Row, Timeline, Timing, WrittenBar};
pub(crate) use view::TimelineView;
