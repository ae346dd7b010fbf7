//! Playing a layered cutscene.

mod run;
mod snapshot;

pub(super) use run::ShotRun;
pub(super) use snapshot::ShotSnapshot;
