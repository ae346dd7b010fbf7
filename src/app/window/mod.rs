//! A presenter in a window, on the real clock. What the window is for is the business of its `WindowClient`.

mod alarm;
mod client;
mod event_loop;
mod graphics;
mod no_display;
mod open_window;
mod options;
mod pacer;
mod parent;
mod pending;
mod quirks;
mod ui_event;

pub(super) use client::{WindowClient, WindowRequest};
pub(super) use options::WindowOptions;
pub(super) use pending::PendingWindow;
pub(super) use ui_event::UiEvent;
