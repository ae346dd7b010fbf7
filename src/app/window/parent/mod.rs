//! The game's window, when ours is its child. winit neither follows a parent's size nor takes the keyboard from it.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "unsupported.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod system;

pub(super) use system::{Parent, leave_input, prefer_its_display};
