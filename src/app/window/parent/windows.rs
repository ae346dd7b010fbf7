//! A parent window on Windows.

use super::no_parent;
use crate::source::Problem;
use std::num::NonZeroIsize;
use winit::event_loop::EventLoopBuilder;
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle};
use winit::window::Window;

#[link(name = "user32")]
unsafe extern "system" {
    fn GetClientRect(window: isize, left_top_right_bottom: &mut [i32; 4]) -> i32;
    safe fn GetAncestor(window: isize, which: u32) -> isize;
    safe fn GetForegroundWindow() -> isize;
    safe fn GetFocus() -> isize;
    safe fn SetFocus(window: isize) -> isize;
}
const GA_ROOT: u32 = 2;

pub(in crate::app::window) struct Parent(NonZeroIsize);

pub(in crate::app::window) fn prefer_its_display(_: &mut EventLoopBuilder<()>) {}

impl Parent {
    pub fn open(id: u64) -> Result<Self, Problem> {
        NonZeroIsize::new(id as isize)
            .map(Self)
            .filter(|parent| parent.size().is_some())
            .ok_or_else(|| no_parent(id, "there is no such window"))
    }

    pub fn handle(&self) -> RawWindowHandle {
        Win32WindowHandle::new(self.0).into()
    }

    /// Nothing once the window is gone.
    pub fn size(&self) -> Option<[u32; 2]> {
        let mut rect = [0; 4];
        // SAFETY: a RECT is four 32-bit integers, and a handle that is no window's only makes the call fail.
        let found = unsafe { GetClientRect(self.0.get(), &mut rect) } != 0;
        found.then_some([rect[2] as u32, rect[3] as u32])
    }

    /// Takes the keyboard from the game, if the game has it; never from another program.
    pub fn lend_focus(&self, child: &Window) {
        let child = u64::from(child.id()) as isize;
        if GetForegroundWindow() == GetAncestor(self.0.get(), GA_ROOT) && GetFocus() != child {
            SetFocus(child);
        }
    }
}
