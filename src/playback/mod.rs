//! The player: commands in, events and a view out. It reads no clock, file or device, so any run can be replayed.

mod auto_input;
mod bookmark;
mod command;
mod dice;
mod event;
mod flow;
mod player;
mod resume;
mod run;
mod scene;
mod shared;
mod shot;
mod tableau;
mod view;

pub(crate) use auto_input::AutoInput;
pub(crate) use bookmark::{Bookmark, SavedPlace, SavedRun};
pub(crate) use command::Command;
pub(crate) use dice::Dice;
pub(crate) use event::{Callback, Event, EventKind};
pub(crate) use flow::FlowRun;
pub(crate) use player::Player;
pub(crate) use run::Waiting;
pub(crate) use scene::{Figure, PlayingAnimation};
pub(crate) use tableau::{Changing, Portrait, Tableau, TitleCard};
pub(crate) use view::{ActiveEffect, FlowView, RunView, SceneView, ShotView, SpokenLine, View};
