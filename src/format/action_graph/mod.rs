//! Action graphs, as an editor saves them.

mod actions;
mod graph;

pub(super) use graph::lower;
