//! macOS lets no process put a view inside another's window.

use crate::app::window::no_display::no_parent;
use crate::media::Waker;
use crate::source::Problem;
use winit::event_loop::EventLoopBuilder;
use winit::raw_window_handle::RawWindowHandle;
use winit::window::Window;

pub(in crate::app::window) enum Parent {}

pub(in crate::app::window) fn prefer_its_display(_: &mut EventLoopBuilder<()>) {}

pub(in crate::app::window) fn leave_input(_: &Window) {}

impl Parent {
    pub fn open(id: u64) -> Result<Self, Problem> {
        Err(no_parent(id, "macOS does not allow it"))
    }

    pub fn handle(&self) -> RawWindowHandle {
        match *self {}
    }

    pub fn size(&self) -> Option<[u32; 2]> {
        match *self {}
    }

    pub fn wake_on_focus(&self, _: Waker) {
        match *self {}
    }

    pub fn return_focus(&self, _: &Window) {
        match *self {}
    }

    pub fn lend_focus(&self, _: &Window) {
        match *self {}
    }
}
