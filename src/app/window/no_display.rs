//! The problems of a window that cannot be opened.

use crate::source::{Code, Problem};
use std::fmt::Display;

pub(super) fn no_display(cause: impl Display) -> Problem {
    // winit's messages begin with a place in its own source.
    let cause = cause.to_string();
    let cause = cause.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
    Problem::error(Code::NoDisplay, format!("cannot open a window: {cause}")).cure(
        "run it on a desktop or under `xvfb-run`, or draw to a file with `cutscene render`; \
         on Debian a window needs libxkbcommon-x11-0, libxcursor1, libxi6 and libx11-xcb1",
    )
}

pub(super) fn no_parent(id: u64, cause: impl Display) -> Problem {
    Problem::error(Code::NoDisplay, format!("cannot show inside the window {id:#x}: {cause}"))
        .cure("pass the X11 id or the HWND of an open window, or use --offscreen, which works everywhere")
}
