//! A parent window on X11.

use crate::app::window::no_display::no_parent;
use crate::media::Waker;
use crate::source::Problem;
use std::sync::Arc;
use winit::event_loop::EventLoopBuilder;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::raw_window_handle::{RawWindowHandle, XlibWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask, InputFocus};
use x11rb::rust_connection::RustConnection;

/// The focus that follows the pointer, as where there is no window manager.
const POINTER_ROOT: u32 = 1;

pub(in crate::app::window) struct Parent {
    connection: Arc<RustConnection>,
    id: u32,
}

/// On a Wayland desktop, a game that has an X11 id is running under XWayland.
pub(in crate::app::window) fn prefer_its_display(builder: &mut EventLoopBuilder<()>) {
    builder.with_x11();
}

/// X gives keys to a child that is under the pointer, so the pointer must not find it.
pub(in crate::app::window) fn leave_input(child: &Window) {
    // It fails only on a server without shapes, where the child then has the input as usual.
    let _ = child.set_cursor_hittest(false);
}

impl Parent {
    pub fn open(id: u64) -> Result<Self, Problem> {
        let (connection, _) = x11rb::connect(None).map_err(|error| no_parent(id, error))?;
        let parent = Self { connection: Arc::new(connection), id: id.try_into().unwrap_or_default() };
        parent.size().map(|_| parent).ok_or_else(|| no_parent(id, "there is no such window"))
    }

    pub fn handle(&self) -> RawWindowHandle {
        XlibWindowHandle::new(self.id.into()).into()
    }

    /// There is none once the window is gone.
    pub fn size(&self) -> Option<[u32; 2]> {
        let geometry = self.connection.get_geometry(self.id).ok()?.reply().ok()?;
        Some([geometry.width.into(), geometry.height.into()])
    }

    /// A window manager gives the focus to the game's window, which would have the keys until the next look at it.
    pub fn wake_on_focus(&self, waker: Waker) {
        let focus_changes = ChangeWindowAttributesAux::new().event_mask(EventMask::FOCUS_CHANGE);
        if self.connection.change_window_attributes(self.id, &focus_changes).is_err() {
            return;
        }

        let connection = self.connection.clone();
        std::thread::spawn(move || {
            while connection.wait_for_event().is_ok() {
                waker();
            }
        });
    }

    /// Takes the keyboard from the game, if the game has it; never from another program.
    pub fn lend_focus(&self, child: &Window) {
        let child = u64::from(child.id()) as u32;
        let Some(focus) = self.focus() else { return };
        let is_in_another_child = || focus != child && self.ancestors(focus).any(|above| above == self.id);
        if focus != self.id && focus != POINTER_ROOT && !is_in_another_child() {
            return;
        }
        self.set_focus(child);
    }

    /// Call this before the child goes.
    pub fn return_focus(&self, child: &Window) {
        if self.focus() == Some(u64::from(child.id()) as u32) {
            self.set_focus(self.id);
        }
    }

    /// The focus is not to revert to the parent. Minimising the game would then leave it on the window manager's frame,
    /// and the game would come back without it.
    fn set_focus(&self, window: u32) {
        if let Ok(request) = self.connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME) {
            let _ = request.check();
        }
    }

    fn focus(&self) -> Option<u32> {
        Some(self.connection.get_input_focus().ok()?.reply().ok()?.focus)
    }

    fn ancestors(&self, window: u32) -> impl Iterator<Item = u32> {
        let above = |window: &u32| {
            let tree = self.connection.query_tree(*window).ok()?.reply().ok()?;
            (tree.parent != x11rb::NONE).then_some(tree.parent)
        };
        std::iter::successors(above(&window), above)
    }
}
