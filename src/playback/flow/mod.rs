//! The one interpreter of dialogues, story graphs and cue scripts.

mod menu;
mod run;
mod saved_place;
mod saving;
mod snapshot;
mod step;
mod variables;

pub(super) use menu::no_open_menu;
pub(crate) use run::FlowRun;
pub(super) use saving::RestoredTo;
pub(super) use snapshot::FlowSnapshot;
