//! A parent window on X11.

use crate::app::window::no_display::no_parent;
use crate::source::Problem;
use winit::event_loop::EventLoopBuilder;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::raw_window_handle::{RawWindowHandle, XlibWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus};
use x11rb::rust_connection::RustConnection;

/// The focus that follows the pointer, as where there is no window manager.
const POINTER_ROOT: u32 = 1;

pub(in crate::app::window) struct Parent {
    connection: RustConnection,
    id: u32,
}

/// On a Wayland desktop, a game that has an X11 id is running under XWayland.
pub(in crate::app::window) fn prefer_its_display(builder: &mut EventLoopBuilder<()>) {
    builder.with_x11();
}

impl Parent {
    pub fn open(id: u64) -> Result<Self, Problem> {
        let (connection, _) = x11rb::connect(None).map_err(|error| no_parent(id, error))?;
        let parent = Self { connection, id: id.try_into().unwrap_or_default() };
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

    /// Takes the keyboard from the game, if the game has it; never from another program.
    pub fn lend_focus(&self, child: &Window) {
        let child = u64::from(child.id()) as u32;
        let Some(focus) = self.focus() else { return };
        let is_in_another_child = || focus != child && self.ancestors(focus).any(|above| above == self.id);
        if focus != self.id && focus != POINTER_ROOT && !is_in_another_child() {
            return;
        }

        // When the child is hidden, X gives the keyboard back to its parent.
        if let Ok(request) = self.connection.set_input_focus(InputFocus::PARENT, child, x11rb::CURRENT_TIME) {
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
