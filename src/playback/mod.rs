//! The player: commands in, events and a view out. It reads no clock, file or device, so any run can be replayed.

mod action;
mod active_run;
mod apply;
mod auto_input;
mod bookmark;
mod command;
mod declarations;
mod dice;
mod event;
mod event_json;
mod figure;
mod flow;
mod loop_guard;
mod playable;
mod player;
mod resume;
mod scene;
mod scenery;
mod shared_state;
mod shot;
mod spoken_line;
mod tween;
mod view;

pub(crate) use active_run::Waiting;
pub(crate) use auto_input::AutoInput;
pub(crate) use bookmark::{Bookmark, SavedLine, SavedMenu, SavedPlace, SavedPortrait, SavedRun};
pub(crate) use command::{Command, SkipSource};
pub(crate) use dice::Dice;
pub(crate) use event::{Callback, Event, EventKind};
pub(crate) use figure::{Figure, PlayingAnimation};
pub(crate) use flow::FlowRun;
pub(crate) use player::Player;
pub(crate) use scenery::{Background, Changing, Portrait, Scenery, TitleCard};
pub(crate) use spoken_line::{PastLine, SpokenLine};
pub(crate) use view::{ActiveEffect, FlowView, RunView, SceneView, ShotView, View};
