//! Actors on a stage: action graphs and story arcs, through the real executable.
#![cfg(target_os = "linux")]

// Shared with the other test binaries, which use the rest of it.
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

mod large_arc;

mod mending;
