//! A presenter in a window, on the real clock. What the window is for is the business of its `WindowClient`.

mod client;
mod event_loop;
mod no_display;
mod parent;
mod pending;
mod player_window;
mod ui_event;

pub(super) use client::{WindowClient, WindowRequest};
pub(super) use pending::PendingWindow;
pub(super) use player_window::WindowOptions;
pub(super) use ui_event::UiEvent;
