//! The player for Windows, which `WINDOWS_PLAYER` names, under Wine and beside the one for Linux.
#![cfg(target_os = "linux")]

// These are shared with the other test binaries, which use the rest of them.
#[path = "../host/archive.rs"]
mod archive;
#[allow(dead_code)]
#[path = "../host/content.rs"]
mod content;
#[allow(dead_code)]
#[path = "../host/cpp.rs"]
mod cpp;
#[allow(dead_code)]
#[path = "../host/drivers.rs"]
mod drivers;
#[allow(dead_code)]
#[path = "../host/processes.rs"]
mod processes;
#[path = "../host/starter.rs"]
mod starter;
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

mod wine;

mod commands;
mod games;
mod shipping;
