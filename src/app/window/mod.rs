//! A presenter in a window, on the real clock. What the window is for is the business of its `WindowClient`.

mod client;
mod event_loop;
mod no_display;
mod open_window;
mod parent;
mod pending;
mod ui_event;

pub(super) use client::{WindowClient, WindowRequest};
pub(super) use open_window::WindowOptions;
pub(super) use pending::PendingWindow;
pub(super) use ui_event::UiEvent;
