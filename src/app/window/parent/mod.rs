//! The game's window, when ours is its child. winit neither follows a parent's size nor takes the keyboard from it.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "unsupported.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod system;

pub(super) use system::{Parent, prefer_its_display};

use crate::source::{Code, Problem};

fn no_parent(id: u64, cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::NoDisplay, format!("cannot show inside the window {id:#x}: {cause}"))
        .cure("pass the X11 id or the HWND of an open window, or use --offscreen, which works everywhere")
}
