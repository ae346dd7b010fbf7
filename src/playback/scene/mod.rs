//! Playing a scene: its beats, their trees, and the actions on the stage.

mod graph_progress;
mod run;
mod running_actions;
mod stage;
mod tree_progress;

pub(super) use run::SceneRun;
