//! The preloads that a game does not wait for.

use crate::loading::CheckedEntry;
use crate::media::Task;
use crate::source::Problems;
use std::collections::VecDeque;

/// The ids take turns, in order.
#[derive(Default)]
pub(super) struct PreloadQueue {
    pub ids: VecDeque<String>,
    /// How far the first of them has come.
    pub stage: Stage,
}

#[derive(Default)]
pub(super) enum Stage {
    #[default]
    NotBegun,
    Checking(Task<Result<CheckedEntry, Problems>>),
    Decoding,
}
