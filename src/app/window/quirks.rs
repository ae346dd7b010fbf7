//! How the systems' windows differ, other than as a game's child.

use winit::event_loop::{ActiveEventLoop, EventLoopBuilder};

#[derive(Clone, Copy)]
pub(super) struct Quirks {
    /// Wayland: a window goes away only by being destroyed. A new one shows with its first frame.
    pub cannot_hide: bool,
    /// Wayland: a frame that the compositor has not asked for blocks, and it asks for none from a covered window.
    pub asks_for_frames: bool,
    /// Windows: while a window is dragged or its menu is open, the system runs a loop of its own, without our timer.
    pub has_modal_loops: bool,
    /// Windows: even a hidden window takes the focus as it goes full screen.
    pub full_screen_takes_focus: bool,
    /// Windows: a monitor's 59.94 Hz is told as 59.
    pub rounds_rate_down: bool,
    /// macOS: a program that is not in the Dock does not get the keyboard by showing a window.
    pub must_ask_for_focus: bool,
}

impl Quirks {
    pub fn of(event_loop: &ActiveEventLoop) -> Self {
        Self {
            cannot_hide: is_wayland(event_loop),
            asks_for_frames: is_wayland(event_loop),
            has_modal_loops: cfg!(windows),
            full_screen_takes_focus: cfg!(windows),
            rounds_rate_down: cfg!(windows),
            must_ask_for_focus: cfg!(target_os = "macos"),
        }
    }
}

#[cfg(not(any(windows, target_os = "macos")))]
fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(event_loop)
}

#[cfg(any(windows, target_os = "macos"))]
fn is_wayland(_: &ActiveEventLoop) -> bool {
    false
}

/// Keeps a player that serves a game from looking like a program of its own, and from taking the focus as it starts.
#[cfg(target_os = "macos")]
pub(super) fn stay_in_background(builder: &mut EventLoopBuilder<()>) {
    use winit::platform::macos::{ActivationPolicy, EventLoopBuilderExtMacOS};

    builder.with_activation_policy(ActivationPolicy::Accessory).with_activate_ignoring_other_apps(false);
}

#[cfg(not(target_os = "macos"))]
pub(super) fn stay_in_background(_: &mut EventLoopBuilder<()>) {}
