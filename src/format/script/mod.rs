//! Cue scripts, as writers type them: lines without comments, then a tree of regions, then steps.

mod actors;
mod builder;
mod cue;
mod cue_steps;
mod cue_words;
mod cutscenes;
mod element;
mod emphasis;
mod exits;
mod file;
mod foreign;
mod lines;
mod menus;
mod portraits;
mod regions;
mod signals;
mod sounds;

pub(super) use file::{is_cue_script, lower};
