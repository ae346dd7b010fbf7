//! The player: commands in, events and a view out. It reads no clock, file or device, so any run can be replayed.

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
mod stand_in;
mod tableau;
mod view;

pub(crate) use bookmark::{Bookmark, RunMark, Spot};
pub(crate) use command::Command;
pub(crate) use dice::Dice;
pub(crate) use event::{Callback, Event, What};
pub(crate) use flow::FlowRun;
pub(crate) use player::Player;
pub(crate) use run::Waiting;
pub(crate) use scene::{Figure, Showing};
pub(crate) use stand_in::StandIn;
pub(crate) use tableau::{Changing, Portrait, Tableau, TitleCard};
pub(crate) use view::{Flourish, FlowView, RunView, SceneView, ShotView, Spoken, View};
