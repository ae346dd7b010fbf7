//! Story graphs and cue scripts, through the real executable.
//!
//! They need Linux, for Xvfb.
#![cfg(target_os = "linux")]

// Shared with the other test binaries, which use the rest of it.
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

mod any_story;
mod content;

mod checking;
mod diagrams;
mod episode_files;
mod expressions;
mod live;
mod nodes;
mod pictures;
mod properties;
mod saving;
mod scripts;
mod shared_variables;
mod sounds;
mod transitions;
