//! A parent window on Windows.

use crate::app::window::no_display::no_parent;
use crate::media::Waker;
use crate::source::Problem;
use std::num::NonZeroIsize;
use windows_sys::Win32::Foundation::RECT;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetFocus, SetFocus};
use windows_sys::Win32::UI::WindowsAndMessaging::{GA_ROOT, GetAncestor, GetClientRect, GetForegroundWindow};
use winit::event_loop::EventLoopBuilder;
use winit::platform::windows::WindowExtWindows;
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle};
use winit::window::Window;

pub(in crate::app::window) struct Parent(NonZeroIsize);

pub(in crate::app::window) fn prefer_its_display(_: &mut EventLoopBuilder<()>) {}

/// The mouse over a disabled child is its parent's.
pub(in crate::app::window) fn leave_input(child: &Window) {
    child.set_enable(false);
}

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

    /// There is none once the window is gone.
    pub fn size(&self) -> Option<[u32; 2]> {
        let mut rect = RECT { left: 0, top: 0, right: 0, bottom: 0 };
        // SAFETY: the pointer is to a live value, and a handle that is no window's only makes the call fail.
        let found = unsafe { GetClientRect(self.0.get(), &raw mut rect) } != 0;
        found.then_some([rect.right as u32, rect.bottom as u32])
    }

    /// Windows tells no other process when the game gets the focus, short of a hook.
    pub fn wake_on_focus(&self, _: Waker) {}

    /// Windows does this itself as the child goes.
    pub fn return_focus(&self, _: &Window) {}

    /// Takes the keyboard from the game, if the game has it; never from another program.
    pub fn lend_focus(&self, child: &Window) {
        let child = u64::from(child.id()) as isize;
        // SAFETY: none of these calls takes a pointer, and a handle that is no window's only makes one fail.
        unsafe {
            if GetForegroundWindow() == GetAncestor(self.0.get(), GA_ROOT) && GetFocus() != child {
                SetFocus(child);
            }
        }
    }
}
