//! The states that a game keeps, and the rest of what it steers, through the Rust library.
//!
//! They need Linux, as the helpers that they share do.
#![cfg(target_os = "linux")]

// These are shared with the other test binaries, which use the rest of them.
#[path = "../inputs/damage.rs"]
mod damage;
#[allow(dead_code)]
#[path = "../stage/content.rs"]
mod stage;
#[allow(dead_code)]
#[path = "../story"]
mod story {
    pub mod any_story;
    pub mod content;
}
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

mod any_game;
mod inputs;
mod runs;

mod edits;
mod lua;
mod properties;
mod settings;
mod steering;
mod texts;
