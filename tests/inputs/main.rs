//! Files as people really save them, the limits on them, and faults of the machine.
//!
//! They need Linux, for Xvfb, PulseAudio and limits on a process.
#![cfg(target_os = "linux")]

// Shared with the other test binaries, which use the rest of it.
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

mod confined;
mod damage;
mod samples;

mod faults;
mod frames;
mod growth;
mod limits;
mod mutations;
mod paintings;
mod pictures;
mod reports;
mod sounds;
mod texts;
