//! Actors on a stage: action graphs and story arcs, through the real executable.
//!
//! They need Linux, for Xvfb.
#![cfg(target_os = "linux")]

// Shared with the other test binaries, which use the rest of it.
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

mod bubbles;
mod camera;
mod content;
mod large_arc;
mod small_arc;

mod arcs;
mod diagrams;
mod graphs;
mod mending;
mod picture;
mod playing;
mod properties;
mod trees;
