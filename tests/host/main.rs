//! The player inside a game: the protocol, the C++ header against the real executable, and the example.
//!
//! They need Linux, for Xvfb and for `/proc`.
#![cfg(target_os = "linux")]

// Shared with the other test binary, which uses the rest of it.
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

mod archive;
mod content;
mod cpp;
mod drivers;
mod processes;
mod starter;
mod sway;

mod background;
mod builds;
mod dialogues;
mod example;
mod faults;
mod header;
mod languages;
mod lasting;
mod lost_gpu;
mod menu;
mod packs;
mod protocol;
mod reloading;
mod shipping;
mod states;
mod steering;
mod typing;
mod wayland;
mod windows;
