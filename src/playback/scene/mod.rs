//! Playing a scene: its beats, their trees, and the actions on the stage.

mod checksum;
mod graph_progress;
mod run;
mod running_actions;
mod snapshot;
mod stage;
mod stage_snapshot;
mod tree_progress;
mod tree_snapshot;

pub(super) use run::SceneRun;
pub(super) use snapshot::SceneSnapshot;
